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
    case xml

    /// A stretch of a template.
    public enum Piece: Sendable {
        /// Ready to be sent.
        case text(String)
        case variable(String, TemplatePlace)
    }

    /// `template` cut at its variables.
    public func pieces(of template: String) -> [Piece] {
        var isInString = false
        return PlaceholderText(template, braces: 2).pieces.map { piece in
            if piece.isName { return .variable(piece.text, isInString ? .jsonString : self) }
            if self == .json { isInString = Self.endsInString(piece.text, startingInOne: isInString) }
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
        case .xml: value.escapedForXML
        }
    }

    private static func endsInString(_ json: String, startingInOne: Bool) -> Bool {
        var isInString = startingInOne
        var isEscaped = false
        for byte in json.utf8 {
            if byte == UInt8(ascii: "\""), !isEscaped { isInString.toggle() }
            isEscaped = isInString && !isEscaped && byte == UInt8(ascii: "\\")
        }
        return isInString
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
