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

    /// What no two rows share, by its name. Two may well have one `name`, `title` or `number`.
    private static let uniqueWords: Set<String> = ["slug", "uuid", "rowid", "login", "username", "handle", "sku"]
    /// Before `Id`, these make another id of the same row, and not that of something around it.
    private static let aliasWords: Set<String> = ["external", "legacy", "database", "global", "node", "row"]
    /// These choose rows of one list, and mean nothing to another field.
    private static let listWords: Set<String> = ["where", "filter", "search", "after", "before", "first", "last"]

    private let object: JSON
    private let type: GraphQLType
    private let call: GraphQLCall
    private let schema: GraphQLSchema
    private let path: [String]
    /// The fields from `data` down to the object.
    private let trail: [GraphQLQuery.Member]

    /// `nil` unless `value` is an object of the reply to `call`. The whole reply stands for what it is about.
    public init?(from value: JSON, answering call: GraphQLCall) {
        let resultPath = call.query.resultPath.components
        let place = value.path.components
        let isWhole = place.count < 2
        path = isWhole ? resultPath : place
        object = isWhole ? value[path: JSONPath(components: Array(resultPath.dropFirst(place.count)))] : value
        schema = call.query.operation.schema
        self.call = call
        var trail: [GraphQLQuery.Member] = []
        for key in path.dropFirst() where Int(key) == nil {
            guard let found = (trail.last?.members ?? call.query.members).first(where: { $0.key == key }) else {
                return nil
            }
            trail.append(found)
        }
        self.trail = trail
        guard object.kind == .object, let name = object["__typename"].string ?? trail.last?.typeName,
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
        return "The schema has no field that is sure to find this \(type.name) again."
    }

    private var id: String? { text(of: "id") }

    /// An alias could give another field's value this key, but only in a query that was typed so.
    private func text(of name: String) -> String? {
        type[name] == nil || object[name].scalarText == nil ? nil : object[name].argumentText
    }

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
            let all = field.name.asciiWords()
            let words = all.drop(while: ["get", "find", "fetch"].contains).prefix { $0 != "by" }
            let nouns = [words.joined(), words.dropLast(words.last == "row" ? 1 : 0).joined()]
            guard !Self.nouns(of: field.type.name).isDisjoint(with: nouns) else { return nil }
            let unique =
                field.arguments.filter { isID($0.name) }
                + field.arguments.filter { Self.uniqueWords.contains($0.name.bareWord) }
            var keys = field.arguments.filter { $0.isRequired || isScope($0.name) || isQualifier($0.name) }
            let takesPrimaryKey = all.suffix(2) == ["by", "pk"] && !keys.isEmpty
            if !takesPrimaryKey, !unique.contains(where: \.isRequired) {
                guard let key = unique.first(where: { value(for: $0) != nil }) else { return nil }
                keys.append(key)
            }
            let values = keys.compactMap { key in value(for: key).map { (name: key.name, text: $0) } }
            guard values.count == keys.count, let carried = carried(to: field) else { return nil }
            return (root(field), (values + carried).unique(by: \.name))
        }
        return ways.first { $0.values.contains { isID($0.name) } } ?? ways.first
    }

    /// What the fields above the object were given for that name. The `id` of an `order` counts as `orderId`.
    private func given(_ name: String) -> JSON? {
        // What lies above another object of its type is about that one.
        let above = trail.suffix(1) + trail.dropLast().reversed().prefix { $0.typeName != type.name }
        return above.lazy.compactMap { member -> JSON? in
            let arguments = member.arguments.json(with: call.values)
            let isItsID = Self.nouns(of: member.typeName ?? "").contains { [$0, $0 + "id"].contains(name.bareWord) }
            let inner = arguments.members.lazy.map { $0.value[name] }.first { $0.scalarText != nil }
            return arguments[name].present ?? inner ?? (isItsID ? arguments["id"].present : nil)
        }.first
    }

    /// The arguments, such as a tenant or a locale, that `field` shares with the call that brought the object.
    /// It is `nil` if one may be a secret, which would lose its mark.
    private func carried(to field: GraphQLField) -> [(name: String, text: String)]? {
        let values = field.arguments.compactMap { argument -> (name: String, text: String)? in
            let name = argument.name
            guard type[name] == nil, !isID(name), !Self.listWords.contains(name.bareWord) else { return nil }
            return given(name).map { (name, $0.argumentText) }
        }
        return values.isEmpty || !call.body.hasSecrets ? values : nil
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
        let values = call.values.members.map { (name: $0.key, text: $0.value.argumentText) }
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

    /// Whether it is the id of something else, such as `orderId`, within which alone the object's may be unique.
    private func isScope(_ name: String) -> Bool {
        let words = name.asciiWords()
        return words.count > 1 && words.last == "id" && !isOwnID(name) && !Self.aliasWords.contains(words[0])
    }

    /// Whether it is a field of the object that is no key by itself, such as its `version`, and may tell two apart.
    private func isQualifier(_ name: String) -> Bool {
        type[name] != nil && !isID(name) && !Self.uniqueWords.union(["name", "email"]).contains(name.bareWord)
            && !name.bareWord.hasSuffix("id")
    }

    /// A related object stands for its name, as the `owner` of a repository does, and for its id in `ownerId`.
    private func value(for argument: GraphQLInput) -> String? {
        guard !argument.type.isList, schema[argument.type].kind != .input else { return nil }
        let name = argument.name
        if isID(name) { return text(of: name) ?? id }
        guard type[name] == nil else {
            if argument.type.name == "ID" { return text(of: name) ?? object[name]["id"].scalarText }
            return text(of: name) ?? DefaultSelection.labels.lazy.compactMap { object[name][$0].string }.first
        }
        let related = type.fields.first { $0.name.bareWord + "id" == name.bareWord }
        if let related { return object[related.name]["id"].scalarText }
        return Self.uniqueWords.contains(name.bareWord) || call.body.hasSecrets ? nil : given(name)?.argumentText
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
                let scopes = (carried(to: field) ?? []).filter { isScope($0.name) }
                return Link(endpoint: root(field, kind).endpoint, values: [(name, id)] + scopes, relation: .mention)
            }
        }
    }
}
