/// The syntax of one operation with its fragments. It knows no schema.
struct GraphQLDocument {
    struct Selection {
        enum Kind {
            case field(key: String, name: String, arguments: GraphQLValue)
            case inlineFragment(type: String?)
            case spread(fragment: String)
        }

        let kind: Kind
        /// Whether a directive, such as `@skip`, may leave it out.
        let hasDirective: Bool
        let children: [Selection]
    }

    private(set) var kind: GraphQLOperation.Kind = .query
    private(set) var variables: [GraphQLInput] = []
    private(set) var selections: [Selection] = []
    private(set) var fragments: [String: (type: String, selections: [Selection])] = [:]

    /// Throws `GraphQLSyntaxError`.
    init(_ text: String) throws {
        var parser = try GraphQLParser(Array(text.utf8))
        while !parser.isAtEnd {
            _ = try parser.string()
            if try parser.take("fragment") { try readFragment(&parser) } else { try readOperation(&parser) }
        }
        if selections.isEmpty { throw parser.expected("a query or a mutation") }
    }

    private mutating func readOperation(_ parser: inout GraphQLParser) throws {
        let stated = GraphQLOperation.Kind(rawValue: parser.text)
        guard stated != nil || parser.isAt("{") else {
            throw parser.expected("'query', 'mutation', 'subscription' or '{'")
        }
        guard selections.isEmpty else { throw parser.error("This is a second operation. Keep the one to send.") }
        if let stated {
            kind = stated
            try parser.advance()
            if parser.token.kind == .name { try parser.advance() }
            variables = try parser.list("(", ")") { try $0.input(mark: "$") }.unique(by: \.name)
            try parser.directives()
        }
        selections = try Self.selections(&parser, depth: 0)
    }

    private mutating func readFragment(_ parser: inout GraphQLParser) throws {
        let name = try parser.name()
        try parser.expect("on")
        let type = try parser.name()
        try parser.directives()
        fragments[name] = (type, try Self.selections(&parser, depth: 0))
    }

    private static func selections(_ parser: inout GraphQLParser, depth: Int) throws -> [Selection] {
        try parser.check(depth: depth)
        guard parser.isAt("{") else { throw parser.expected("'{'") }
        let empty = parser
        let found = try parser.list("{", "}") { try selection(&$0, depth: depth + 1) }
        guard !found.isEmpty else { throw empty.error("These braces select no field.") }
        return found
    }

    private static func selection(_ parser: inout GraphQLParser, depth: Int) throws -> Selection {
        let kind: Selection.Kind
        var needsChildren = false
        if try !parser.take("...") {
            let key = try parser.name()
            kind = .field(key: key, name: try parser.take(":") ? parser.name() : key, arguments: try parser.arguments())
        } else if parser.token.kind == .name, !parser.isAt("on") {
            let name = try parser.name()
            return Selection(
                kind: .spread(fragment: name), hasDirective: try !parser.directives().isEmpty, children: [])
        } else {
            kind = .inlineFragment(type: try parser.take("on") ? parser.name() : nil)
            needsChildren = true
        }
        let hasDirective = try !parser.directives().isEmpty
        let children = try needsChildren || parser.isAt("{") ? selections(&parser, depth: depth) : []
        return Selection(kind: kind, hasDirective: hasDirective, children: children)
    }
}
