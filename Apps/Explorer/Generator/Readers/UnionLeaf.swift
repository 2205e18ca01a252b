import LibrettoPlumbing

/// An alternative that has none of its own.
struct UnionLeaf {
    typealias Tag = Models.Union.Tag

    let schema: Schema
    let kind: Schema.Kind
    var tags: [Tag] = []
    /// The members that the schemas around it describe.
    var shared: [Schema.Property] = []

    /// What it is known by. For an object that is its tag, its name, its title, or the value of a member such as `type`.
    var noun: String {
        guard kind == .object else { return kind == .array ? "list" : kind.rawValue }
        let isAlone = schema.listedKinds.count(where: { $0 != .object }) == 0
        let own = isAlone ? schema.name ?? schema["title"].string : nil
        if let title = tags.last?.values.first ?? own { return title }
        let naming = schema.properties.first { $0.isRequired && Models.Property.namingKeys.contains($0.name) }
        return naming?.schema.choices.first?.string ?? "object"
    }

    /// Nested alternatives are drawn up, since a nested enum would take every value as its own `unknown`.
    static func all(of root: Schema) -> [UnionLeaf] {
        var found: [UnionLeaf] = []
        var seen: Set<String> = []
        var pending = [UnionLeaf(schema: root, kind: root.kind)]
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
                    return UnionLeaf(schema: alternative, kind: kind, tags: tags, shared: shared)
                }
            } else if schema.hasOnlyItems, let items = schema.items {
                // Those who write this mean a list of the items, or else one of them.
                found.append(leaf)
                pending.append(UnionLeaf(schema: items, kind: items.kind))
            } else if leaf.kind == .any, listed.count > 1 {
                found += listed.map { UnionLeaf(schema: schema, kind: $0, tags: leaf.tags) }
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
        // The first names the case, so one that is the schema's own name keeps that place when others are added.
        let keys = mapped.map(\.key)
        if !keys.isEmpty { return (keys.filter { $0.memberName == alternative.name?.memberName } + keys).unique { $0 } }
        let allowed = alternative.properties.first { $0.name == key }?.schema.choices.compactMap(\.tagText) ?? []
        // An inherited list of every alternative's value does not tell this one's.
        if let name = alternative.name, allowed.isEmpty || allowed.contains(name) { return [name] }
        return allowed
    }
}

extension JSON {
    /// The value as a key of a discriminator's mapping.
    fileprivate var tagText: String? { string ?? numberText }
}
