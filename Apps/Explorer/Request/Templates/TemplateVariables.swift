import LibrettoPlumbing

/// The values of `{{name}}`, each with its source and its secrecy.
public struct TemplateVariables: Sendable {
    /// Where a value comes from, which says how it is escaped.
    public enum Source: Equatable, Sendable {
        /// The request's own file. It is sent as it is written.
        case file
        /// The environment that `--env` chose, or a `.env`. It is sent as it is written.
        case environment
        /// The user, for this call. In a path it may have the slashes and escapes that the saved value has.
        case typed(replacing: String?)
        /// A variable of the process. It stays one value, but keeps its escapes, and in a path its slashes.
        case process(variable: String)
        /// A script, which may have escaped it already. It is sent as it is written, unless that would end its place.
        case script
        /// The reply from an address. A server's text never becomes structure.
        case reply(ReplyKind, from: URL)

        /// Whether the value's own marks and escapes are meant.
        public var isSentAsWritten: Bool { isSaved || self == .script }

        /// Whether a file keeps it.
        public var isSaved: Bool { self == .file || self == .environment }
    }

    /// What a value is in its reply.
    public enum ReplyKind: Sendable {
        case text
        /// Any JSON but a string.
        case json
        /// A header such as `Location`, whose slashes and escapes are to stay.
        case address
    }

    /// One value.
    public struct Value: Sendable {
        /// It may name other variables.
        public let template: Template
        /// Where it comes from.
        public let source: Source
        /// Whether it must not be shown or stored.
        public let isSecret: Bool

        /// Every part.
        public init(_ template: Template, source: Source = .file, isSecret: Bool = false) {
            self.template = template
            self.source = source
            self.isSecret = isSecret
        }

        /// Whether the user chose it, by typing it, by naming an environment or by running a script.
        public var isChosen: Bool { isTyped || source == .environment || source == .script }

        /// Whether the user gave it for this call or this run.
        public var isTyped: Bool { if case .typed = source { true } else { false } }
    }

    /// How deep variables may name each other, which is also Postman's limit.
    public static let maxDepth: Int = 19

    /// The bytes that the values of one request may add up to.
    static let maxSize: Int = 16 << 20

    /// The innermost is last, and wins. Requests share these, so a folder costs only its own variables.
    private var scopes: [[String: Value]] = []

    /// One scope.
    public init(_ values: [String: Value] = [:]) { scopes = values.isEmpty ? [] : [values] }

    /// These, with `others` in the place of any of the same name.
    public func overridden(by others: TemplateVariables) -> TemplateVariables {
        var result = self
        result.scopes += others.scopes
        return result
    }

    /// Gives one variable a new value. Copies that were made before keep theirs, and share most of their storage.
    public mutating func define(_ name: String, as value: Value) {
        var added = [name: value]
        // Only scopes of a like size are merged, so that there are few and a value is seldom copied.
        while let last = scopes.last, last.count <= 2 * added.count {
            added.merge(scopes.removeLast()) { newer, _ in newer }
        }
        scopes.append(added)
    }

    /// The value, if there is one. A variable that only names itself has none.
    public subscript(name: String) -> Value? {
        guard let value = scopes.reversed().lazy.compactMap({ $0[name] }).first else { return nil }
        return value.template.pieces.contains { if case .variable(name, _) = $0 { true } else { false } } ? nil : value
    }

    /// The names that have values, in no order.
    public var names: [String] { scopes.flatMap(\.keys).unique { $0 }.filter { self[$0] != nil } }

    /// Whether the variable is marked as a secret, or is named like one.
    public func isSecret(_ name: String) -> Bool { (self[name]?.isSecret ?? false) || SecretName(name) == .certain }

    /// The saved `text` with the values filled in that may be shown.
    public func showing(_ text: String) -> String { filling(text) { !(self[$0]?.isSecret ?? false) } }

    /// The saved `text` with its values filled in, but for empty ones. It is for lists and forms, and is never sent.
    public func filling(_ text: String, where isWanted: (String) -> Bool = { _ in true }) -> String {
        // The budget ends variables that name each other, and those that double at each step.
        var budget = 100
        var room = Self.maxSize
        func filled(_ template: Template) -> String {
            template.pieces.map { piece in
                guard case .variable(let name, false) = piece, budget > 0, room > 0, let value = self[name]?.template,
                    !value.isEmpty, isWanted(name)
                else { return piece.text }
                if value.hasVariables { budget -= 1 }
                room -= value.literals.reduce(0) { $0 + $1.utf8.count }
                return filled(value)
            }.joined()
        }
        return text.containsBytes(of: "{{") ? filled(Template(saved: text)) : text
    }

    /// The variables that `templates` name, and those that their values name, each once.
    public func names(in templates: [Template]) -> [String] {
        var names = templates.flatMap(\.names).unique { $0 }
        var seen = Set(names)
        var next = 0
        while next < names.count {
            names += (self[names[next]]?.template.names ?? []).filter { seen.insert($0).inserted }
            next += 1
        }
        return names
    }

    /// Where the value of `template` is kept: in its file, or with an environment. `nil` if it is given for the call.
    public func keeper(of template: Template) -> Source? {
        let sources = names(in: [template]).map { self[$0]?.source }
        let isSaved = template.hasVariables || !template.literals.isEmpty
        guard isSaved, sources.allSatisfy({ $0?.isSaved ?? false }) else { return nil }
        return sources.contains(.environment) ? .environment : .file
    }

    /// The addresses that the environment has under names such as `base`, `host` and `apiUrl`.
    public var serversOfEnvironment: [URL] {
        let names = scopes.joined().filter { $0.value.source == .environment }.map(\.key).sorted()
        return names.compactMap { name in
            let word = name.bareWord
            guard ["url", "host", "base", "server", "endpoint"].contains(where: word.hasSuffix),
                !["redirect", "callback", "auth", "token", "hook"].contains(where: { word.containsBytes(of: $0) })
            else { return nil }
            return TypedAddress.url(filling("{{\(name)}}"))
        }
    }

    /// If `template` starts with a variable that has no value, at any depth, all that follows that.
    func rest(afterUnsetStartOf template: Template, depth: Int = 0) -> Template? {
        guard case .variable(let name, _) = template.pieces.first, depth < Self.maxDepth else { return nil }
        let rest = Template(template.pieces.dropFirst())
        guard let value = self[name]?.template, !value.isEmpty else { return rest }
        return self.rest(afterUnsetStartOf: value, depth: depth + 1).map { $0 + rest }
    }
}
