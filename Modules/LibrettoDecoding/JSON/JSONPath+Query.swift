import LibrettoCore
import LibrettoPlumbing

extension JSONPath {
    private static let maxQueryLength: Int = 4096

    /// Reads a query that names one value: `$.items[0].id`, `$['a.b']`, or `$[-1]` for the last element.
    /// `nil` for wildcards, slices, filters and descent, which may name several.
    public init?(query text: String) {
        guard text.hasPrefix("$"), text.utf8.count <= Self.maxQueryLength else { return nil }
        self.init(steps: [])
        var rest = text.dropFirst()
        while let mark = rest.popFirst() {
            if mark == ".", rest.first == "[" { continue }
            if mark == "." {
                let key = rest.prefix { $0 != "." && $0 != "[" }
                guard !key.isEmpty, !key.contains(where: "*()] ".contains) else { return nil }
                steps.append(.key(String(key)))
                rest = rest.dropFirst(key.count)
            } else if mark == "[", let quote = rest.first, "'\"".contains(quote) {
                guard case (let key, let tail?) = rest.dropFirst().cut(at: "\(quote)]") else { return nil }
                steps.append(.key(key))
                rest = tail[...]
            } else if mark == "[", case (let digits, let tail?) = rest.cut(at: "]"), let index = Int(digits) {
                steps.append(.index(index))
                rest = tail[...]
            } else {
                return nil
            }
        }
    }

    /// The path as a query, such as `$.items[0]["a.b"]`.
    public var query: String {
        steps.reduce("$") { query, step in
            guard let key = step.key else { return query + "[\(step.text)]" }
            let isPlain = !key.isEmpty && key.utf8.allSatisfy { $0.isAlphanumeric || $0 == UInt8(ascii: "_") }
            return query + (isPlain ? "." + key : "[\(JSON(key).text())]")
        }
    }
}
