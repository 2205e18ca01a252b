/// Finds what a mistyped name may have meant.
enum Spelling {
    /// Up to three names within a few edits of `typed`, nearest first.
    static func nearest(to typed: String, among names: [String]) -> [String] {
        let wanted = Array(typed.lowercased().utf8)
        let allowance = min(max(wanted.count / 3, 1), 4)
        guard wanted.count <= 300 else { return [] }
        let scored = names.filter { abs($0.utf8.count - wanted.count) <= allowance }.map {
            (name: $0, edits: distance(wanted, Array($0.lowercased().utf8)))
        }
        return scored.filter { $0.edits <= allowance }.sorted { $0.edits < $1.edits }.prefix(3).map(\.name)
    }

    static func suggestion(_ names: [String]) -> String {
        "Did you mean \(names.map { "'\($0)'" }.joined(separator: " or "))?"
    }

    /// The fewest insertions, deletions, replacements and swaps of neighbours that turn one into the other.
    private static func distance(_ left: [UInt8], _ right: [UInt8]) -> Int {
        var older: [Int] = []
        var previous = Array(0...right.count)
        for row in left.indices {
            var current = [row + 1]
            for column in right.indices {
                let replacing = previous[column] + (left[row] == right[column] ? 0 : 1)
                var best = min(replacing, previous[column + 1] + 1, current[column] + 1)
                if row > 0, column > 0, left[row] == right[column - 1], left[row - 1] == right[column] {
                    best = min(best, older[column - 1] + 1)
                }
                current.append(best)
            }
            older = previous
            previous = current
        }
        return previous[right.count]
    }
}
