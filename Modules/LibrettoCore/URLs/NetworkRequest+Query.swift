import LibrettoPlumbing

extension NetworkRequest {
    /// The first value of a query item, unescaped. Setting replaces all of that name, and `nil` removes them.
    ///
    /// The rest of the query keeps its exact spelling.
    public subscript(query name: String) -> String? {
        get { queryItems.first { $0.name == name }?.value }
        set {
            var parts = URLParts(url)
            var pieces = parts.queryPieces
            let matches = { (piece: String) in PercentEncoding.unescape(piece.cut(at: "=").head) == name }
            let position = pieces.firstIndex(where: matches)
            pieces.removeAll(where: matches)
            if let newValue {
                let piece = PercentEncoding.strict.escape(name) + "=" + PercentEncoding.strict.escape(newValue)
                pieces.insert(piece, at: position ?? pieces.endIndex)
            }
            parts.queryPieces = pieces
            // Valid text stays valid when an escaped piece is added or removed.
            url = URL(string: parts.text) ?? url
        }
    }

    /// The query's names and values, unescaped.
    package var queryItems: [(name: String, value: String)] {
        URLParts(url).queryPieces.map {
            let (name, value) = $0.cut(at: "=")
            return (PercentEncoding.unescape(name), PercentEncoding.unescape(value ?? ""))
        }
    }
}
