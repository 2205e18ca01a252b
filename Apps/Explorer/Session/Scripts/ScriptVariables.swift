import ExplorerCatalog
import LibrettoPlumbing

/// The variables as the scripts of one request read and set them, and which of those are secrets.
struct ScriptVariables {
    private static let maxBytesSet: Int = 256 << 20
    /// A shorter word is not taken for a token, unless a name says so.
    private static let shortestToken: Int = 12

    var values: ScriptValues
    /// The secrets that the scripts have read or set.
    private(set) var secrets: Set<Secret> = []
    /// The secrets of each reply that they have seen, by their names or their looks.
    var secretsOfReplies: [Deferred<Set<String>>] = []

    private let endpoint: Endpoint
    private let context: CallContext
    private let typed: TemplateVariables
    /// The names that were in braces in saved values that they read. Any other that their code lacks is a server's text.
    private var savedNames: Set<String>
    private var bytesSet: Int = 0

    init(_ values: ScriptValues, for spec: CallSpec, of endpoint: Endpoint, in context: CallContext) {
        self.values = values
        self.endpoint = endpoint
        self.context = context
        typed = spec.typedVariables
        savedNames = Set(endpoint.saved?.allVariables ?? [])
    }

    /// Answers `get`, `all`, `set`, `unset`, `clear` and `fill`.
    mutating func answer(_ question: String, _ details: JSON, report: inout ScriptReport) throws -> JSON {
        let name = details["name"].string ?? ""
        let scope = ScriptValues.scope(named: details["scope"].string, for: endpoint)
        switch (question, scope) {
        case ("get", _): return try read(name, in: scope).map { ["value": $0] } ?? .null
        case ("all", _):
            // One that is withheld is an error only if it is asked for by name.
            let names = values.names(in: scope, for: endpoint)
            return JSON(members: names.compactMap { name in (try? read(name, in: scope)).map { (name, $0) } })
        case ("fill", _): return JSON(try fill(Template(saved: details["text"].string ?? "")))
        case ("set", let scope?): try set(name, in: scope, to: details["value"], report: &report)
        case ("unset", let scope?): values.set(name, in: scope, to: nil)
        case ("clear", let scope?):
            for name in values.names(in: scope, for: endpoint) { values.set(name, in: scope, to: nil) }
        default: throw ApplicationError("A script asked for '\(question)', which Libretto does not know.")
        }
        return .null
    }

    /// Whether `{{name}}` was written by the author, and is not text that a server sent.
    func isVariable(_ name: String) -> Bool {
        savedNames.contains(name) || endpoint.scripts.all.contains { $0.code.containsBytes(of: "{{\(name)}}") }
    }

    /// All that these templates need.
    func variables(for templates: [Template]) -> TemplateVariables {
        let saved = endpoint.saved?.variables ?? TemplateVariables()
        return saved.overridden(by: values.variables(templates.flatMap(\.names), for: endpoint)).overridden(by: typed)
    }

    private mutating func read(_ name: String, in scope: ScriptValues.Scope?) throws -> JSON? {
        let entry = values.entry(name, in: scope, for: endpoint)
        guard let value = typed[name] ?? entry?.value ?? given(name) else { return nil }
        let template = Template([.variable(name)])
        if !endpoint.isOfCollection, value.source != .script { return JSON(try fill(template)) }
        savedNames.formUnion(value.template.names)
        if value.isSecret || SecretName(name) == .certain {
            try checkIsNotWithheld(name, among: TemplateVariables([name: value]))
            learn([Secret(value.template.text, name: name)])
        }
        return value.isTyped ? JSON(value.template.text) : entry?.json
    }

    /// The user need not know which scope a script looks in.
    private func given(_ name: String) -> TemplateVariables.Value? {
        values.entry(name, in: nil, for: endpoint).flatMap { $0.value.isTyped ? $0.value : nil }
    }

    private mutating func fill(_ template: Template) throws -> String {
        var filler = TemplateFiller(variables: variables(for: [template]), environment: [:])
        let text = filler.fill(template).text
        for name in filler.used where filler.variables.isSecret(name) {
            try checkIsNotWithheld(name, among: filler.variables)
        }
        learn(filler.secrets)
        return text
    }

    private func checkIsNotWithheld(_ name: String, among variables: TemplateVariables) throws {
        guard let saved = endpoint.saved, variables[name]?.template.isEmpty == false,
            let reason = saved.reasonToWithhold(
                Template([.variable(name)]), named: "secret {{\(name)}}",
                among: saved.variables.overridden(by: variables), in: context)
        else { return }
        throw ApplicationError(reason)
    }

    private mutating func set(_ name: String, in scope: ScriptValues.Scope, to json: JSON, report: inout ScriptReport)
        throws
    {
        let text = json.typedText
        bytesSet += name.utf8.count + text.utf8.count
        guard bytesSet <= Self.maxBytesSet else {
            throw ApplicationError("The scripts set more than the limit of \(ByteSize.exact(Self.maxBytesSet)).")
        }
        let former = values.entry(name, in: nil, for: endpoint)?.value
        let isSecret = [.string, .number, .object, .array].contains(json.kind) && isSecret(text, named: name)
        let entry = ScriptValues.Entry(json, named: name, isSecret: isSecret, isVariable: isVariable)
        values.set(name, in: scope, to: json.exists ? entry : nil)
        if isSecret { secrets.insert(Secret(text, name: name)) }
        if json.exists, !json.isNull { report.namesSet.insert(name) }
        if let former, former.isTyped, former.template.text != text, given(name) == nil {
            report.note("A script replaced the value that was given for '\(name)'.")
        }
    }

    private func isSecret(_ text: String, named name: String) -> Bool {
        if endpoint.saved?.variables.isSecret(name) ?? false { return true }
        if CallSecrets().isSecret(text, named: name, in: .content) { return true }
        if secretsOfReplies.isEmpty, secrets.isEmpty { return false }
        if endpoint.scripts.all.contains(where: { $0.code.containsBytes(of: text) }) { return false }
        // Nothing tells a token from a long id.
        if text.utf8.split(separator: 0x20).contains(where: { $0.count >= Self.shortestToken }) { return true }
        return secretsOfReplies.contains { $0.value.contains(text) }
            || secrets.contains { text.containsBytes(of: $0.value) }
    }

    private mutating func learn(_ found: Set<Secret>) { secrets.formUnion(found.filter { !$0.value.isEmpty }) }
}
