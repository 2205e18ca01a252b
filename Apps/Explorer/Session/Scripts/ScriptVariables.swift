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
    var lastReplyURL: URL?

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

    /// Has `{{$uuid}}` and its kin in `text` keep one value, so that the script sees the one that is sent.
    mutating func keepMadeUpValues(in text: String) throws {
        let whole = endpoint.writtenRequest.text()
        let scope = ScriptValues.Scope.local(request: endpoint.id)
        let template = Template(saved: text)
        for name in variables(for: [template]).names(in: [template]) {
            guard values.entry(name, in: scope, for: endpoint) == nil, let value = FreshValue.make(name) else {
                continue
            }
            guard whole.pieces(between: "{{\(name)}}").count <= 2 else {
                throw ApplicationError(
                    "The request has {{\(name)}} several times, so a script cannot read what will be sent.")
            }
            values.set(name, in: scope, to: .init(JSON(value), named: name, isSecret: false) { _ in false })
        }
    }

    /// Whether a script's own request is to stay on its server, though a base URL replaces that of the saved ones.
    /// - Throws: If nothing shows which the user wants. It may carry another server's secret, or be meant for staging.
    func isForOtherServer(_ address: String, than base: URL) throws -> Bool {
        guard let origin = TypedAddress.url(address)?.origin, origin != base.origin else { return false }
        let known = variables(for: [endpoint.plan.server])
        if origin == TypedAddress.url(known.filling(endpoint.plan.server.text))?.origin { return false }
        let chosen = known.names.filter { known[$0].map { $0.isTyped || $0.source == .environment } ?? false }
        if chosen.contains(where: { TypedAddress.url(known.filling("{{\($0)}}"))?.origin == origin }) { return true }
        throw ApplicationError(
            "Its own request is for \(origin), which is neither the request's server nor the one that replaces it. "
                + "To send it there, give that address in a variable, with --env or NAME=VALUE.")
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
        var entry = ScriptValues.Entry(json, named: name, isSecret: isSecret, isVariable: isVariable)
        // A backslash in a server's text is no escape, unless the script has made it one.
        let mayEscape = endpoint.scripts.all.contains { ["stringify", "\\\\"].contains(where: $0.code.containsBytes) }
        if let lastReplyURL, json.kind == .string, text.containsBytes(of: "\\"), !mayEscape {
            entry.value = .init(Template(literal: text), source: .reply(.text, from: lastReplyURL), isSecret: isSecret)
        }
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

    mutating func learn(_ found: Set<Secret>) { secrets.formUnion(found.filter { !$0.value.isEmpty }) }
}
