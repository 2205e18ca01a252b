/// Makes an enum of a schema that allows several types: by `oneOf`, by `anyOf` or by a list in `type`.
final class UnionReader {
    private typealias Case = Models.Union.Case
    private typealias Tag = Models.Union.Tag

    private unowned let schemas: SchemaReader

    init(_ schemas: SchemaReader) { self.schemas = schemas }

    private var models: Models { schemas.models }

    /// `nil` if `schema` allows one type, or says nothing about them.
    func shape(of schema: Schema, at place: Place) -> Shape? {
        if place.use == .parameter {
            if let kind = schema.quotedNumberKind { return schemas.scalar(schema, as: kind) }
            if schema.hasOnlyItems { return nil }
        }
        let kind = schema.kind
        guard kind == .any || schema.hasOnlyItems || (kind == .object && !schema.alternatives.isEmpty) else {
            return nil
        }
        let all = UnionLeaf.all(of: schema)
        let leaves = all.filter { $0.kind != .any }
        guard !leaves.isEmpty else { return nil }
        // Alternatives that only say which members are required make no difference to the type.
        if kind == .object, leaves.allSatisfy(\.schema.properties.isEmpty) { return nil }
        let isNullable = all.contains(where: \.schema.isNullable)
        if leaves.count == all.count, let shape = commonScalar(of: leaves, in: schema, at: place) {
            return isNullable ? shape.orNil : shape
        }
        let index = models.unions.count
        models.unions.append(Models.Union(name: place.name(for: schema), docs: schema.component?.docs ?? ""))
        let result: Shape = isNullable ? .optional(.union(index)) : .union(index)
        // Noted before its cases are read, since they may lead back to it.
        if let key = place.key(for: schema, in: models) { schemas.known[key] = result }
        let cases = cases(of: leaves, in: schema, declaredIn: .type(.union(index)), at: place)
        models.unions[index].cases = cases
        return result
    }

    /// The one type of alternatives that differ only in their limits. Known strings among them make a choice.
    private func commonScalar(of leaves: [UnionLeaf], in schema: Schema, at place: Place) -> Shape? {
        let scalars = Set(leaves.map { schemas.scalar($0.schema, as: $0.kind) })
        guard scalars.count == 1, let only = scalars.first.flatMap({ $0 }) else { return nil }
        guard only == .string else { return only }
        let values = leaves.flatMap { $0.schema.choices.compactMap(\.string) }
        return schemas.choice(of: values, for: schema, at: place) ?? .string
    }

    private func cases(of leaves: [UnionLeaf], in holder: Schema, declaredIn owner: TypeName.Owner, at place: Place)
        -> [Case]
    {
        var names = Scope.members(besides: ReservedNames.unionMembers)
        var cases: [Case] = []
        var positions: [Case.Payload: Int] = [:]
        for (order, leaf) in leaves.enumerated() {
            let name = TypeName(leaf.noun, in: owner, order: order)
            for (payload, noun) in payloads(of: leaf, in: holder, at: place.inside(holder, named: name)) {
                if let position = positions[payload] {
                    cases[position].tags = Self.merging(cases[position].tags, with: leaf.tags)
                } else if payload != .value(.json) {
                    positions[payload] = cases.count
                    let name = names.claim(noun.memberName)
                    cases.append(Case(name: name, payload: payload, kind: leaf.kind, tags: leaf.tags))
                }
            }
        }
        outlineElements(of: cases.compactMap(\.shape))
        return cases
    }

    /// The tags of a case that two alternatives stand for.
    private static func merging(_ tags: [Tag], with others: [Tag]) -> [Tag] {
        tags.compactMap { tag in
            others.first { $0.key == tag.key }.map { Tag(key: tag.key, values: tag.values + $0.values) }
        }
    }

    /// Two lists, or two dictionaries, are told apart by the objects in them.
    private func outlineElements(of shapes: [Shape]) {
        for alike in [shapes.filter(\.isArray), shapes.filter(\.isDictionary)] where alike.count > 1 {
            for index in alike.compactMap(\.element?.inlineRecord) { models.records[index].isAlternative = true }
        }
    }

    /// The cases for one alternative. Strings that are listed in place get one each.
    private func payloads(of leaf: UnionLeaf, in holder: Schema, at place: Place) -> [(Case.Payload, noun: String)] {
        let schema = leaf.schema
        let texts = schema.choices.compactMap(\.string)
        if leaf.kind == .string, !texts.isEmpty, schema.name == nil || schema["const"].exists {
            return texts.map { (.constant($0), $0.isEmpty ? "empty" : $0) }
        }
        if leaf.kind == .object {
            let shape = object(of: leaf, in: holder, at: place)
            return [(.value(shape), shape.isDictionary ? Self.noun(for: shape, of: schema) : leaf.noun)]
        }
        let isWhole = leaf.kind == schema.kind && !schema.hasOnlyItems
        let shape =
            isWhole
            ? schemas.shape(of: schema, at: place).unwrapped : schemas.shape(of: schema, as: leaf.kind, at: place)
        return [(.value(shape), Self.noun(for: shape, of: schema))]
    }

    private func object(of leaf: UnionLeaf, in holder: Schema, at place: Place) -> Shape {
        var names = Set(leaf.schema.properties.map(\.name))
        let missing = leaf.shared.filter { names.insert($0.name).inserted }
        // The union has the name of a schema of several types, so its object is named as a case.
        let isPart = leaf.schema.id != nil && leaf.schema.id == holder.id && !names.isEmpty
        let shape =
            missing.isEmpty && !isPart
            ? schemas.shape(of: leaf.schema, as: .object, at: place)
            : schemas.records.record(of: leaf.schema, adding: missing, from: holder, at: place)
        if case .record(let index) = shape { models.records[index].isAlternative = true }
        // An object with no described members is still a case of its own.
        return shape == .json ? .dictionary(.json) : shape
    }

    private static func noun(for shape: Shape, of schema: Schema?) -> String {
        switch shape {
        case .int, .unsigned: "integer"
        case .double, .decimal: "number"
        case .bool: "boolean"
        case .string: "string"
        case .timestamp: "timestamp"
        case .calendarDate: "calendarDate"
        case .unixTime: "unixTime"
        case .array(let element): noun(for: element, of: schema?.items) + " list"
        case .dictionary(let value): noun(for: value, of: schema?.additionalProperties) + " dictionary"
        case .optional(let inner): noun(for: inner, of: schema)
        case .custom(let type): schema?.name ?? type
        case .record, .choice, .union: schema?.name ?? ""
        default: ""
        }
    }
}
