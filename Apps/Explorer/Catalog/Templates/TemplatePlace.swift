import LibrettoPlumbing

/// Where in a request a template's text goes. Saved text goes there as it is written, and a typed value stays a value.
public enum TemplatePlace: Sendable {
    /// A header, a field of a form, or a body of no known syntax.
    case verbatim
    case path
    /// The name or the value of a query item.
    case query
    /// Whole query items, with their `=` and `&`.
    case queryItems
    /// A body that spells a form out.
    case formText
    /// JSON, outside its strings.
    case json
    case jsonString
    /// A string of a GraphQL query, which is itself in a JSON string.
    case graphQLString
    /// The same between triple quotes, where a backslash is only text.
    case graphQLBlock
    case xml
    case cdata

    /// A stretch of a template.
    public enum Piece: Sendable {
        /// Ready to be sent.
        case text(String)
        case variable(String, TemplatePlace)
    }

    /// `template` cut at its variables.
    public func pieces(of template: String) -> [Piece] {
        var json = JSONPlaceFinder()
        var current = self
        return PlaceholderText(template, braces: 2).pieces.map { piece in
            if piece.isName { return .variable(piece.text, current) }
            if self == .json { current = json.place(after: piece.text) }
            if self == .xml { current = current.place(afterXML: piece.text) }
            return .text(written(piece.text))
        }
    }

    /// Saved text, with escapes only for what an address cannot hold.
    func written(_ text: String) -> String {
        [.path, .query, .queryItems].contains(self) ? PercentEncoding.literal.escape(text) : text
    }

    /// A typed value, spelled so that the server reads exactly it.
    public func escaping(_ value: String) -> String {
        switch self {
        case .verbatim, .json: value
        case .path, .query, .formText: PercentEncoding.strict.escape(value)
        case .queryItems: written(value)
        case .jsonString: value.escapedForJSON
        case .graphQLString: value.escapedForJSON.escapedForJSON
        case .graphQLBlock: value.replacingScalars("\"\"\"", with: "\\\"\"\"").escapedForJSON
        case .xml: value.escapedForXML
        case .cdata: value.replacingScalars("]]>", with: "]]]]><![CDATA[>")
        }
    }

    private func place(afterXML text: String) -> TemplatePlace {
        let sections = text.replacingScalars("]]>", with: "\0").pieces(between: "\0")
        if sections.last?.containsBytes(of: "<![CDATA[") ?? false { return .cdata }
        return sections.count > 1 ? .xml : self
    }
}

extension String {
    /// The inside of a JSON string.
    public var escapedForJSON: String { String(JSON(self).text().unicodeScalars.dropFirst().dropLast()) }

    /// The text of an XML element or attribute.
    public var escapedForXML: String {
        let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&apos;")]
        return entities.reduce(self) { $0.replacingScalars($1.0, with: $1.1) }
    }
}
