import LibrettoPlumbing

/// A place in a body: a dotted path (`"data.items.0"`), or a JSON Pointer (`"/@odata.nextLink"`) for keys with dots.
public struct JSONPath: Hashable, Sendable {
    /// The way from a value to one inside it.
    public struct Step: Hashable, Sendable {
        private enum Kind: Hashable {
            case key, wildcard
            case index(Int)
            /// A key in decimal that names no element.
            case numeral
            case segment(QuerySegment)
        }

        /// The step as a dotted path spells it.
        public let text: String
        private let kind: Kind

        /// Each item of a list, spelled `*`. Where only one value is looked up, it is the member of that name.
        public static let wildcard: Step = Step(text: "*", kind: .wildcard)

        /// A member of an object. As in a JSON Pointer, a key in decimal also names an element of an array.
        public static func key(_ key: String) -> Step { Step(text: key, kind: .key) }

        /// An element of an array, counted from the end if `index` is negative.
        public static func index(_ index: Int) -> Step { Step(text: String(index), kind: .index(index)) }

        /// A member of an object, and never an element, as a name in a query is.
        package static func member(_ key: String) -> Step {
            Step(text: key, kind: !key.isEmpty && key.utf8.allSatisfy(\.isDigit) ? .numeral : .key)
        }

        /// A step that only a query can spell, with that spelling.
        package static func segment(_ segment: QuerySegment, written: String) -> Step {
            Step(text: written, kind: .segment(segment))
        }

        /// The key, if the step is one.
        public var key: String? { kind == .key || kind == .numeral ? text : nil }

        /// What it selects, if only a query can spell it.
        package var segment: QuerySegment? { if case .segment(let segment) = kind { segment } else { nil } }

        /// Whether it leads to one value at most.
        package var isSingular: Bool { key != nil || index != nil }

        /// Whether it is a key that may be taken for an index.
        package var isLooseKey: Bool { kind == .key }

        /// The index, if the step is one.
        public var index: Int? { if case .index(let index) = kind { index } else { nil } }

        fileprivate static func spelled(_ text: String) -> Step { text == "*" ? .wildcard : .key(text) }
    }

    /// From the root down. No steps is the root.
    public var steps: [Step]

    /// The path that takes these steps.
    public init(steps: [Step]) { self.steps = steps }

    /// A path whose keys may hold dots and slashes. No components is the root.
    public init(components: [String]) { steps = components.map(Step.spelled) }

    /// Reads a JSON Pointer if `text` starts with a slash, and a dotted path otherwise. `""` and `"."` are the root.
    public init(_ text: String) {
        if text.isEmpty || text == "." {
            self.init(steps: [])
        } else if text.utf8.first == UInt8(ascii: "/") {
            let escaped = text.pieces(between: "/").dropFirst()
            self.init(
                components: escaped.map { $0.replacingScalars("~1", with: "/").replacingScalars("~0", with: "~") })
        } else {
            self.init(components: text.pieces(between: "."))
        }
    }

    /// Object keys, or array indices in decimal, from the root down.
    public var components: [String] { steps.map(\.text) }

    /// The path as a JSON Pointer.
    public var pointer: String {
        steps.map { "/" + $0.text.replacingScalars("~", with: "~0").replacingScalars("/", with: "~1") }.joined()
    }

    /// Whether it names one value at most.
    package var isSingular: Bool { steps.allSatisfy(\.isSingular) }

    /// Whether it has a step that only a query can spell: a filter, a slice, a descent or a union.
    package var needsQuery: Bool { steps.contains { $0.segment != nil } }

    /// The path one level further down.
    public func appending(_ component: String) -> JSONPath { JSONPath(steps: steps + [.spelled(component)]) }
}

extension JSONPath: ExpressibleByStringInterpolation, LosslessStringConvertible {
    /// The same as `init(_:)`.
    public init(stringLiteral text: String) { self.init(text) }

    /// The dotted form where that is unambiguous, and the JSON Pointer otherwise.
    public var description: String {
        if steps.isEmpty { return "." }
        let dotted = components.joined(separator: ".")
        let readsAsRoot = dotted.isEmpty || dotted == "."
        let readsAsPointer = dotted.utf8.first == UInt8(ascii: "/")
        let hasDotInKey = steps.contains { $0.text.utf8.contains(UInt8(ascii: ".")) }
        return readsAsRoot || readsAsPointer || hasDotInKey ? pointer : dotted
    }
}
