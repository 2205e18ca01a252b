/// Writes a package's enum for a value that is one of several types.
struct UnionPrinter {
    private typealias Case = Models.Union.Case

    let models: Models

    func declaration(of union: Models.Union) -> [String] {
        let cases =
            union.cases.map { item in
                let name = item.name.escapedName
                guard let shape = item.shape else { return "case " + name }
                let isIndirect = shape.inlineRecord != nil || shape.isUnion
                return "\(isIndirect ? "indirect " : "")case \(name)(\(models.spelling(of: shape)))"
            } + [
                "/// A value that is none of the above, such as one that the server added later.", "case unknown(JSON)",
            ]
        let groups = [cases, decoder(of: union), encoder(of: union), allTags(of: union)]
        return models.form.comment(union.docs)
            + .block("public nonisolated enum \(union.name.text): Codable, Equatable, Sendable", groups)
    }

    private func decoder(of union: Models.Union) -> [String] {
        // A wide type is tried after the narrow ones whose values it would take too.
        let wide: [Shape?] = [.string, .double, .decimal]
        let ordered =
            union.cases.filter { $0.shape == nil }
            + union.cases.filter { $0.shape != nil && !wide.contains($0.shape) }
            + union.cases.filter { wide.contains($0.shape) }
        let shapes = union.cases.compactMap(\.shape)
        let (arrays, dictionaries) = (shapes.count(where: \.isArray), shapes.count(where: \.isDictionary))
        let offers = ordered.map { item in
            var arguments = ["Self." + item.name]
            if case .constant(let text) = item.payload { arguments.append("for: " + text.literal) }
            if let shape = item.shape {
                let hasRival = (shape.isArray ? arrays : dictionaries) > 1
                if let outline = outline(of: shape) { arguments.append("outline: " + outline) }
                if hasRival, let outline = shape.element.flatMap(outline) { arguments.append("elements: " + outline) }
                if !item.tags.isEmpty { arguments.append("tags: " + tags(of: item)) }
            }
            return "union.offer(\(arguments.joined(separator: ", ")))"
        }
        let lines =
            ["let union = try UnionDecoder<Self>(decoder)"] + offers + ["self = try union.value(or: Self.unknown)"]
        return .block("public init(from decoder: any Decoder) throws", [lines])
    }

    private func outline(of shape: Shape) -> String? {
        guard let index = shape.inlineRecord, models.records[index].isAlternative else { return nil }
        return models.records[index].name.text + ".objectOutline"
    }

    private func encoder(of union: Models.Union) -> [String] {
        let cases = union.cases.map { item in
            if case .constant(let text) = item.payload {
                return "case .\(item.name): try encoder.write(\(text.literal))"
            }
            let tags = Self.isTaggedRecord(item) ? ", tagged: \(tags(of: item)), among: Self.allTags" : ""
            return "case .\(item.name)(let value): try encoder.write(value\(tags))"
        }
        let lines = ["switch self {"] + cases + ["case .unknown(let value): try encoder.write(value)", "}"]
        return .block("public func encode(to encoder: any Encoder) throws", [lines])
    }

    private func tags(of item: Case) -> String {
        let properties = item.shape?.inlineRecord.map { models.records[$0].properties } ?? []
        let tags = item.tags.map { tag in
            let shape = properties.first { $0.key == tag.key }?.shape.innermost
            let isBare = [.int, .unsigned, .double, .decimal, .bool].contains(shape)
            return "UnionTag(\(tag.key.literal), \(Self.list(tag.values))\(isBare ? ", isString: false" : ""))"
        }
        return "[\(tags.joined(separator: ", "))]"
    }

    private func allTags(of union: Models.Union) -> [String] {
        guard union.cases.contains(where: Self.isTaggedRecord) else { return [] }
        let groups = Dictionary(grouping: union.cases.flatMap(\.tags), by: \.key).sorted { $0.key < $1.key }
        let entries = groups.map { key, tags in
            (key: key, value: [String].list("[", tags.flatMap(\.values).unique { $0 }.map { [$0.literal] }, "]"))
        }
        return [String].dictionary(entries).wrapped("private static let allTags: [String: Set<String>] = ")
    }

    private static func isTaggedRecord(_ item: Case) -> Bool { !item.tags.isEmpty && item.shape?.inlineRecord != nil }

    private static func list(_ texts: [String]) -> String { "[\(texts.map(\.literal).joined(separator: ", "))]" }
}
