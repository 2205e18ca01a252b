import LibrettoPlumbing

/// The variables that scripts have set. They are never stored.
public struct ScriptValues: Sendable {
    /// Where a script keeps a variable.
    public enum Scope: Hashable, Sendable {
        /// Postman's last for the run. In a `.http` file each request has its own.
        case local(request: Endpoint.ID?)
        case environment, collection, global
    }

    /// A variable, as a script reads it and as a request is filled with it.
    public struct Entry: Sendable {
        /// A script gets back the type that it set.
        public let json: JSON
        /// With its source and its secrecy.
        public var value: TemplateVariables.Value

        /// What a script has set. Braces around a name that `isVariable` denies are text.
        public init(_ json: JSON, named name: String, isSecret: Bool, isVariable: (String) -> Bool) {
            // `null` is what a reply gives in the place of an id or a token, so it is no value to send.
            let template =
                json.isNull ? Template([.variable(name)]) : Template(saved: json.typedText, isVariable: isVariable)
            self.json = json
            value = .init(template, source: .script, isSecret: isSecret)
        }

        init(_ value: TemplateVariables.Value) {
            json = JSON(value.template.text)
            self.value = value
        }
    }

    /// An entry of `nil` hides the value that a file has in that scope.
    private var scopes: [Scope: [String: Entry?]] = [:]
    /// The requests whose scripts have had a reply.
    public var answered: Set<Endpoint.ID> = []
    /// The origins whose stored credentials a reply has shown to a script.
    public var exposedOrigins: Set<String> = []

    /// None.
    public init() {}

    /// Whether no script has set or unset anything.
    public var isEmpty: Bool { scopes.isEmpty }

    /// Those that the next file of a run starts with.
    public var shared: ScriptValues {
        var values = ScriptValues()
        values.scopes = scopes.filter { $0.key == .environment || $0.key == .global }
        values.exposedOrigins = exposedOrigins
        return values
    }

    /// Forgets every variable.
    public mutating func removeAll() { (scopes, answered) = ([:], []) }

    /// `nil` unsets the variable.
    public mutating func set(_ name: String, in scope: Scope, to entry: Entry?) {
        scopes[scope, default: [:]][name] = .some(entry)
    }

    /// Forgets what a request of a `.http` file has set for itself.
    public mutating func forgetLocals(of endpoint: Endpoint) { scopes[.local(request: endpoint.id)] = nil }

    /// The scope that a script of `endpoint` calls so. `nil` stands for whichever has the variable.
    public static func scope(named name: String?, for endpoint: Endpoint) -> Scope? {
        switch name {
        case "local": .local(request: endpoint.isOfCollection ? nil : endpoint.id)
        case "environment": .environment
        case "collection": .collection
        case "global": .global
        default: nil
        }
    }

    /// The variable as `endpoint` has it in one scope, or else in the first that has it.
    public func entry(_ name: String, in scope: Scope?, for endpoint: Endpoint) -> Entry? {
        guard let scope else {
            return Self.order(for: endpoint).lazy.compactMap { entry(name, in: $0, for: endpoint) }.first
        }
        return scopes[scope]?[name] ?? Self.saved(in: scope, for: endpoint)[name].map(Entry.init)
    }

    /// Whether a script has unset or emptied the variable, as one that signs out does.
    func isCleared(_ name: String) -> Bool {
        scopes.values.contains { scope in scope[name].map { $0 == nil || $0?.json == "" } ?? false }
    }

    /// The names that have values in one scope, or else in any.
    public func names(in scope: Scope?, for endpoint: Endpoint) -> [String] {
        let names = (scope.map { [$0] } ?? Self.order(for: endpoint)).flatMap { scope in
            scopes[scope, default: [:]].keys + Self.saved(in: scope, for: endpoint).names
        }
        return Set(names).sorted().filter { entry($0, in: scope, for: endpoint) != nil }
    }

    /// What scripts have made of these variables and of those that they name, to lay over the saved ones.
    public func variables(_ names: [String], for endpoint: Endpoint) -> TemplateVariables {
        guard !isEmpty else { return TemplateVariables() }
        var values: [String: TemplateVariables.Value] = [:]
        var seen: Set<String> = []
        var pending = names
        while let name = pending.popLast() {
            guard seen.insert(name).inserted else { continue }
            if Self.order(for: endpoint).contains(where: { scopes[$0]?[name] != nil }) {
                // A variable that only names itself has no value.
                values[name] = entry(name, in: nil, for: endpoint)?.value ?? .init(Template([.variable(name)]))
            }
            if values[name] == nil, let member = member(named: name, for: endpoint) { values[name] = member }
            pending += (values[name] ?? endpoint.saved?.variables[name])?.template.names ?? []
        }
        return TemplateVariables(values)
    }

    /// A `.http` file may write `{{user.name}}` for a member of an object that a script has set.
    private func member(named name: String, for endpoint: Endpoint) -> TemplateVariables.Value? {
        guard !endpoint.isOfCollection, case (let head, let path?) = name.cut(at: "."),
            let whole = entry(head, in: nil, for: endpoint), let member = whole.json[path: JSONPath(path)].present
        else { return nil }
        return Entry(member, named: name, isSecret: whole.value.isSecret) { _ in false }.value
    }

    /// In a `.http` file what a script has set wins, since a saved value would be an earlier run's.
    private static func order(for endpoint: Endpoint) -> [Scope] {
        endpoint.isOfCollection
            ? [.local(request: nil), .environment, .collection, .global]
            : [.local(request: endpoint.id), .global, .environment, .collection]
    }

    /// A `.http` file has settled between its own values and the environment's already, so both scopes have the winner.
    private static func saved(in scope: Scope, for endpoint: Endpoint) -> TemplateVariables {
        let postman = endpoint.scripts.postman?.scope
        let variables = scope == .environment ? postman?.environment : postman?.own
        guard scope == .environment || scope == .collection else { return TemplateVariables() }
        return variables ?? endpoint.saved?.variables ?? TemplateVariables()
    }
}
