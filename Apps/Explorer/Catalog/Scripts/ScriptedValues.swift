import LibrettoPlumbing

/// What one call takes from scripts. A value that a script has yet to give has a stand-in, so that the request can be
/// checked before anything is sent.
struct ScriptedValues {
    /// To lay over the saved ones.
    private(set) var variables: TemplateVariables = TemplateVariables()
    private(set) var hasStandIns: Bool = false
    /// The names of the requests that sign in, by the variables that they are to give.
    private var signIns: [String: Endpoint.ID] = [:]
    private let spec: CallSpec
    private let index: ScriptIndex
    private let values: ScriptValues

    init(_ spec: CallSpec, in context: CallContext) {
        self.spec = spec
        index = context.scriptIndex
        values = context.scriptValues
        guard let endpoint = spec.endpoint, let saved = endpoint.saved else { return }
        let typedBody: [String] = if case .text(let text) = spec.body { [text] } else { [] }
        let typed = (spec.values.map(\.text) + typedBody).flatMap(\.placeholderNames)
        let names = saved.allVariables + saved.checkedVariables
        variables = context.scriptValues.variables(names + typed, for: endpoint)
        guard spec.scripts.progress == .pending else { return }
        let known = saved.variables.overridden(by: variables)
        let inServer = known.names(in: [saved.plan.server])
        for name in names where (known[name]?.template.isEmpty ?? true) && !name.hasPrefix("$") {
            if !isPromised(name, to: endpoint) {
                guard let signIn = signIn(giving: name, to: endpoint, in: context) else { continue }
                signIns[name] = signIn.id
            }
            hasStandIns = true
            let text = name == inServer.first ? Self.standIn(startingServer: saved.plan.server) : "1"
            variables.define(name, as: .init(Template(literal: text), source: .script, isSecret: true))
        }
    }

    /// The request that has to sign in first, for each stand-in that `filler` has used.
    func awaited(by filler: TemplateFiller) -> [Endpoint.ID] {
        let used = signIns.filter { filler.used.contains($0.key) && filler.variables[$0.key]?.source == .script }
        return Set(used.values).sorted()
    }

    /// Whether the request is meant to go without the login of this variable: it comes before the sign-in that gives
    /// it, as that request itself does, or after a script of the run has signed out.
    func isSignedOut(lacking name: String) -> Bool {
        if spec.scripts.run != nil, values.isCleared(name) { return true }
        let setters = index.requests(setting: name)
        guard spec.scripts.progress != .leftOut, !setters.isEmpty else { return false }
        return setters.contains { $0.id == spec.endpoint?.id } || spec.scripts.run?.setEarlier.contains(name) == false
    }

    /// What to add when the variable is required.
    func advice(for name: String) -> String {
        let setters = index.requests(setting: name).map { "'\($0.id)'" }
        guard spec.scripts.progress != .leftOut, !setters.isEmpty else { return "" }
        let verb = spec.scripts.run?.setEarlier.contains(name) ?? false ? "was to set" : "sets"
        return ". A script of \(setters.prefix(3).joined(separator: " or ")) \(verb) it"
    }

    private func isPromised(_ name: String, to endpoint: Endpoint) -> Bool {
        ReplyReference(name) == nil
            && (endpoint.scripts.before.maySet(name) || spec.scripts.run?.promised.contains(name) ?? false)
    }

    private func signIn(giving name: String, to endpoint: Endpoint, in context: CallContext) -> Endpoint? {
        guard spec.scripts.run == nil, !context.hasCredential,
            !context.commonHeaders.contains(where: { $0.isNamed("Authorization") }),
            let signIn = index.signIn(setting: name),
            !context.scriptValues.answered.contains(signIn.id),
            // A sign-in that needs another could need itself in the end.
            !ScriptIndex.isSignIn(endpoint) || endpoint.scripts.after.allSatisfy(\.mentions.set.names.isEmpty)
        else { return nil }
        return signIn
    }

    private static func standIn(startingServer server: Template) -> String {
        if server.pieces.first?.name == nil { return "1" }
        return server.text.containsBytes(of: "://") ? "https" : "https://script.invalid"
    }
}
