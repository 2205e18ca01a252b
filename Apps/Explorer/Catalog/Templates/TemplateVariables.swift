import LibrettoPlumbing

/// Saved variables: those of a collection, or of an environment. Each has one value, which may name others.
public struct TemplateVariables: Sendable {
    /// One saved value.
    public struct Value: Sendable {
        /// It is a template itself. An empty one is no value, since authors leave it for a person to fill.
        public let text: String
        /// Whether it must not be shown or stored.
        public var isSecret: Bool = false
        /// Whether the user chose it, by naming an environment.
        var isChosen: Bool = false
        /// Whether it is only a value, to be escaped for its place. Braces in it name nothing.
        var isLiteral: Bool = false
    }

    /// How deep variables may name each other, which is also Postman's limit.
    public static let maxDepth: Int = 19

    /// The bytes that the values of one request may add up to.
    static let maxSize: Int = 16 << 20

    /// The innermost is last, and wins. Requests share these, so a folder costs only its own variables.
    private var scopes: [[String: Value]] = []

    /// No variables.
    public init() {}

    init(_ values: [String: Value]) { scopes = values.isEmpty ? [] : [values] }

    /// The values that were taken from replies. Any of them may be a token.
    init(replied: [String: String]) {
        self.init(replied.mapValues { Value(text: $0, isSecret: true, isLiteral: true) })
    }

    /// These, with `others` in the place of any of the same name.
    func overridden(by others: TemplateVariables) -> TemplateVariables {
        var result = self
        result.scopes += others.scopes
        return result
    }

    /// The value, if there is one. A variable that only names itself has none.
    public subscript(name: String) -> Value? {
        guard let value = scopes.reversed().lazy.compactMap({ $0[name] }).first else { return nil }
        if value.isLiteral { return value }
        return value.text.isEmpty || value.text.containsBytes(of: "{{\(name)}}") ? nil : value
    }

    /// The values that are marked as secrets.
    public var secrets: [String] {
        scopes.flatMap(\.keys).filter { self[$0]?.isSecret ?? false }.compactMap { self[$0]?.text }
    }

    /// Whether the variable is marked as a secret, or is named like one.
    public func isSecret(_ name: String) -> Bool { (self[name]?.isSecret ?? false) || SecretName(name) == .certain }

    /// `text` with the values filled in that may be shown.
    public func showing(_ text: String) -> String { filling(text) { !(self[$0]?.isSecret ?? false) } }

    /// `text` with the saved values filled in, for a list of endpoints. A request is made by `TemplateFiller`.
    func filling(_ text: String, where isWanted: (String) -> Bool = { _ in true }) -> String {
        // The budget ends variables that name each other, and those that double at each step.
        var budget = 100
        var room = Self.maxSize
        func filled(_ text: String) -> String {
            PlaceholderText(text, braces: 2).filled { name in
                guard budget > 0, room > 0, let value = self[name], isWanted(name) else { return nil }
                if value.text.containsBytes(of: "{{") { budget -= 1 }
                room -= value.text.utf8.count
                return value.isLiteral ? value.text : filled(value.text)
            }
        }
        return text.containsBytes(of: "{{") ? filled(text) : text
    }

    /// The variables that `texts` name, and those that their values name, each once.
    public func names(in texts: [String]) -> [String] {
        var names = texts.flatMap(\.placeholderNames).unique { $0 }
        var seen = Set(names)
        var next = 0
        while next < names.count {
            if let value = self[names[next]], !value.isLiteral {
                names += value.text.placeholderNames.filter { seen.insert($0).inserted }
            }
            next += 1
        }
        return names
    }
}
