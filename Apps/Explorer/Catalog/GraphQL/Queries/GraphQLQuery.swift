/// A query or a mutation, read against its schema. Whether Libretto wrote it or the user did, all that follows goes by this.
public struct GraphQLQuery: Sendable {
    /// One key of the reply, with the fragments that ask for it merged.
    public struct Member: Sendable {
        /// Its alias, or else its name.
        public let key: String
        /// Whether a fragment or a directive may leave it out.
        public let isConditional: Bool
        /// The keys of its objects.
        public let members: [Member]
        /// `nil` if the schema lacks it.
        let field: GraphQLField?
        /// `nil` if fragments give it different types.
        let typeName: String?
        let arguments: GraphQLValue

        /// `nil` if the schema lacks the field.
        public var type: GraphQLTypeReference? { field?.type }
    }

    /// What is sent.
    public let text: String
    /// Whether it reads or writes.
    public let kind: GraphQLOperation.Kind
    /// Those that it declares.
    public let variables: [GraphQLInput]
    /// The keys of `data`.
    public let members: [Member]
    /// The operation whose form it belongs to.
    public let operation: GraphQLOperation
    /// Whether the user wrote it, so that it may be about anything.
    public let isTyped: Bool
    /// What it leaves out, a sentence each.
    let notes: [String]
    /// The lists inside a row of which one page comes, with no flag that tells whether there is more.
    public let unflaggedLists: [String]

    /// The query for an operation: `typed`, or else the one that Libretto writes.
    /// - Parameters:
    ///   - selection: Paths between commas, or nothing for the usual fields.
    ///   - given: The names of the arguments that have values, as in `first` or `input.name`.
    ///   - declaresAll: Whether every other argument gets a variable too.
    /// - Throws: `CallProblems`.
    public init(
        _ operation: GraphQLOperation, typed: String? = nil, selection: String = "", given: [String] = [],
        declaresAll: Bool = false
    ) throws {
        if let typed {
            text = typed
            notes = []
            unflaggedLists = []
        } else {
            let names = Set(given.map { String($0.prefix { $0 != "." && $0 != "[" }) })
            // A connection that is read from its end needs other fields of `pageInfo`.
            let backwards = operation.listing?.style == .connection ? ["last", "before"] : []
            let all = declaresAll ? operation.arguments.map(\.variable) : []
            let others = all.filter { !$0.isDeprecated && !backwards.contains($0.name) }
            let writer = try QueryWriter(
                operation, selecting: selection, given: names, optional: Set(others.map(\.name)))
            text = writer.text
            notes = writer.notes
            unflaggedLists = writer.unflaggedLists
        }
        do {
            let document = try GraphQLDocument(text)
            var resolver = Resolver(document: document, schema: operation.schema)
            let root = operation.schema.root(of: document.kind).name
            members = try resolver.members(of: [.init(selections: document.selections, type: root)], depth: 0)
            kind = document.kind
            variables = document.variables
        } catch let error as GraphQLSyntaxError {
            throw CallProblems("The query cannot be read. \(error)", at: .graphQLQuery)
        }
        self.operation = operation
        isTyped = typed != nil
    }

    /// What can be given for it.
    public var fields: [Field] {
        (isTyped ? operation.parameters(for: variables) : operation.parameters).map {
            Field(key: $0.name, parameter: $0)
        }
    }

    /// The members from `data` down to what it is about: as far as each has only one, and is no list.
    var spine: [Member] {
        var spine: [Member] = []
        var level = members
        while isTyped || spine.count < operation.fields.count {
            let own = level.filter { $0.key != GraphQLField.typeName.name }
            guard own.count == 1, spine.isEmpty || !isTyped || !own[0].members.isEmpty else { break }
            spine.append(own[0])
            guard let field = own[0].field, GraphQLListing(field, in: operation.schema) == nil else { break }
            level = own[0].members
        }
        return spine
    }

    /// Where a reply has what it is about, such as `data.part`.
    public var resultPath: JSONPath { JSONPath(components: ["data"] + spine.map(\.key)) }

    /// Whether the values of a type are the names of an enum.
    public func isEnumeration(_ type: GraphQLTypeReference) -> Bool { operation.schema[type].kind == .enumeration }

    /// The strings that a query spells out, each with the name that it is given for. The text need not be valid.
    public static func literals(in text: String) -> [(name: String, value: String)] {
        var found: [(name: String, value: String)] = []
        var (name, latest) = ("", "")
        do {
            var parser = try GraphQLParser(Array(text.utf8))
            while !parser.isAtEnd {
                if parser.token.kind == .name { latest = parser.text }
                if parser.isAt(":") { name = latest }
                let isString = parser.token.kind == .string || parser.token.kind == .blockString
                if isString { found.append((name, try parser.string().text)) } else { try parser.advance() }
            }
        } catch {
            found.append((name, text))
        }
        return found
    }
}

/// Puts fragments in their places. They may spread each other, so the work is bounded.
private struct Resolver {
    struct Scope {
        let selections: [GraphQLDocument.Selection]
        let type: String
        var isConditional: Bool = false
    }

    private struct Occurrence {
        let key: String
        let field: GraphQLField?
        let arguments: GraphQLValue
        let inner: Scope
    }

    let document: GraphQLDocument
    let schema: GraphQLSchema
    private var budget: Int = 10 * SelectionTree.maxFields

    init(document: GraphQLDocument, schema: GraphQLSchema) {
        self.document = document
        self.schema = schema
    }

    mutating func members(of scopes: [Scope], depth: Int) throws -> [GraphQLQuery.Member] {
        var occurrences: [Occurrence] = []
        for scope in scopes { try collect(scope, depth: depth, into: &occurrences) }
        return try occurrences.grouped(by: \.key).map { key, alike in
            var inner = alike.map(\.inner).filter { !$0.selections.isEmpty }
            if inner.count == 1 { inner[0].isConditional = false }
            return GraphQLQuery.Member(
                key: key, isConditional: alike.allSatisfy(\.inner.isConditional),
                members: try members(of: inner, depth: depth + 1), field: alike[0].field,
                typeName: Set(alike.map(\.inner.type)).count == 1 ? alike[0].inner.type : nil,
                arguments: alike[0].arguments)
        }
    }

    private mutating func collect(_ scope: Scope, depth: Int, into occurrences: inout [Occurrence]) throws {
        budget -= scope.selections.count
        guard budget > 0, depth <= GraphQLParser.maxDepth else {
            throw GraphQLSyntaxError(description: "Its fragments spread each other in a circle, or far too often.")
        }
        for selection in scope.selections {
            let isConditional = scope.isConditional || selection.hasDirective
            let fragment: (type: String, selections: [GraphQLDocument.Selection])
            switch selection.kind {
            case .field(let key, let name, let arguments):
                let field = name == GraphQLField.typeName.name ? .typeName : schema[scope.type][name]
                let inner = Scope(
                    selections: selection.children, type: field?.type.name ?? "", isConditional: isConditional)
                occurrences.append(Occurrence(key: key, field: field, arguments: arguments, inner: inner))
                continue
            case .inlineFragment(let type): fragment = (type ?? scope.type, selection.children)
            case .spread(let name):
                guard let defined = document.fragments[name] else {
                    throw GraphQLSyntaxError(description: "It has no fragment \(name.prefix(60)).")
                }
                fragment = defined
            }
            let narrows = fragment.type != scope.type && schema[scope.type].isAbstract
            let inner = Scope(
                selections: fragment.selections, type: fragment.type, isConditional: isConditional || narrows)
            try collect(inner, depth: depth + 1, into: &occurrences)
        }
    }
}
