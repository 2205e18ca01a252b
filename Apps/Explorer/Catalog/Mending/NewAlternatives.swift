/// Writes the alternatives that a union lacks, so that they let in nothing that was meant for one that it has.
struct NewAlternatives {
    let shape: SeenShape
    /// The schema that has the union.
    let union: Node
    /// `oneOf` or `anyOf`.
    let keyword: String

    /// One for each new value of the tag or, if those may not be written down, one for all but the known ones.
    func schemas(for objects: [JSON], taggedBy tag: String) -> [JSON] {
        let groups = objects.grouped { $0[tag] }
        if shape.areChoices(objects.map { $0[tag] }) {
            return groups.map { schema(of: $1, taggedBy: tag, restriction: ("enum", [$0])) }
        }
        let known = readingOptions { options in options.flatMap { $0.tags(named: tag) } }.unique { $0 }
        let exclusion: JSON = known.isEmpty ? .missing : ["enum": JSON(known)]
        return [schema(of: objects, taggedBy: tag, restriction: ("not", exclusion))]
    }

    /// One for objects that have no member of any other. It keeps out those that have what another requires.
    func schema(forUnrelated objects: [JSON]) -> JSON {
        let required = readingOptions { options in options.flatMap(\.leaves).flatMap(\.requiredNames) }
        let foreign = required.unique { $0 }.filter { name in !objects.contains { $0[name].exists } }
        let claims: [JSON] = foreign.map { ["required": [JSON($0)]] }
        let exclusion: JSON = claims.isEmpty ? .missing : ["anyOf": JSON(claims)]
        return JSON(members: shape.distinctSchema(of: objects).members + [("not", exclusion)])
    }

    private func schema(of objects: [JSON], taggedBy tag: String, restriction: (key: String, value: JSON)) -> JSON {
        let others = objects.flatMap(\.members).filter { $0.key != tag }
        let own = JSON(members: shape.schema(of: objects.map { $0[tag] }).members + [restriction])
        let described = shape.isDictionary(others) ? [] : Array(shape.properties(of: others).members)
        return ["type": "object", "required": [JSON(tag)], "properties": JSON(members: [(tag, own)] + described)]
    }

    private func readingOptions<Value>(_ read: ([SchemaRule]) -> Value) -> Value {
        let rules = SchemaRules()
        return withExtendedLifetime(rules) { read(union[keyword].elements.map(rules.rule)) }
    }
}
