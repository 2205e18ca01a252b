import ExplorerCatalog
import ExplorerScripts
import Libretto
import LibrettoPlumbing

/// Which requests of its own a script may send.
public enum ScriptSending: Sendable {
    case all
    /// The same, and through a protected profile, whose name the user has typed.
    case approved
    /// The user has not agreed to a write.
    case reads
    /// The call is only printed.
    case none

    func admitting(_ call: PreparedCall) throws -> PreparedCall {
        if self == .none { throw UsageError("Nothing is sent with --curl.") }
        if self == .reads, call.isWrite { throw UsageError("It is a write that was not agreed to.") }
        var call = call
        if self == .approved { call.protectingProfile = nil }
        try call.checkIsApproved()
        return call
    }
}

extension Session {
    /// `spec` as a call whose scripts will be run, unless the user has switched them off.
    public func expectingScripts(_ spec: CallSpec) -> CallSpec {
        var spec = spec
        spec.scripts.progress = destination.scriptEngine == nil ? .leftOut : .pending
        return spec
    }

    /// Makes sure that scripts can be run, if any of these requests has one.
    public func startScripts(of endpoints: [Endpoint]) async throws {
        guard endpoints.contains(where: { !$0.scripts.isEmpty }) else { return }
        do { try await destination.scriptEngine?.start() } catch let error as SystemError {
            throw UsageError("\(error)")
        }
    }

    /// Runs the scripts before a request. It is to be sent only if the report has no failure and does not skip it.
    /// - Throws: Only `CancellationError`.
    public mutating func runScripts(before spec: inout CallSpec, sending: ScriptSending, secrets: SecretLedger)
        async throws -> ScriptReport
    {
        guard spec.scripts.progress == .pending else { return ScriptReport() }
        spec.scripts.progress = .done
        guard let endpoint = spec.endpoint, !endpoint.scripts.before.isEmpty else { return ScriptReport() }
        var run = scriptRun(spec, of: endpoint, sending: sending, secrets: secrets)
        defer { destination.scriptValues = run.variables.values }
        try await run.runBeforeRequest()
        spec.scripts.changed = run.changed
        spec.scripts.secrets = Array(run.variables.secrets)
        return run.report
    }

    /// Runs the scripts of a request on its whole reply.
    /// - Throws: Only `CancellationError`.
    public mutating func runScripts(
        on response: NetworkResponse, to call: PreparedCall, after duration: Duration, sending: ScriptSending,
        secrets: SecretLedger
    ) async throws -> ScriptReport {
        guard call.hasScriptsForReply, let endpoint = call.spec.endpoint else { return ScriptReport() }
        secrets.learn(from: call)
        secrets.learn(from: call, response: response)
        var run = scriptRun(call.spec, of: endpoint, sending: sending, secrets: secrets)
        defer { destination.scriptValues = run.variables.values }
        try await run.run(on: ScriptReply(response, to: call, in: destination, duration: duration), to: call)
        return run.report
    }

    func scriptEngine() throws -> ScriptEngine {
        guard let engine = destination.scriptEngine else { throw UsageError("Scripts are switched off.") }
        return engine
    }

    /// Refuses a call that a script has led to another origin, if a stored credential could go with it.
    func checkScriptsKeepCredentials(in call: PreparedCall) throws {
        let origin = call.request.url.origin
        let values = destination.scriptValues
        if let exposed = values.exposedOrigins.subtracting([origin]).min(), call.spec.endpoint?.saved != nil {
            throw CallProblems(
                "A script has seen a stored credential of \(exposed), so no saved request goes to another server.")
        }
        let stage = call.spec.scripts
        let isScripted = !values.isEmpty || stage.changed != nil || stage.sender != nil
        let carriesStored = call.credentials.contains { $0.signIn == nil && !$0.isSaved } || !call.commonHeaders.isEmpty
        guard call.spec.endpoint?.saved != nil, isScripted, carriesStored, origin != originWithoutScripts(of: call.spec)
        else { return }
        throw CallProblems(
            "A script chose the server of this request, so it does not get your credentials or headers. "
                + "Name the server with --base URL.")
    }

    /// Where the call would go if no script had run.
    func originWithoutScripts(of spec: CallSpec) -> String? {
        if let baseURL { return baseURL.origin }
        guard let endpoint = spec.scripts.sender ?? spec.endpoint, let saved = endpoint.saved else { return nil }
        let typed = spec.scripts.sender == nil ? spec.typedVariables : TemplateVariables()
        return saved.origin(given: typed, exchanges: destination.exchanges)
    }

    /// The run takes the values over, so that setting one copies none of the others.
    private mutating func scriptRun(
        _ spec: CallSpec, of endpoint: Endpoint, sending: ScriptSending, secrets: SecretLedger
    )
        -> ScriptRun
    {
        let values = exchange(&destination.scriptValues, with: ScriptValues())
        return ScriptRun(spec, of: endpoint, in: self, values: values, sending: sending, secrets: secrets)
    }
}
