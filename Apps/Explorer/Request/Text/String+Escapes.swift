import LibrettoPlumbing

extension StringProtocol {
    /// The text with its percent escapes undone, or as it is if they do not spell UTF-8.
    public var unescaped: String { PercentEncoding.unescapeExactly(String(self)) ?? String(self) }
}

extension String {
    /// The text that a server reads from a query's name or value.
    public var unescapedAsQuery: String { replacingScalars("+", with: " ").unescaped }

    /// The inside of a JSON string.
    public var escapedForJSON: String { String(JSON(self).text().unicodeScalars.dropFirst().dropLast()) }

    /// What the inside of a JSON string spells, or the text as it is if it is not valid there.
    public var unescapedFromJSON: String {
        utf8.contains(UInt8(ascii: "\\")) ? (try? JSON(parsing: "\"\(self)\""))?.string ?? self : self
    }

    /// The value of `name=` in a header such as `Content-Type`, without its quotes.
    public func parameter(named name: String) -> String? {
        let pairs = pieces(between: ";").map { $0.cut(at: "=") }
        guard let value = pairs.first(where: { $0.head.trimmed.lowercased() == name })?.tail?.trimmed else {
            return nil
        }
        return value.hasPrefix("\"") && value.hasSuffix("\"") ? String(value.dropFirst().dropLast()) : value
    }
}
