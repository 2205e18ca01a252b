/// Turns YAML 1.2, with merge keys, into the text of the same value in JSON.
enum YAML {
    /// `used` is how much of the size limit other files have taken.
    static func json(from text: Data, limits: DescriptionLimits, used: Int) throws -> Data {
        var source = YAMLSource(text)
        // Each repair costs another pass, so their number is bounded by the work that they add up to.
        var passes = min(2000, 4 + (256 << 20) / max(text.count, 1))
        while true {
            var tree = YAMLTree(limits: limits, used: used)
            do {
                try YAMLEvents.read(source, into: &tree)
                return tree.json()
            } catch let flaw as YAMLFlaw {
                passes -= 1
                try Task.checkCancellation()
                guard passes > 0, source.repair(flaw) else {
                    let place = "line \(source.originalLine(flaw.line) + 1), column \(flaw.column + 1)"
                    throw CatalogError(.malformed, "The text is not valid YAML at \(place): \(flaw.problem).")
                }
            }
        }
    }
}

/// Why YAML was refused. Lines and columns count from zero.
struct YAMLFlaw: Error {
    let problem: String
    let line: Int
    let column: Int
    /// Where the token at fault began.
    var contextLine: Int = 0
}
