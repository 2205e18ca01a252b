import LibrettoPlumbing

/// Makes an enum of a schema that allows several types: by `oneOf`, by `anyOf` or by a list in `type`.
final class UnionReader {
    private typealias Case = Models.Union.Case
    private typealias Tag = Models.Union.Tag

    /// An alternative that has none of its own.
    private struct Leaf {
        let schema: Schema
        let kind: Schema.Kind
        var tags: [Tag] = []
        /// The members that the schemas around it describe.
        var shared: [Schema.Property] = []
    }

    /// The unions made for schemas that have an id, by `SchemaReader.Place.key`.
    private(set) var known: [String: Shape] = [:]
    private let models: Models
    private var unionsByCases: [[Case]: Int] = [:]

    init(_ models: Models) { self.models = models }

    /// `nil` if `schema` allows one type, or says nothing about them.
    func shape(of schema: Schema, at place: SchemaReader.Place, schemas: SchemaReader) -> Shape? {
        if place.use == .parameter {
            if let kind = schema.quotedNumberKind { return schemas.scalar(schema, as: kind) }
            if schema.hasOnlyItems { return nil }
        }
        let kind = schema.kind
        guard kind == .any || schema.hasOnlyItems || (kind == .object && !schema.alternatives.isEmpty) else {
            return nil
        }
        let all = leaves(of: schema)
        let leaves = all.filter { $0.kind != .any }
        guard !leaves.isEmpty else { return nil }
        // Alternatives that only say which members are required make no difference to the type.
        if kind == .object, leaves.allSatisfy(\.schema.properties.isEmpty) { return nil }
        let isNullable = all.contains(where: \.schema.isNullable)
        if leaves.count == all.count, let shape = commonScalar(of: leaves, in: schema, at: place, schemas: schemas) {
            return isNullable ? shape.orNil : shape
        }
        let name = schema.name ?? place.name
        let inner = place.inside(schema, named: name)
        let result: Shape
        if let id = schema.id {
            let rank: Models.TypeName.Rank = place.use.isPatch ? .patchOfComponent : .component
            let index = models.unions.count
            models.unions.append(
                Models.Union(
                    name: models.name(name, rank: schema.name == nil ? .inline : rank), docs: schema.docs))
            result = .union(index)
            // Noted before its cases are read, since they may lead back to it.
            known[place.key(id)] = isNullable ? result.orNil : result
            let cases = cases(of: leaves, in: schema, at: inner, schemas: schemas)
            models.unions[index].cases = cases
        } else {
            let cases = cases(of: leaves, in: schema, at: inner, schemas: schemas)
            result = union(cases, named: name)
        }
        return isNullable ? result.orNil : result
    }

    /// A union with a case for each of `shapes`.
    func union(of shapes: [Shape], named preferredName: String) -> Shape {
        var names = Self.caseNames
        let cases = shapes.map { Case(name: names.claim(noun(for: $0).memberName), payload: .value($0)) }
        return union(cases, named: preferredName)
    }

    /// `.none` and `.some` would be taken for those of `Optional`.
    private static var caseNames: Scope { .members(besides: ["unknown", "allTags", "none", "some"]) }

    /// A union of types that have names of their own is declared once, and named after them if they are few.
    private func union(_ cases: [Case], named preferredName: String) -> Shape {
        let isShared = cases.count > 1 && cases.allSatisfy { $0.shape.map(hasOwnName) ?? true }
        if isShared, let index = unionsByCases[cases] { return .union(index) }
        let nouns = cases.map { $0.shape.map(noun) ?? $0.name }
        let name = models.name(isShared && cases.count <= 3 ? nouns.joined(separator: " or ") : preferredName)
        models.unions.append(Models.Union(name: name, cases: cases))
        if isShared { unionsByCases[cases] = models.unions.count - 1 }
        return .union(models.unions.count - 1)
    }

    private func hasOwnName(_ shape: Shape) -> Bool {
        switch shape.innermost {
        case .record(let index): models.records[index].name.rank == .component
        case .choice(let index): models.choices[index].name.rank == .component
        case .union(let index): models.unions[index].name.rank == .component
        default: true
        }
    }

    private func noun(for shape: Shape) -> String {
        switch shape {
        case .int, .unsigned: "integer"
        case .double, .decimal: "number"
        case .bool: "boolean"
        case .array(let element): hasOwnName(element) && element != .json ? noun(for: element) + " list" : "list"
        case .dictionary(let value):
            hasOwnName(value) && value != .json ? noun(for: value) + " dictionary" : "dictionary"
        case .optional(let inner): noun(for: inner)
        default: models.spelling(of: shape)
        }
    }

    /// Nested alternatives are drawn up, since a nested enum would take every value as its own `unknown`.
    private func leaves(of root: Schema) -> [Leaf] {
        var found: [Leaf] = []
        var seen: Set<String> = []
        var pending = [Leaf(schema: root, kind: root.kind)]
        while let leaf = pending.popLast() {
            let schema = leaf.schema
            let alternatives = schema.alternatives
            let listed = schema.listedKinds
            let branches =
                !alternatives.isEmpty
                && (leaf.kind == .any || (leaf.kind == .object && alternatives.contains(where: Self.hasMembers)))
            if branches || schema.hasOnlyItems, let id = schema.id, !seen.insert(id).inserted { continue }
            if branches {
                let shared = leaf.shared + schema.properties
                pending += alternatives.reversed().map { alternative in
                    let kind = alternative.kind == .any && leaf.kind == .object ? .object : alternative.kind
                    var tags = Self.tags(of: alternative, in: schema, inside: leaf.tags)
                    // A discriminator reaches through a group of alternatives that has no name.
                    if tags.isEmpty { tags = Self.tags(of: alternative, in: root, inside: []) }
                    return Leaf(schema: alternative, kind: kind, tags: tags, shared: shared)
                }
            } else if schema.hasOnlyItems, let items = schema.items {
                // Those who write this mean a list of the items, or else one of them.
                found.append(leaf)
                pending.append(Leaf(schema: items, kind: items.kind))
            } else if leaf.kind == .any, listed.count > 1 {
                found += listed.map { Leaf(schema: schema, kind: $0, tags: leaf.tags) }
            } else {
                found.append(leaf)
            }
        }
        return found
    }

    private static func hasMembers(_ schema: Schema) -> Bool {
        schema["properties"].count > 0 || !schema.alternatives.isEmpty
    }

    /// `outer`, and then the tag that the discriminator of `holder` gives to `alternative`.
    private static func tags(of alternative: Schema, in holder: Schema, inside outer: [Tag]) -> [Tag] {
        guard let key = holder["discriminator"]["propertyName"].string else { return outer }
        let values = values(of: key, for: alternative, in: holder)
        return values.isEmpty ? outer : outer.filter { $0.key != key } + [Tag(key: key, values: values)]
    }

    /// The mapping's keys, or else the values that the alternative allows, or else its name.
    private static func values(of key: String, for alternative: Schema, in holder: Schema) -> [String] {
        let discriminator = holder["discriminator"]
        let mapped = discriminator["mapping"].members.filter { member in
            let target = member.value.string?.pieces(between: "/").last
            return target != nil && (target == alternative.name || target?.cut(at: ".").head == alternative.name)
        }
        if !mapped.isEmpty { return mapped.map(\.key) }
        let allowed = alternative.properties.first { $0.name == key }?.schema.choices.compactMap(\.tagText) ?? []
        // An inherited list of every alternative's value does not tell this one's.
        if let name = alternative.name, allowed.isEmpty || allowed.contains(name) { return [name] }
        return allowed
    }

    /// The one type of alternatives that differ only in their limits. Known strings among them make a choice.
    private func commonScalar(of leaves: [Leaf], in schema: Schema, at place: SchemaReader.Place, schemas: SchemaReader)
        -> Shape?
    {
        let scalars = Set(leaves.map { schemas.scalar($0.schema, as: $0.kind) })
        guard scalars.count == 1, let only = scalars.first.flatMap({ $0 }) else { return nil }
        guard only == .string else { return only }
        let values = leaves.flatMap { $0.schema.choices.compactMap(\.string) }
        return schemas.choice(of: values, for: schema, at: place) ?? .string
    }

    private func cases(of leaves: [Leaf], in holder: Schema, at place: SchemaReader.Place, schemas: SchemaReader)
        -> [Case]
    {
        var names = Self.caseNames
        var cases: [Case] = []
        var positions: [Case.Payload: Int] = [:]
        let objects = leaves.count { $0.kind == .object }
        for leaf in leaves {
            let title =
                leaf.tags.last?.values.first ?? leaf.schema.name ?? (objects > 1 ? leaf.schema["title"].string : nil)
            let (payload, noun) = payload(of: leaf, titled: title, in: holder, at: place, schemas: schemas)
            if payload == .value(.json) { continue }
            if let position = positions[payload] {
                cases[position].tags = cases[position].tags.compactMap { tag in
                    leaf.tags.first { $0.key == tag.key }.map { Tag(key: tag.key, values: tag.values + $0.values) }
                }
            } else {
                positions[payload] = cases.count
                cases.append(Case(name: names.claim(noun.memberName), payload: payload, tags: leaf.tags))
            }
        }
        outlineElements(of: cases.compactMap(\.shape))
        return cases
    }

    /// Two lists, or two dictionaries, are told apart by the objects in them.
    private func outlineElements(of shapes: [Shape]) {
        for alike in [shapes.filter(\.isArray), shapes.filter(\.isDictionary)] where alike.count > 1 {
            for index in alike.compactMap(\.element?.inlineRecord) { models.records[index].isAlternative = true }
        }
    }

    private func payload(
        of leaf: Leaf, titled title: String?, in holder: Schema, at outer: SchemaReader.Place, schemas: SchemaReader
    ) -> (Case.Payload, noun: String) {
        let schema = leaf.schema
        let choices = schema.choices
        if leaf.kind == .string, choices.count == 1, let text = choices[0].string {
            return (.constant(text), text.isEmpty ? "empty" : text)
        }
        var place = outer
        guard leaf.kind == .object else {
            if leaf.kind == .string { place.name += " Option" }
            let isWhole = leaf.kind == schema.kind && !schema.hasOnlyItems
            let shape =
                isWhole
                ? schemas.shape(of: schema, at: place).unwrapped : schemas.shape(of: schema, as: leaf.kind, at: place)
            return (.value(shape), hasOwnName(shape) || leaf.kind != .string ? noun(for: shape) : "option")
        }
        let own = schema.properties
        // An object with no title is known by the first member that it must have.
        let noun = title ?? own.first(where: { $0.isRequired && holder.alternatives.count > 2 })?.name ?? "object"
        place.name += " " + noun
        var names = Set(own.map(\.name))
        let missing = leaf.shared.filter { names.insert($0.name).inserted }
        var shape =
            missing.isEmpty
            ? schemas.shape(of: schema, as: .object, at: place)
            : schemas.record(of: schema, adding: missing, from: holder, at: place)
        // An object with no described members is still a case of its own.
        if shape == .json { shape = .dictionary(.json) }
        if case .record(let index) = shape { models.records[index].isAlternative = true }
        return (.value(shape), shape.isDictionary ? self.noun(for: shape) : noun)
    }
}

extension JSON {
    /// The value as a key of a discriminator's mapping.
    fileprivate var tagText: String? { string ?? numberText }
}
