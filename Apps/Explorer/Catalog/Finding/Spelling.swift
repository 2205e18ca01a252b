/// Finds what a mistyped name may have meant.
public enum Spelling {
    /// Up to three names within a few edits of `typed`, nearest first.
    public static func nearest(to typed: String, among names: [String]) -> [String] {
        let wanted = Array(typed.lowercased().utf8)
        let allowance = min(max(wanted.count / 3, 1), 4)
        guard wanted.count <= 300 else { return [] }
        let scored = names.filter { abs($0.utf8.count - wanted.count) <= allowance }.map {
            // A replaced or a moved letter is one insertion and one removal, and counts once.
            let changes = Array($0.lowercased().utf8).difference(from: wanted)
            return (name: $0, edits: max(changes.insertions.count, changes.removals.count))
        }
        return scored.filter { $0.edits <= allowance }.sorted { $0.edits < $1.edits }.prefix(3).map(\.name)
    }

    static func suggestion(_ names: [String]) -> String {
        "Did you mean \(names.map { "'\($0)'" }.joined(separator: " or "))?"
    }
}
