/// Reads a schema in GraphQL's own language.
struct SDLReader {
    private var parser: GraphQLParser
    private var definitions: [GraphQLType] = []
    private var extensions: [GraphQLType] = []
    /// By `query`, `mutation` and `subscription`.
    private var statedRoots: [String: String] = [:]
    /// Without a definition of the schema, the roots have their usual names.
    private var hasSchemaDefinition: Bool = false
    private var docs: String = ""

    /// Throws `CatalogError`.
    static func schema(from text: Data) throws -> GraphQLSchema {
        do {
            var reader = SDLReader(parser: try GraphQLParser(Array(text)))
            while !reader.parser.isAtEnd { try reader.readDefinition() }
            return try reader.schema()
        } catch let error as GraphQLSyntaxError {
            throw CatalogError(.malformed, "The GraphQL schema cannot be read. \(error)")
        }
    }

    /// Whether the text starts as a schema does, and not as YAML or prose.
    static func opens(_ text: Data) -> Bool {
        do {
            var parser = try GraphQLParser(Array(text.prefix(1 << 20)))
            _ = try parser.string()
            _ = try parser.take("extend")
            let keyword = try parser.name()
            if keyword == "schema" || keyword == "directive" { return parser.isAt("{") || parser.isAt("@") }
            guard GraphQLType.Kind(rawValue: keyword) != nil else { return false }
            _ = try parser.name()
            if ["{", "=", "@", "implements"].contains(where: parser.isAt) { return true }
            _ = try parser.string()
            let keywords = ["schema", "directive", "extend"]
            return GraphQLType.Kind(rawValue: parser.text) != nil || keywords.contains(parser.text)
        } catch {
            return false
        }
    }

    private init(parser: GraphQLParser) { self.parser = parser }

    private mutating func readDefinition() throws {
        let documentation = try parser.string()
        let isExtension = try parser.take("extend")
        if try parser.take("schema") {
            if !isExtension { (hasSchemaDefinition, docs) = (true, documentation.text) }
            return try readRoots()
        }
        if try parser.take("directive") { return try skipDirectiveDefinition() }
        guard let kind = GraphQLType.Kind(rawValue: parser.text) else {
            let isQuery = ["{", "query", "mutation", "subscription", "fragment"].contains(where: parser.isAt)
            throw isQuery ? parser.error("This is a query, and not a schema.") : parser.expected("a type's definition")
        }
        try parser.advance()
        var type = GraphQLType(name: try parser.name(), kind: kind)
        type.documentation = documentation
        if try parser.take("implements") { type.interfaces = try names(between: "&") }
        try parser.directives()
        switch kind {
        case .scalar: break
        case .object, .interface: for field in try parser.list("{", "}", of: Self.field) { type.add(field) }
        case .union: if try parser.take("=") { type.add(members: try names(between: "|")) }
        case .enumeration: type.values = try parser.list("{", "}", of: Self.enumValue)
        case .input: type.inputs = try parser.list("{", "}") { try $0.input() }
        }
        if isExtension { extensions.append(type) } else { definitions.append(type) }
    }

    private mutating func readRoots() throws {
        try parser.directives()
        let roots = try parser.list("{", "}") { parser in
            guard ["query", "mutation", "subscription"].contains(where: parser.isAt) else {
                throw parser.expected("'query', 'mutation' or 'subscription'")
            }
            let kind = try parser.name()
            try parser.expect(":")
            return (kind, try parser.name())
        }
        statedRoots.merge(roots) { $1 }
    }

    private mutating func skipDirectiveDefinition() throws {
        try parser.expect("@")
        _ = try parser.name()
        _ = try parser.list("(", ")") { try $0.input() }
        _ = try parser.take("repeatable")
        try parser.expect("on")
        _ = try names(between: "|")
    }

    /// The separator may also stand before the first.
    private mutating func names(between separator: String) throws -> [String] {
        _ = try parser.take(separator)
        var names = [try parser.name()]
        while try parser.take(separator) { names.append(try parser.name()) }
        return names
    }

    private static func field(_ parser: inout GraphQLParser) throws -> GraphQLField {
        let docs = try parser.string()
        let name = try parser.name()
        let arguments = try parser.list("(", ")") { try $0.input() }
        try parser.expect(":")
        var field = GraphQLField(name: name, type: try parser.type(), arguments: arguments, documentation: docs)
        if let deprecation = try parser.directives().first(where: { $0.name == "deprecated" }) {
            field.deprecationReason = deprecation.arguments.json()["reason"].string ?? ""
        }
        return field
    }

    private static func enumValue(_ parser: inout GraphQLParser) throws -> String {
        _ = try parser.string()
        let name = try parser.name()
        try parser.directives()
        return name
    }

    private func schema() throws -> GraphQLSchema {
        var types = definitions
        var positions = Dictionary(zip(types.map(\.name), 0...)) { first, _ in first }
        for more in extensions {
            // A part of a federated schema extends types that another part defines.
            let position = positions[more.name] ?? types.count
            if position == types.count { types.append(GraphQLType(name: more.name, kind: more.kind)) }
            positions[more.name] = position
            guard types[position].kind == more.kind else {
                throw CatalogError(.malformed, "The schema extends \(more.name) as another kind than it is.")
            }
            for field in more.fields { types[position].add(field) }
            types[position].inputs += more.inputs
            types[position].values += more.values
            types[position].interfaces += more.interfaces
            types[position].add(members: more.members)
        }
        func root(_ kind: String, usually name: String) -> String? {
            statedRoots[kind] ?? (hasSchemaDefinition || positions[name] == nil ? nil : name)
        }
        let roots: [GraphQLOperation.Kind: String?] = [
            .query: root("query", usually: "Query"), .mutation: root("mutation", usually: "Mutation"),
            .subscription: root("subscription", usually: "Subscription"),
        ]
        return try GraphQLSchema(types: types, roots: roots.compactMapValues { $0 }, docs: docs)
    }
}
