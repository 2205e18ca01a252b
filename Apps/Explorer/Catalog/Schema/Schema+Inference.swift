extension Schema {
    /// The shape of an example, with nothing required. `wholeNumbers` is the type for a number with no fraction.
    init(inferredFrom example: JSON, wholeNumbers: String = "integer") {
        self.init([.standalone(Self.shape(of: [example], wholeNumbers: wholeNumbers, depth: 0))])
    }

    /// One schema for all of `examples`, which are the values seen at one place.
    private static func shape(of examples: [JSON], wholeNumbers: String, depth: Int) -> JSON {
        let values = examples.compactMap(\.present)
        guard let kind = values.first?.kind, values.allSatisfy({ $0.kind == kind }), depth < 16 else { return [:] }
        let inner = { shape(of: $0, wholeNumbers: wholeNumbers, depth: depth + 1) }
        switch kind {
        case .object:
            let members = values.flatMap(\.members)
            let seen = Dictionary(grouping: members, by: \.key)
            let properties = members.map(\.key).unique { $0 }.map { ($0, inner(seen[$0, default: []].map(\.value))) }
            return ["type": "object", "properties": JSON(members: properties)]
        case .array: return ["type": "array", "items": inner(values.flatMap(\.elements))]
        case .number:
            let isWhole = values.allSatisfy { $0.int.map(String.init) == $0.numberText }
            return ["type": JSON(isWhole ? wholeNumbers : "number")]
        default: return ["type": kind == .bool ? "boolean" : "string"]
        }
    }
}
