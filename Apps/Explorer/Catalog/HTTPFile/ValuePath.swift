import LibrettoPlumbing

/// The part of JSONPath that names one value: `$.items[0].id`, `$['a.b']`, and `$[-1]` for the last element.
struct ValuePath: Sendable {
    private enum Step {
        case key(String)
        case index(Int)
    }

    private static let maxLength: Int = 4096

    private var steps: [Step] = []

    /// `nil` for wildcards, slices, filters and descent, which may name several.
    init?(_ text: String) {
        guard text.hasPrefix("$"), text.utf8.count <= Self.maxLength else { return nil }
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

    /// The names of the members that it leads through.
    var keys: [String] { steps.compactMap { if case .key(let key) = $0 { key } else { nil } } }

    func value(in json: JSON) -> JSON {
        steps.reduce(json) { json, step in
            switch step {
            case .key("length") where json.kind == .array: JSON(json.count)
            case .key(let key): json[path: JSONPath(components: [key])]
            case .index(let index): json[index < 0 ? json.count + index : index]
            }
        }
    }
}
