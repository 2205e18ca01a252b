import LibrettoPlumbing

/// Writes a `GraphQLRoute`, with a model for each object that its query selects.
struct GraphQLRoutePrinter {
    private static let scalars: [String: String] = [
        "String": "String", "ID": "String", "Int": "Int", "Float": "Double", "Boolean": "Bool",
    ]

    private let name: String
    private let query: GraphQLQuery
    private var scope: Scope
    private var models: [[String]] = []
    /// What each member of the reply holds, without its lists, by its keys from `data` down.
    private var typeNames: [[String]: String] = [:]

    init(_ query: GraphQLQuery, name: String) {
        self.name = name
        self.query = query
        scope = Scope.innerTypes(besides: [name, "Variables", "DeclaredVariables"])
        addModel("Output", members: query.members, at: [])
    }

    var declaration: [String] {
        let docs = query.isTyped ? [] : query.operation.summary.comment()
        let lines = query.text.replacingScalars("\r\n", with: "\n").pieces(between: "\n").map(\.escapedForLiteral)
        let text = ["let query = \"\"\""] + (lines + ["\"\"\""]).indented
        let start = query.variables.contains(where: needsValue) ? "" : " = Variables()"
        let stored = text + (query.variables.isEmpty ? [] : ["var variables: Variables" + start])
        return docs
            + .block("nonisolated struct \(name): GraphQLRoute", [stored, paging, variables] + models.reversed())
    }

    /// How to call it, where that needs no value.
    var usage: String {
        let arguments = query.variables.contains(where: needsValue) ? "variables: .init(…)" : ""
        guard !paging.isEmpty else { return "let output = try await client.send(\(name)(\(arguments)))" }
        return "for try await row in client.items(\(name)(\(arguments)).paginated) { print(row) }"
    }

    private func suppliedValue(of variable: GraphQLInput) -> Int? {
        query.isTyped ? nil : query.operation.suppliedValue(of: variable.name)
    }

    private func needsValue(_ variable: GraphQLInput) -> Bool {
        variable.isRequired && suppliedValue(of: variable) == nil
    }

    /// An input object or a custom scalar is `JSON`, and an enum is its name, so that a new value breaks nothing.
    private func leafName(of type: GraphQLTypeReference) -> String {
        Self.scalars[type.name] ?? (query.isEnumeration(type) ? "String" : "JSON")
    }

    private static func spelling(of type: GraphQLTypeReference, around name: String) -> String {
        let plain = type.element.map { "[\(spelling(of: $0, around: name))]" } ?? name
        return type.nullable == type ? plain + "?" : plain
    }

    private static func record(_ head: String, _ members: [(key: String, type: String)], keyword: String) -> [String] {
        var scope = Scope.members()
        let named = members.map { (name: scope.claim($0.key.memberName), key: $0.key, type: $0.type) }
        let properties = named.map { "\(keyword) \($0.name.escapedName): \($0.type)" }
        let cases = named.map { "case \($0.name.escapedName)" + ($0.name == $0.key ? "" : " = \($0.key.literal)") }
        let keys =
            named.allSatisfy { $0.name == $0.key } ? [] : [String].block("enum CodingKeys: String, CodingKey", [cases])
        return .block("nonisolated struct " + head, [properties, keys])
    }

    private var variables: [String] {
        guard !query.variables.isEmpty else { return [] }
        let members = query.variables.map { variable in
            let type = variable.isRequired ? variable.type : variable.type.nullable
            let start = suppliedValue(of: variable).map { " = \($0)" } ?? ""
            return (key: variable.name, type: Self.spelling(of: type, around: leafName(of: type)) + start)
        }
        return Self.record("Variables: Encodable, Sendable", members, keyword: "var")
    }

    private mutating func addModel(_ model: String, members: [GraphQLQuery.Member], at path: [String]) {
        let properties = members.map { member in
            guard let type = member.type else { return (key: member.key, type: "JSON?") }
            var inner = leafName(of: type)
            if !member.members.isEmpty {
                inner = scope.claim(type.name.typeName)
                addModel(inner, members: member.members, at: path + [member.key])
            }
            typeNames[path + [member.key]] = inner
            return (
                key: member.key, type: Self.spelling(of: member.isConditional ? type.nullable : type, around: inner)
            )
        }
        models.append(Self.record(model + ": Decodable, Sendable", properties, keyword: "let"))
    }

    private var paging: [String] {
        guard let list = GraphQLList(query), let row = typeNames[list.rows.components.dropFirst().filter { $0 != "*" }]
        else { return [] }
        let parameter = { (variable: JSONPath) in ".body(\(variable.description.literal))" }
        let style: String
        switch list.paging {
        case .whole: return []
        case .cursor(let cursor, let variable, let isBackwards):
            let forwards = ".cursor(at: \(cursor.description.literal), parameter: \(parameter(variable)))"
            style = isBackwards ? "StandardPaging\(forwards).backwards" : forwards
        case .offset(let variable): style = ".offset(parameter: \(parameter(variable)), overlaps: \(list.hasIDs))"
        case .detected(let variables):
            style = ".automatic(parameters: [\(variables.map(parameter).joined(separator: ", "))])"
        }
        let arguments = [["route: self"], ["collectionKeyPath: " + list.rows.description.literal], ["style: " + style]]
        return ["/// The rows of every page, for `client.items`."]
            + .computed("var paginated: PaginationRequest<\(row)>", .list("PaginationRequest(", arguments, ")"))
    }
}
