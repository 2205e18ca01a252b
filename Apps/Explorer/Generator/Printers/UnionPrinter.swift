/// Writes the members of the enum for a value that is one of several types.
struct UnionPrinter {
    private typealias Case = Models.Union.Case

    /// These come before the wider types of their kinds, which would take their values too.
    private static let narrowShapes: Set<Shape> = [.int, .unsigned, .unixTime, .timestamp, .calendarDate]

    let union: Models.Union
    let speller: TypeSpeller

    private var models: Models { speller.models }

    var members: [[String]] { [cases, table, visitor] }

    private var cases: [String] {
        let described = union.cases.map { item in
            let name = item.name.escapedName
            guard let shape = item.shape else { return "case " + name }
            let isIndirect = shape.inlineRecord != nil || shape.isUnion
            return "\(isIndirect ? "indirect " : "")case \(name)(\(speller.spelling(of: shape)))"
        }
        return described + ["/// A value that fits none of the above, or several equally.", "case unknown(JSON)"]
    }

    private var table: [String] {
        let additions = union.cases.map { "cases.add(\(arguments(of: $0).joined(separator: ", ")))" }
        return ["public static let unionCases: UnionCases<Self> = UnionCases()"]
            + .block("public static func describeCases(to cases: inout UnionCases<Self>.Builder)", [additions])
    }

    private func arguments(of item: Case) -> [String] {
        // A closure compiles faster than a reference to the case does.
        let maker = "{ .\(item.name)($0) }"
        switch item.payload {
        case .constant(let text): return ["." + item.name, "for: " + text.literal]
        case .value(.choice): return ["choice: " + maker]
        case .value(let shape):
            let tags = item.tags.isEmpty ? [] : ["tags: " + tags(of: item)]
            if let outline = outline(of: shape) { return [maker, "outline: " + outline] + tags }
            var arguments = [maker, "kind: ." + Self.jsonKind(of: item.kind)]
            if Self.narrowShapes.contains(shape) { arguments.append("isNarrow: true") }
            let hasRival = union.cases.count { $0.kind == item.kind && $0.shape?.element != nil } > 1
            if hasRival, let outline = shape.element.flatMap(outline) { arguments.append("elements: " + outline) }
            return arguments + tags
        }
    }

    private static func jsonKind(of kind: Schema.Kind) -> String {
        [.integer: "number", .boolean: "bool"][kind] ?? kind.rawValue
    }

    private func outline(of shape: Shape) -> String? {
        guard let index = shape.inlineRecord, models.records[index].isAlternative else { return nil }
        return speller.spelling(of: .record(index)) + ".objectOutline"
    }

    private func tags(of item: Case) -> String {
        let properties = item.shape?.inlineRecord.map { models.records[$0].properties } ?? []
        let tags = item.tags.map { tag in
            let shape = properties.first { $0.key == tag.key }?.shape.innermost
            let isBare = [.int, .unsigned, .double, .decimal, .bool].contains(shape)
            let values = tag.values.map(\.literal).joined(separator: ", ")
            return "UnionTag(\(tag.key.literal), [\(values)]\(isBare ? ", isString: false" : ""))"
        }
        return "[\(tags.joined(separator: ", "))]"
    }

    private var visitor: [String] {
        let described = union.cases.enumerated().map { position, item in
            switch item.payload {
            case .constant(let text): "case .\(item.name): visitor.visit(\(position), \(text.literal))"
            case .value(.record): "case .\(item.name)(let value): visitor.visit(\(position), object: value)"
            case .value: "case .\(item.name)(let value): visitor.visit(\(position), value)"
            }
        }
        let lines = ["switch self {"] + described + ["case .unknown(let value): visitor.visit(-1, value)", "}"]
        return .block("public func visitCase(by visitor: inout CaseVisitor)", [lines])
    }
}
