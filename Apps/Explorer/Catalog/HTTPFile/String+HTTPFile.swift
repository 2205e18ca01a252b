import LibrettoPlumbing

extension StringProtocol {
    /// Like `trimmed`, but also without the no-break and other wide spaces of text that is copied from a page.
    var stripped: String {
        let isText = { (scalar: Unicode.Scalar) in !scalar.properties.isWhitespace }
        guard let first = unicodeScalars.firstIndex(where: isText), let last = unicodeScalars.lastIndex(where: isText)
        else { return "" }
        return String(decoding: utf8[first..<unicodeScalars.index(after: last)], as: UTF8.self)
    }
}

// The filter of a chained value may hold any of the marks that an address or a form is cut at.
extension String {
    func piecesOutsideVariables(between delimiter: String) -> [String] {
        var pieces = [""]
        for (text, isName) in PlaceholderText(self, braces: 2).pieces {
            let parts = isName ? ["{{\(text)}}"] : text.pieces(between: delimiter)
            pieces[pieces.count - 1] += parts[0]
            pieces += parts.dropFirst()
        }
        return pieces
    }

    func cutOutsideVariables(at delimiter: String) -> (head: String, tail: String?) {
        let pieces = piecesOutsideVariables(between: delimiter)
        return (pieces[0], pieces.count > 1 ? pieces.dropFirst().joined(separator: delimiter) : nil)
    }
}
