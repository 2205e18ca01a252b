/// The query that asks a server for its schema, and the reading of the reply.
public enum GraphQLIntrospection {
    /// It asks only for what every edition of the specification has, since a server refuses all of it for one unknown field.
    public static let query: String = """
        query IntrospectionQuery { __schema { queryType { name } mutationType { name } subscriptionType { name } \
        types { kind name description interfaces { name } possibleTypes { name } inputFields { ...Input } \
        enumValues(includeDeprecated: true) { name } fields(includeDeprecated: true) { name description \
        isDeprecated deprecationReason args { ...Input } type { ...Type } } } } } \
        fragment Input on __InputValue { name description defaultValue type { ...Type } } \
        fragment Type on __Type { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name \
        ofType { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name } } } } } } } } } }
        """

    private static let kinds: [String: GraphQLType.Kind] = [
        "SCALAR": .scalar, "OBJECT": .object, "INTERFACE": .interface, "UNION": .union, "ENUM": .enumeration,
        "INPUT_OBJECT": .input,
    ]

    /// Whether it is such a reply. Tools save it with or without `data` around it.
    public static func holdsSchema(_ json: JSON) -> Bool { root(of: json).kind == .object }

    /// Throws `CatalogError`.
    static func schema(from json: JSON) throws -> GraphQLSchema {
        let root = root(of: json)
        if let message = json["errors"][0]["message"].string {
            throw CatalogError(.malformed, "The introspection is not whole. The server said: \(message.prefix(300))")
        }
        let roots: [GraphQLOperation.Kind: JSON] = [
            .query: root["queryType"], .mutation: root["mutationType"], .subscription: root["subscriptionType"],
        ]
        return try GraphQLSchema(
            types: list(root["types"]).map(type), roots: roots.compactMapValues(\.present).mapValues(name),
            docs: root["description"].string ?? "")
    }

    private static func root(of json: JSON) -> JSON { json["data"]["__schema"].present ?? json["__schema"] }

    private static func damage(at json: JSON, _ problem: String) -> CatalogError {
        CatalogError(.malformed, "The introspection is damaged: \(json.path) \(problem).")
    }

    private static func list(_ json: JSON) throws -> JSON.Elements {
        guard json.kind == .array else { throw damage(at: json, "is not a list") }
        return json.elements
    }

    /// Names are written into queries, so nothing else may pass for one.
    private static func name(of json: JSON) throws -> String {
        guard let name = json["name"].string, GraphQLLexer.isName(name) else {
            throw damage(at: json["name"], "is not a GraphQL name")
        }
        return name
    }

    private static func type(_ json: JSON) throws -> GraphQLType {
        guard let kind = kinds[json["kind"].string ?? ""] else { throw damage(at: json["kind"], "is no kind of type") }
        var type = GraphQLType(name: try name(of: json), kind: kind)
        type.documentation = .introspected(json["description"])
        switch kind {
        case .scalar: break
        case .object, .interface:
            for entry in try list(json["fields"]) { type.add(try field(entry)) }
            type.interfaces = try json["interfaces"].elements.map(name)
        case .union: type.add(members: try list(json["possibleTypes"]).map(name))
        case .enumeration: type.values = try list(json["enumValues"]).map(name)
        case .input: type.inputs = try list(json["inputFields"]).map(input)
        }
        return type
    }

    private static func field(_ json: JSON) throws -> GraphQLField {
        GraphQLField(
            name: try name(of: json), type: try reference(json["type"]), arguments: try list(json["args"]).map(input),
            documentation: .introspected(json["description"]),
            deprecationReason: json["isDeprecated"].isTrue ? json["deprecationReason"].string ?? "" : nil)
    }

    private static func input(_ json: JSON) throws -> GraphQLInput {
        var input = GraphQLInput(
            name: try name(of: json), type: try reference(json["type"]),
            documentation: .introspected(json["description"]), isDeprecated: json["isDeprecated"].isTrue)
        if let text = json["defaultValue"].scalarText {
            // A default is only shown, so one that a server misspells does no harm.
            var parser = try? GraphQLParser(Array(text.utf8))
            input.defaultValue = (try? parser?.value()) ?? .plain(JSON(text))
        }
        return input
    }

    private static func reference(_ json: JSON, depth: Int = 0) throws -> GraphQLTypeReference {
        guard depth <= GraphQLParser.maxDepth else {
            throw CatalogError(.limit, "A type nests deeper than the limit of \(GraphQLParser.maxDepth) levels.")
        }
        switch json["kind"].string {
        case "LIST": return .list(try reference(json["ofType"], depth: depth + 1))
        case "NON_NULL": return .required(try reference(json["ofType"], depth: depth + 1).nullable)
        default: return .named(try name(of: json))
        }
    }
}
