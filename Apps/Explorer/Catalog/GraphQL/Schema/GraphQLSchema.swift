import LibrettoPlumbing

/// The types of a GraphQL API. Every type that they name is among them.
final class GraphQLSchema: Sendable {
    private static let builtInScalars: [String] = ["String", "Int", "Float", "Boolean", "ID"]
    private static let payloadWords: Set<String> = ["payload", "result", "response", "output"]
    private static let outcomeFields: [String] = ["ok", "success", "errors", "userErrors", "clientMutationId"]
    private static let verbs: Set<String> = [
        "delete", "remove", "drop", "destroy", "purge", "wipe", "clear", "reset", "flush", "close", "cancel", "suspend",
        "archive", "revoke", "disable", "restart", "stop", "shutdown", "publish", "unpublish", "ban", "approve",
        "reject",
    ]
    /// A group is named by a noun, and a field that starts with one of these or of `verbs` does something itself.
    private static let mildVerbs: Set<String> = [
        "refresh", "renew", "sign", "login", "logout", "create", "generate", "send", "start", "mark",
    ]

    let docs: String
    /// The names of the types whose fields are the operations.
    let roots: [GraphQLOperation.Kind: String]
    private let types: [String: GraphQLType]
    private let inputFiles: Deferred<DescriptionFiles>

    /// Throws `CatalogError` if the types do not fit together.
    init(types defined: [GraphQLType], roots: [GraphQLOperation.Kind: String], docs: String) throws {
        var types: [String: GraphQLType] = [:]
        for var type in defined {
            type.inputs = type.inputs.unique(by: \.name)
            guard types.updateValue(type, forKey: type.name) == nil else {
                throw CatalogError(.malformed, "The schema defines the type \(type.name) twice.")
            }
        }
        for name in Self.builtInScalars { types[name] = GraphQLType(name: name, kind: .scalar) }
        for type in defined { try Self.check(type, among: types) }
        for type in defined where type.kind == .object {
            for name in type.interfaces { types[name]?.add(members: [type.name]) }
        }
        for (kind, name) in roots where types[name]?.kind != .object {
            throw CatalogError(.malformed, "The schema's \(kind.rawValue) type, \(name), is not defined as an object.")
        }
        guard !roots.isEmpty else {
            throw CatalogError(.malformed, "The schema has no Query type. If it is in several files, join them.")
        }
        self.types = types
        self.roots = roots
        self.docs = docs
        inputFiles = Deferred { [types] in GraphQLInputSchemas(types: types).files }
    }

    /// A name that it lacks, which only a typed query can have, stands for a scalar. The server judges that.
    subscript(name: String) -> GraphQLType { types[name] ?? GraphQLType(name: name, kind: .scalar) }
    subscript(reference: GraphQLTypeReference) -> GraphQLType { self[reference.name] }

    func root(of kind: GraphQLOperation.Kind) -> GraphQLType { self[roots[kind] ?? ""] }

    /// Whether the result of a mutation's field is a set of further mutations, and not what one has done.
    func groupsMutations(_ field: GraphQLField) -> Bool {
        let type = self[field.type]
        guard type.kind == .object, !field.type.isList else { return false }
        let word = type.name.asciiWords().last ?? ""
        if type.name == roots[.mutation] || ["mutations", "ops", "operations", "actions", "commands"].contains(word) {
            return true
        }
        // Some frameworks name the payload of `createPart(…)` `CreatePartMutation`.
        return field.arguments.isEmpty && type["id"] == nil && !Self.isAction(field)
            && (word == "mutation" || type.fields.prefix(100).contains(where: \.needsArgument))
    }

    /// Whether nothing shows the result of a mutation's field to be what it has done, and not such a set.
    func mayGroupMutations(_ field: GraphQLField) -> Bool {
        let type = self[field.type]
        guard type.kind == .object, !field.type.isList,
            !Self.payloadWords.contains(type.name.asciiWords().last ?? ""),
            !root(of: .query).fields.contains(where: { $0.type.name == type.name })
        else { return false }
        let hasOrder = type.fields.contains {
            Self.verbs.contains($0.type.name == "Boolean" ? $0.name.asciiWords().first ?? "" : $0.name)
        }
        let showsOutcome = type["id"] != nil || Self.outcomeFields.contains { type[$0] != nil }
        return hasOrder || (field.arguments.isEmpty && !showsOutcome && !Self.isAction(field))
    }

    private static func isAction(_ field: GraphQLField) -> Bool {
        let first = field.name.asciiWords().first ?? ""
        return verbs.contains(first) || mildVerbs.contains(first)
    }

    /// What a form and `NAME=VALUE` read the input by.
    func valueSchema(of input: GraphQLInput) -> Schema {
        let json = GraphQLInputSchemas(types: types).json(of: input)
        return Schema([Node(json: json, document: "", files: inputFiles.value)])
    }

    private static func check(_ type: GraphQLType, among types: [String: GraphQLType]) throws {
        func require(_ name: String, as role: String, in user: @autoclosure () -> String, _ fits: (GraphQLType) -> Bool)
            throws
        {
            guard let found = types[name] else {
                throw CatalogError(.malformed, "The schema lacks the type \(name), which \(user()) uses. Is it whole?")
            }
            guard fits(found) else { throw CatalogError(.malformed, "\(user()) cannot have \(name) as \(role).") }
        }
        for field in type.fields {
            try require(field.type.name, as: "its result", in: "\(type.name).\(field.name)") { $0.kind != .input }
            for argument in field.arguments {
                try require(argument.type.name, as: "an argument", in: "\(type.name).\(field.name)") { !$0.isComposite }
            }
        }
        for input in type.inputs {
            try require(input.type.name, as: "an input", in: "\(type.name).\(input.name)") { !$0.isComposite }
        }
        for name in type.members { try require(name, as: "a member", in: type.name) { $0.kind == .object } }
        for name in type.interfaces { try require(name, as: "an interface", in: type.name) { $0.kind == .interface } }
    }
}
