import LibrettoPlumbing

/// Spells GraphQL's input types as JSON Schema, so that arguments are read and shown as those of OpenAPI are.
struct GraphQLInputSchemas {
    private static let builtIn: [String: String] = [
        "String": "string", "ID": "string", "Int": "integer", "Float": "number", "Boolean": "boolean",
    ]
    /// A schema does not say how a custom scalar is written. Those that end in such a word are text even as `{}`.
    private static let textWords: Set<String> = [
        "id", "uuid", "oid", "string", "text", "name", "cursor", "date", "time", "datetime", "url", "uri", "email",
        "html", "decimal",
    ]
    /// Those that end in such a word take any JSON. For the rest, `12E3` may be a code, which a number would change.
    private static let jsonWords: Set<String> = [
        "json", "jsonb", "jsonobject", "any", "generic", "object", "map", "array", "list", "value", "boolean", "int",
        "integer", "bigint", "smallint", "uint", "long", "short", "byte", "float", "double", "real", "numeric",
        "timestamp", "port", "latitude", "longitude",
    ]

    let types: [String: GraphQLType]

    /// One file with the enums and input objects, which may refer to each other in circles.
    var files: DescriptionFiles {
        let definitions = types.values.compactMap { type -> (key: String, value: JSON)? in
            switch type.kind {
            case .enumeration: (type.name, ["type": "string", "enum": JSON(type.values.map { JSON($0) })])
            case .input: (type.name, object(type))
            default: nil
            }
        }
        return DescriptionFiles(files: ["": JSON(members: definitions)])
    }

    func json(of input: GraphQLInput) -> JSON {
        JSON(members: keywords(of: input.type) + [("default", input.defaultValue?.json() ?? .missing)])
    }

    private func object(_ type: GraphQLType) -> JSON {
        [
            "type": "object", "properties": JSON(members: type.inputs.map { ($0.name, json(of: $0)) }),
            "required": JSON(type.inputs.filter(\.isRequired).map { JSON($0.name) }),
        ]
    }

    private func keywords(of type: GraphQLTypeReference) -> [(key: String, value: JSON)] {
        let nullable: [(key: String, value: JSON)] = type.isRequired ? [] : [("nullable", true)]
        if let element = type.element {
            return nullable + [("type", "array"), ("items", JSON(members: keywords(of: element)))]
        }
        let name = type.name
        if let plain = Self.builtIn[name] { return nullable + [("type", JSON(plain))] }
        if types[name]?.kind == .enumeration || types[name]?.kind == .input {
            return nullable + [("$ref", JSON("#/" + name))]
        }
        let words = name.filter { !$0.isNumber }.asciiWords().filter { $0 != "scalar" }
        let word = words.last ?? ""
        if Self.textWords.contains(word) { return nullable + [("type", "string"), ("format", JSON(name))] }
        if Self.jsonWords.contains(word) || words == ["number"] { return nullable }
        return nullable + [("anyOf", [["type": "string"], ["type": "object"]])]
    }
}
