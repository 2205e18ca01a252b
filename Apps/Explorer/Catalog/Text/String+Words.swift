import LibrettoPlumbing

extension StringProtocol {
    /// The text with its percent escapes undone, or as it is if they do not spell UTF-8.
    var unescaped: String { PercentEncoding.unescapeExactly(String(self)) ?? String(self) }

    /// The first line that has text, without markup, and with each run of white space as one space.
    var firstLine: String {
        let start = drop(while: \.isWhitespace).prefix(2000)
        let line = start.prefix { !$0.isNewline }
        guard line.utf8.contains(where: "<[&*".utf8.contains) else { return line.singleLine }
        return Markup.removed(from: String(start)).drop(while: \.isWhitespace).prefix { !$0.isNewline }.singleLine
    }

    /// The text with each run of white space, line breaks included, as one space.
    var singleLine: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }
}

extension Sequence {
    /// The first element for each key, in order.
    public func unique<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
        var seen: Set<Key> = []
        return filter { seen.insert(key($0)).inserted }
    }
}

extension [String] {
    /// The words joined by commas, with a count in place of those past `limit`.
    func listed(limit: Int = 12) -> String {
        prefix(limit).joined(separator: ", ") + (count > limit ? " and \(count - limit) more" : "")
    }
}
