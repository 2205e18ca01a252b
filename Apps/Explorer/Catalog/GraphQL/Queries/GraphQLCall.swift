import LibrettoPlumbing

/// A query with the values of its variables, once those have been checked.
public struct GraphQLCall: Sendable {
    /// What is asked.
    public let query: GraphQLQuery
    /// Set if it is about one list.
    public let list: GraphQLList?
    /// The argument in which Libretto chose the size of a page, so that the user may not know of there being pages.
    public let suppliedSize: String?
    let values: JSON
    let body: SpannedText

    /// Throws `CallProblems`.
    init(_ query: GraphQLQuery, edits: [FieldValues.BodyEdit], isForced: Bool) throws {
        var values: JSON = [:]
        // A member replaces what the JSON of its whole object says.
        for edit in edits.sorted(by: { $0.path.steps.count < $1.path.steps.count }) {
            guard let next = try? values.setting(edit.path, to: edit.value) else {
                throw CallProblems(problems: [.init(edit.field, "cannot be set, since what holds it is no object")])
            }
            values = next
        }
        var suppliedSize: String?
        for (names, value) in query.isTyped ? [] : query.operation.suppliedValues(given: Set(values.keys)) {
            let path = JSONPath(components: names)
            guard !values[path: path].exists, let next = try? values.setting(path, to: value) else { continue }
            values = next
            if value != 0 { suppliedSize = names.joined(separator: ".") }
        }
        // An input object may be required though none of its members is. An empty filter on a write could match all.
        for variable in query.variables where variable.isRequired && !values[variable.name].exists {
            let isObject = query.operation.schema[variable.type].kind == .input && !variable.type.isList
            guard isObject, query.kind == .query else { continue }
            values = try values.setting(JSONPath(components: [variable.name]), to: [:])
        }
        let problems = GraphQLValueCheck(values, against: query.variables, in: query.operation.schema).problems
        guard problems.isEmpty || isForced else { throw CallProblems(problems: problems) }

        let json: JSON = ["query": JSON(query.text), "variables": values.count > 0 ? values : .missing]
        let secrets = edits.flatMap(\.secretLeaves).map { $0.moved(below: ["variables"]) }
        body = SpannedText(data: json.encoded()).keepingSecrets(of: secrets)
        list = GraphQLList(query, values: values)
        self.query = query
        self.values = values
        self.suppliedSize = suppliedSize
    }
}

extension FieldKey {
    /// The fields of a GraphQL operation, as `--select` takes them.
    public static let selection: FieldKey = .parameter(.graphQL, "select")
    /// A query that is sent in the place of the one that Libretto writes.
    public static let graphQLQuery: FieldKey = .parameter(.graphQL, "query")
}

extension CallSpec {
    /// The query that it sends, or `nil` if it is not for a GraphQL operation. Throws `CallProblems`.
    /// - Parameter declaresAll: Whether the arguments that have no value get variables too.
    public func graphQLQuery(declaresAll: Bool = false) throws -> GraphQLQuery? {
        guard let operation = endpoint?.graphQL else { return nil }
        let text = { (key: FieldKey) in values.last { $0.key == key }?.text }
        let typed = text(.graphQLQuery).map { Template(typed: $0) }
        if let name = typed?.environmentNames.first {
            let advice = "Declare a variable in the query, and give ${\(name)} as its value."
            throw CallProblems("Nothing is filled into the text of a query. " + advice, at: .graphQLQuery)
        }
        let given = values.compactMap { key, _ -> String? in
            guard key == .argument(key.name) || key == .parameter(.argument, key.name) else { return nil }
            return key.name
        }
        let query = try GraphQLQuery(
            operation, typed: typed?.text, selection: text(.selection) ?? "", given: given, declaresAll: declaresAll)
        // In a variable a secret has a name and a place, by which logs, exports and the history leave it out.
        let literals = query.isTyped && !isForced ? GraphQLQuery.literals(in: query.text) : []
        if let secret = literals.first(where: { SecretName($0.name) == .certain }) {
            let message = "The query spells out '\(secret.name)', which is a secret. Declare a variable for it."
            throw CallProblems(message, at: .graphQLQuery)
        }
        return query
    }
}
