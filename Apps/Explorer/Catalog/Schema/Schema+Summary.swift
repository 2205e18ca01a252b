extension Schema {
    /// The type in a few words, such as `Pet`, `array of string` or `string (date-time)`.
    public var summary: String { summary(depth: 0) }

    /// The schema itself, or each of its alternatives if it has some.
    var options: [Schema] {
        var (found, pending, budget) = ([Schema](), [self], 200)
        while let schema = pending.popLast() {
            let alternatives = budget > 0 ? schema.alternatives : []
            budget -= alternatives.count
            if alternatives.isEmpty { found.append(schema) } else { pending += alternatives.reversed() }
        }
        return found
    }

    private func summary(depth: Int) -> String {
        if isFile { return "file" }
        let kind = kind
        if let name, kind == .object || kind == .any { return name }
        if kind == .array, depth < 3, let items { return "array of " + items.summary(depth: depth + 1) }
        guard kind == .any else { return kind.rawValue + (format.map { " (\($0))" } ?? "") }
        let options = depth < 2 ? alternatives.prefix(6).map { $0.summary(depth: depth + 1) } : []
        let words = options.isEmpty ? self["type"].texts : options.unique { $0 }
        return words.isEmpty ? "any" : words.joined(separator: " or ")
    }
}
