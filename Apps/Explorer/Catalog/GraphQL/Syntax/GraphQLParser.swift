/// A value as a query or a schema writes it.
enum GraphQLValue: Sendable {
    case variable(String)
    /// A number, a string, a boolean, `null`, or the name of an enum's value as a string.
    case plain(JSON)
    case list([GraphQLValue])
    case object([(name: String, value: GraphQLValue)])

    /// With the values of its variables. One that has none is missing.
    func json(with variables: JSON = .missing) -> JSON {
        switch self {
        case .variable(let name): variables[name]
        case .plain(let json): json
        case .list(let values): JSON(values.map { $0.json(with: variables) })
        case .object(let members): JSON(members: members.map { ($0.name, $0.value.json(with: variables)) })
        }
    }

    /// Where among the variables the member at `path` comes from. It is `nil` if the query spells it out or lacks it.
    func variablePath(of path: some Collection<String>) -> [String]? {
        if case .variable(let name) = self { return [name] + path }
        guard case .object(let members) = self else { return nil }
        return members.first { $0.name == path.first }?.value.variablePath(of: Array(path.dropFirst()))
    }
}

/// Reads the parts that schemas and queries share: names, types, values and directives.
struct GraphQLParser {
    typealias Directive = (name: String, arguments: GraphQLValue)

    /// How deep types, values and selections may nest.
    static let maxDepth: Int = 64

    private(set) var token: GraphQLLexer.Token
    private var lexer: GraphQLLexer

    init(_ bytes: [UInt8]) throws {
        lexer = GraphQLLexer(bytes)
        token = try lexer.next()
    }

    var isAtEnd: Bool { token.kind == .end }
    var text: String { String(decoding: lexer.bytes[token.range], as: UTF8.self) }

    func isAt(_ word: String) -> Bool {
        token.range.count == word.utf8.count && lexer.bytes[token.range].elementsEqual(word.utf8)
    }

    mutating func advance() throws { token = try lexer.next() }

    /// Passes the word or the punctuator, if it is next.
    mutating func take(_ word: String) throws -> Bool {
        guard isAt(word) else { return false }
        try advance()
        return true
    }

    mutating func expect(_ word: String) throws {
        guard try take(word) else { throw expected("'\(word)'") }
    }

    func error(_ message: String) -> GraphQLSyntaxError { lexer.error(message, at: token.range.lowerBound) }

    func expected(_ wanted: String) -> GraphQLSyntaxError {
        let found =
            switch token.kind {
            case .end: "the end"
            case .string, .blockString: "a string"
            case .number: "a number"
            case .name, .punctuator: "'\(text.prefix(40))'"
            }
        return error("Expected \(wanted), and found \(found).")
    }

    func check(depth: Int) throws {
        guard depth <= Self.maxDepth else { throw error("It nests deeper than the limit of \(Self.maxDepth) levels.") }
    }

    mutating func name() throws -> String {
        guard token.kind == .name else { throw expected("a name") }
        let name = text
        try advance()
        return name
    }

    /// The string that is next, if one is.
    mutating func string() throws -> GraphQLString {
        guard token.kind == .string || token.kind == .blockString else { return .absent }
        let bytes = lexer.bytes[token.range]
        let string: GraphQLString =
            token.kind == .string ? .quoted(bytes.dropFirst().dropLast()) : .block(bytes.dropFirst(3).dropLast(3))
        try advance()
        return string
    }

    /// The elements between two brackets, or none if `opening` is not next.
    mutating func list<Element>(_ opening: String, _ closing: String, of read: (inout Self) throws -> Element) throws
        -> [Element]
    {
        guard try take(opening) else { return [] }
        var elements: [Element] = []
        while try !take(closing) {
            if isAtEnd { throw expected("'\(closing)'") }
            elements.append(try read(&self))
        }
        return elements
    }

    mutating func type(depth: Int = 0) throws -> GraphQLTypeReference {
        try check(depth: depth)
        let inner: GraphQLTypeReference
        if try take("[") {
            inner = .list(try type(depth: depth + 1))
            try expect("]")
        } else {
            inner = .named(try name())
        }
        return try take("!") ? .required(inner) : inner
    }

    mutating func value(depth: Int = 0) throws -> GraphQLValue {
        try check(depth: depth)
        if try take("$") { return .variable(try name()) }
        if isAt("[") { return .list(try list("[", "]") { try $0.value(depth: depth + 1) }) }
        if isAt("{") { return try members("{", "}", depth: depth + 1) }
        if token.kind == .string || token.kind == .blockString { return .plain(JSON(try string().text)) }
        guard token.kind == .name || token.kind == .number else { throw expected("a value") }
        let json = (try? JSON(parsing: text)) ?? JSON(text)
        try advance()
        return .plain(json)
    }

    /// An object with a member for each argument.
    mutating func arguments() throws -> GraphQLValue { try members("(", ")", depth: 0) }

    @discardableResult
    mutating func directives() throws -> [Directive] {
        var directives: [Directive] = []
        while try take("@") { directives.append((try name(), try arguments())) }
        return directives
    }

    /// An argument, a member of an input object, or with `mark` a variable.
    mutating func input(mark: String? = nil) throws -> GraphQLInput {
        let docs = try string()
        if let mark { try expect(mark) }
        let name = try name()
        try expect(":")
        var input = GraphQLInput(name: name, type: try type(), documentation: docs)
        if try take("=") { input.defaultValue = try value() }
        input.isDeprecated = try directives().contains { $0.name == "deprecated" }
        return input
    }

    private mutating func members(_ opening: String, _ closing: String, depth: Int) throws -> GraphQLValue {
        let members = try list(opening, closing) { parser in
            let name = try parser.name()
            try parser.expect(":")
            return (name: name, value: try parser.value(depth: depth))
        }
        return .object(members)
    }
}
