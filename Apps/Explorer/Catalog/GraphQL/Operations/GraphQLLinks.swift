import LibrettoPlumbing

/// Finds the calls that an object of a GraphQL reply leads to.
public struct GraphQLLinks {
    /// A call, with the arguments that the object gives it.
    public struct Link {
        /// How it stands to the object.
        public enum Relation: Sendable {
            /// The object again, with all of its usual fields.
            case itself
            /// One of its fields.
            case field
            /// A root field that takes its id.
            case mention
        }

        /// What is called.
        public let endpoint: Endpoint
        /// By the names of its parameters.
        public let values: [(name: String, text: String)]
        /// How it stands to the object.
        public let relation: Relation
    }

    /// An operation whose result is the object, and the values that make it so.
    private typealias WayBack = (operation: GraphQLOperation, values: [(name: String, text: String)])

    private let object: JSON
    private let type: GraphQLType
    private let call: GraphQLCall
    private let schema: GraphQLSchema
    private let path: [String]

    /// `nil` unless `value` is an object of the reply to `call`. The whole reply stands for what it is about.
    public init?(from value: JSON, answering call: GraphQLCall) {
        let resultPath = call.query.resultPath.components
        let place = value.path.components
        let isWhole = place.count < 2
        path = isWhole ? resultPath : place
        object = isWhole ? value[path: JSONPath(components: Array(resultPath.dropFirst(place.count)))] : value
        schema = call.query.operation.schema
        self.call = call
        var (level, found): ([GraphQLQuery.Member], GraphQLQuery.Member?) = (call.query.members, nil)
        for key in path.dropFirst() where Int(key) == nil {
            found = level.first { $0.key == key }
            level = found?.members ?? []
        }
        guard object.kind == .object, let name = object["__typename"].string ?? found?.typeName,
            schema[name].isComposite
        else { return nil }
        type = schema[name]
    }

    /// The fields of the object first, if there is a way back to it.
    public var links: [Link] {
        guard let (operation, values) = wayBack else { return mentions }
        let own = type.fields.filter { !$0.isDeprecated && schema[$0.type].isComposite }.map { field in
            let longer = operation.appending(.field(field))
            return Link(endpoint: longer.endpoint, values: rename(values, of: operation, for: longer), relation: .field)
        }
        return own + [Link(endpoint: operation.endpoint, values: values, relation: .itself)] + mentions
    }

    /// Why there are no links.
    public var lack: String {
        if type["id"] != nil, id == nil { return "This has no id to go on from. Select it with F in the form." }
        return "The schema has no field that finds one \(type.name) again."
    }

    private var id: String? { text(of: "id") }

    /// An alias could give another field's value this key, but only in a query that was typed so.
    private func text(of name: String) -> String? { type[name] == nil ? nil : object[name].scalarText }

    private func root(_ field: GraphQLField, _ kind: GraphQLOperation.Kind = .query) -> GraphQLOperation {
        GraphQLOperation(schema: schema, kind: kind, steps: [.field(field)], servers: call.query.operation.servers)
    }

    /// A variable gives way to an argument of the same name further down.
    private func rename(_ values: [(name: String, text: String)], of old: GraphQLOperation, for new: GraphQLOperation)
        -> [(name: String, text: String)]
    {
        let names = Dictionary(zip(old.arguments, new.arguments).map { ($0.variable.name, $1.variable.name) }) { $1 }
        return values.map { (names[$0.name] ?? $0.name, $0.text) }
    }

    private var wayBack: WayBack? {
        guard let (operation, values) = byNode ?? byLookup ?? bySameCall else { return nil }
        return (operation.resultType.name == type.name ? operation : operation.appending(.member(type.name)), values)
    }

    private func mayBeObject(_ field: GraphQLField) -> Bool {
        !field.type.isList && (field.type.name == type.name || schema[field.type].has(member: type.name))
    }

    /// Relay's `node(id:)`, whose ids are unique over all types.
    private var byNode: WayBack? {
        guard let field = schema.root(of: .query)["node"], mayBeObject(field), let id,
            field.arguments.filter({ $0.isRequired || $0.name == "id" }).map(\.name) == ["id"]
        else { return nil }
        return (root(field), [("id", id)])
    }

    /// A root field that is named after the type, such as `part(id:)` or `getPartBySlug(slug:)`. One such as
    /// `parentOf(id:)` has the same types, and gives another object.
    private var byLookup: WayBack? {
        let ways = schema.root(of: .query).fields.lazy.filter { mayBeObject($0) && !$0.isDeprecated }.compactMap {
            field -> WayBack? in
            let words = field.name.asciiWords().drop(while: ["get", "find", "fetch"].contains).prefix { $0 != "by" }
            guard Self.nouns(of: field.type.name).contains(words.joined()) else { return nil }
            let required = field.arguments.filter(\.isRequired)
            let optional = field.arguments.filter { isID($0.name) } + field.arguments.filter { $0.name == "slug" }
            let keys = required.isEmpty ? Array(optional.filter { value(for: $0) != nil }.prefix(1)) : required
            let values = keys.compactMap { key in value(for: key).map { (name: key.name, text: $0) } }
            return !keys.isEmpty && values.count == keys.count ? (root(field), values) : nil
        }
        return ways.first { $0.values.allSatisfy { isID($0.name) } } ?? ways.first
    }

    /// The query that brought the object leads to it again, unless a list lies on the way.
    /// Its values are copied, so none may be a secret, which would lose its mark.
    private var bySameCall: WayBack? {
        let query = call.query
        let start = query.resultPath.components
        guard !query.isTyped, query.kind == .query, !call.body.hasSecrets, path.starts(with: start) else { return nil }
        let steps = path.dropFirst(start.count)
        guard let operation = try? steps.reduce(query.operation, { try $0.appending($1) }), operation.listing == nil
        else { return nil }
        let values = call.values.members.map { (name: $0.key, text: $0.value.typedText) }
        return (operation, rename(values, of: query.operation, for: operation))
    }

    /// What a type is called in the names of fields. Some frameworks add a word to it, as in `PartType`.
    private static func nouns(of typeName: String) -> Set<String> {
        let words = typeName.asciiWords()
        let hasSuffix = words.count > 1 && ["type", "node", "object"].contains(words[words.count - 1])
        return [words.joined(), words.dropLast(hasSuffix ? 1 : 0).joined()]
    }

    private func isOwnID(_ name: String) -> Bool { Self.nouns(of: type.name).contains { name.bareWord == $0 + "id" } }
    private func isID(_ name: String) -> Bool { name == "id" || isOwnID(name) }

    /// A related object stands for its name, as the `owner` of a repository does.
    private func value(for argument: GraphQLInput) -> String? {
        guard !argument.type.isList, schema[argument.type].kind != .input else { return nil }
        let label = DefaultSelection.labels.lazy.compactMap { object[argument.name][$0].string }.first
        return text(of: argument.name) ?? (isID(argument.name) ? id : label)
    }

    /// The root fields with an argument such as `partId`, and the mutations such as `updatePart(id:)`.
    private var mentions: [Link] {
        guard let id else { return [] }
        let nouns = Self.nouns(of: type.name)
        return [GraphQLOperation.Kind.query, .mutation].flatMap { kind in
            schema.root(of: kind).fields.filter { !$0.isDeprecated }.compactMap { field -> Link? in
                guard kind == .mutation || !mayBeObject(field) else { return nil }
                let isAboutType = kind == .mutation && nouns.contains(field.name.asciiWords().dropFirst().joined())
                let isCreation = ["create", "add", "insert"].contains(field.name.asciiWords().first)
                let fits = { (input: GraphQLInput) in
                    !input.type.isList && (isOwnID(input.name) || (input.name == "id" && isAboutType && !isCreation))
                }
                let inner = field.arguments.lazy.filter { !$0.type.isList && schema[$0.type].inputs.count < 100 }
                    .compactMap { outer in schema[outer.type].inputs.first(where: fits).map { (outer, $0) } }
                    .first { schema[$1.type].kind == .scalar }.map { $0.name + "." + $1.name }
                guard let name = field.arguments.first(where: fits)?.name ?? inner else { return nil }
                return Link(endpoint: root(field, kind).endpoint, values: [(name, id)], relation: .mention)
            }
        }
    }
}
