/// The cases of a `GeneratedUnion`, and what tells them apart. Generated code adds them in order.
public final class UnionCases<Union: GeneratedUnion>: Sendable {
    struct Case: Sendable {
        var tags: [UnionTag] = []
        /// Higher for a closer fit, and `nil` if the value cannot be of this case.
        let fit: @Sendable (JSON) -> Int?
        let decode: @Sendable (any Decoder) throws -> Union
    }

    let cases: [Case]
    /// For each case, what encoding has to check.
    let tags: [CaseTags?]
    /// The positions of the cases, by the key and then the value of their outermost discriminator.
    let positionsByTag: [(key: String, positions: [String: [Int]])]
    /// The key of the one discriminator of its cases, if they have no other and no two share a value.
    let soleTagKey: String?
    /// The position of the case for each value of that.
    let positionBySoleTag: [String: Int]

    /// Asks the union for its cases.
    public init() {
        var builder = Builder()
        Union.describeCases(to: &builder)
        var known: [String: Set<String>] = [:]
        var positions: [String: [String: [Int]]] = [:]
        for (position, item) in builder.cases.enumerated() {
            for tag in item.tags { known[tag.key, default: []].formUnion(tag.values) }
            guard let outermost = item.tags.first else { continue }
            for value in Set(outermost.values) {
                positions[outermost.key, default: [:]][value, default: []].append(position)
            }
        }
        cases = builder.cases
        tags = cases.map { $0.tags.isEmpty ? nil : CaseTags($0.tags, among: known) }
        positionsByTag = positions.map { (key: $0.key, positions: $0.value) }
        let isSole = known.count == 1 && positions.values.allSatisfy { $0.values.allSatisfy { $0.count == 1 } }
        soleTagKey = isSole ? positions.keys.first : nil
        positionBySoleTag = soleTagKey.flatMap { positions[$0] }?.compactMapValues(\.first) ?? [:]
    }

    /// Collects the cases.
    public struct Builder {
        fileprivate var cases: [Case] = []

        /// A case that holds a generated object.
        public mutating func add<Value: GeneratedObject>(
            _ make: @escaping @Sendable (Value) -> Union, outline: ObjectOutline, tags: [UnionTag] = []
        ) {
            cases.append(Case(tags: tags, fit: outline.fit(of:), decode: { make(try Value(from: $0)) }))
        }

        /// A case that stands for one string.
        public mutating func add(_ value: Union, for text: String) {
            cases.append(Case(fit: { $0.string == text ? .max : nil }, decode: { _ in value }))
        }

        /// A case that holds a string with known values. It comes before a plain string only for those.
        public mutating func add<Value: GeneratedChoice>(choice make: @escaping @Sendable (Value) -> Union) {
            add(make, tags: []) { json in json.string.map { Value(rawValue: $0).isKnown ? 2 : -1 } }
        }

        /// Any other case.
        /// - Parameters:
        ///   - isNarrow: Whether it comes before a case of its kind that takes more, as an integer does before a number.
        ///   - elements: What the objects in a list or a dictionary are like.
        public mutating func add<Value: Decodable & Sendable>(
            _ make: @escaping @Sendable (Value) -> Union, kind: JSON.Kind, isNarrow: Bool = false,
            elements: ObjectOutline? = nil, tags: [UnionTag] = []
        ) {
            add(make, tags: tags) { json in
                guard json.kind == kind else { return nil }
                if let elements { return elements.fit(ofElementsOf: json) }
                return isNarrow ? 1 : 0
            }
        }

        private mutating func add<Value: Decodable & Sendable>(
            _ make: @escaping @Sendable (Value) -> Union, tags: [UnionTag], fit: @escaping @Sendable (JSON) -> Int?
        ) {
            cases.append(Case(tags: tags, fit: fit, decode: { make(try $0.singleValueContainer().decode(Value.self)) }))
        }
    }
}
