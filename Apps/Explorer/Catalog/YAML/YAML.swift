/// Turns YAML 1.2, with merge keys, into the text of the same value in JSON.
enum YAML {
    /// `used` is how much of the size limit other files have taken.
    static func json(from text: Data, limits: DescriptionLimits, used: Int) throws -> Data {
        var source = YAMLSource(text)
        // Each repair costs another pass, so their number is bounded by the work that they add up to.
        var passes = min(2000, 4 + (256 << 20) / max(text.count, 1))
        while true {
            var tree = YAMLTree(limits: limits, used: used, length: text.count)
            do {
                try YAMLEvents.read(source, into: &tree)
                return tree.json()
            } catch let error as YAMLError {
                passes -= 1
                try Task.checkCancellation()
                guard passes > 0, source.repair(error) else {
                    let place = "line \(source.originalLine(error.line) + 1), column \(error.column + 1)"
                    let problem =
                        editingMistake(in: text, upTo: source.originalLine(error.line))
                        ?? String(decoding: source.restored(Array(error.problem.utf8)), as: UTF8.self)
                    throw CatalogError(.malformed, "The text is not valid YAML at \(place): \(problem).")
                }
            }
        }
    }

    /// What pasting or editing has done to the text, where libyaml's own words would not show it.
    private static func editingMistake(in text: Data, upTo line: Int) -> String? {
        let pieces = text.split(separator: UInt8(ascii: "\n"), maxSplits: line + 1, omittingEmptySubsequences: false)
        let lines = pieces.prefix(line + 1)
        guard let first = lines.first, let last = lines.last else { return nil }
        if last.starts(with: "```".utf8) { return "remove the Markdown fence around it" }
        if first.starts(with: "//".utf8) { return "line 1 is a // comment, which neither JSON nor YAML allows" }
        if last.drop(while: { $0 == UInt8(ascii: " ") }).first == UInt8(ascii: "\t") {
            return "it is indented with a tab, where only spaces may be"
        }
        let hasHardSpace = lines.suffix(2).contains { String(decoding: $0, as: UTF8.self).contains(":\u{A0}") }
        return hasHardSpace ? "a colon here or on the line before has a no-break space after it" : nil
    }
}

/// Why YAML was refused. Lines and columns count from zero.
struct YAMLError: Error {
    let problem: String
    let line: Int
    let column: Int
    /// Where the token at fault began.
    var contextLine: Int = 0
}
