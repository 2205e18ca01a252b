import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// Requests of the open `.http` file in the order to send them: each once, and after those whose replies it needs.
///
/// `run`, `call` and the explorer all go by it. A request is sent only if those that it needs have passed.
public struct RequestChain: Sendable {
    /// What became of one request. None of its texts holds a secret.
    public struct Outcome: Sendable {
        /// How it ended.
        public enum Verdict: Sendable {
            case passed
            /// The reply is not what was expected.
            case failed
            /// No reply came, or the request could not be made.
            case broken
            /// It needs a request that did not pass.
            case skipped
        }

        /// Its name or title, or else its method and address as they are written.
        public let name: String
        /// The line that it starts at.
        public let line: Int
        /// How it ended.
        public fileprivate(set) var verdict: Verdict = .passed
        /// The status of its reply, if one came.
        public fileprivate(set) var status: Int?
        /// How long the exchange took.
        public fileprivate(set) var duration: Duration = .zero
        /// Why it did not pass.
        public fileprivate(set) var reasons: [String] = []
        /// What was guessed, left out or not checked.
        public fileprivate(set) var notes: [String] = []

        /// What stands for a failure that is no request's, as when nothing was sent. Its line is 0.
        public static func refusal(_ reasons: [String], while step: String = "Reading the files") -> Outcome {
            Outcome(name: step, line: 0, verdict: .broken, reasons: reasons)
        }

        /// What stands for a block of the file that could not be read.
        public static func failure(of block: UnreadBlock) -> Outcome {
            Outcome(name: block.name ?? "Unreadable block", line: block.line, verdict: .broken, reasons: [block.reason])
        }
    }

    /// The requests that cannot be made, each with its line. Nothing was sent.
    public struct Refusal: Error, CustomStringConvertible {
        /// The first of them.
        public let endpoint: Endpoint
        /// A line for each fault.
        public let description: String
    }

    private struct Step {
        let endpoint: Endpoint
        let spec: CallSpec
        let name: String
        /// The requests that it takes values from.
        var needs: [Endpoint] = []
        /// It holds stand-ins for those values.
        var trial: PreparedCall?
        var problems: [String] = []

        func lines(of error: any Error) -> [String] {
            Diagnosis.reason(for: error).pieces(between: "\n").map { "\(endpoint.saved?.source?.place ?? name): \($0)" }
        }
    }

    /// With the replies so far.
    public private(set) var session: Session
    private var steps: ArraySlice<Step> = []
    /// The names of the requests that did not pass.
    private var failures: [Endpoint.ID: String] = [:]

    /// Checks every request, and sends none.
    /// - Parameters:
    ///   - checksGoals: Whether the checks of `goals` are applied. Those of a request that is needed always are.
    ///   - specOfNeeded: The call to make of a request that is needed.
    public init(
        _ goals: [CallSpec], in session: Session, checksGoals: Bool,
        specOfNeeded: (Endpoint) -> CallSpec = { CallSpec(.operation($0)) }
    ) throws(Refusal) {
        self.session = session
        var planned: [Endpoint.ID: Step] = [:]
        var placed: Set<Endpoint.ID> = []
        var pending = goals.reversed().map { (spec: $0, isChecked: checksGoals) }
        while let (spec, isChecked) = pending.last, let endpoint = spec.endpoint {
            let step = planned[endpoint.id] ?? step(for: spec, of: endpoint, isChecked: isChecked)
            planned[endpoint.id] = step
            if let needed = step.needs.first(where: { !placed.contains($0.id) }) {
                pending.append((specOfNeeded(needed), true))
                continue
            }
            if placed.insert(endpoint.id).inserted { steps.append(step) }
            pending.removeLast()
        }
        try refuse { $0.problems }
    }

    /// The requests that are still to be sent, in order.
    public var remaining: [Endpoint] { steps.map(\.endpoint) }

    /// Where they go, without secrets. An address that a reply gives is not known yet.
    public var servers: [String] {
        if session.baseURL != nil, let server = session.destination.shownServer { return [server] }
        let roots = steps.compactMap(\.trial).map { URLParts($0.displayURL).root }
        return roots.filter { !$0.isEmpty }.unique { $0 }
    }

    /// Refuses the whole chain if the user has yet to agree to any of its requests.
    public func checkIsApproved() throws(Refusal) {
        try refuse { step in
            do { try step.trial?.checkIsApproved() } catch { return step.lines(of: error) }
            return []
        }
    }

    /// Sends the next request. It gives `nil` after the last, and throws only if it is cancelled.
    /// - Parameter audit: What the reply is held to, beside the request's own checks.
    public mutating func next(secrets: SecretLedger, holdingTo audit: ReplyAudit? = nil) async throws -> Outcome? {
        guard let step = steps.popFirst() else { return nil }
        var outcome = Outcome(name: step.name, line: step.endpoint.saved?.source?.line ?? 0)
        if let failed = step.needs.lazy.compactMap({ [failures] in failures[$0.id] }).first {
            outcome.verdict = .skipped
            outcome.reasons = ["It needs '\(failed)', which did not pass."]
        } else {
            await send(step, secrets: secrets, holdingTo: audit, into: &outcome)
        }
        secrets.releaseLog()
        try Task.checkCancellation()
        if outcome.verdict != .passed { failures[step.endpoint.id] = step.name }
        return outcome
    }

    private func step(for spec: CallSpec, of endpoint: Endpoint, isChecked: Bool) -> Step {
        var step = Step(endpoint: endpoint, spec: spec, name: name(of: endpoint))
        do { step.trial = try session.prepare(spec) } catch { step.problems = step.lines(of: error) }
        var awaited = step.trial?.awaited ?? []
        if isChecked, let saved = endpoint.saved, let source = saved.source {
            let exchanges = session.destination.exchanges
            awaited += saved.checkedReferences.map(\.request).filter { exchanges[$0] == nil }
            for expectation in source.expectations {
                do { _ = try saved.operand(of: expectation, exchanges: [:], isFinal: false) } catch {
                    step.problems.append("\(source.file):\(expectation.line): \(error)")
                }
            }
        }
        let named = session.description?.catalog.endpointsGivingValues ?? [:]
        // A check may look at its own request.
        step.needs = awaited.compactMap { named[$0] }.filter { $0.id != endpoint.id }
        return step
    }

    /// It leaves out a written server that is replaced, which would seem to be where the request went.
    private func name(of endpoint: Endpoint) -> String {
        if let id = endpoint.operationID { return id }
        let line = endpoint.saved?.source?.requestLine ?? ""
        let server = endpoint.saved?.plan.server ?? Template()
        guard session.baseURL != nil, !server.isEmpty, !server.hasVariables,
            let rest = line.cut(at: server.text.cut(at: "://").tail ?? server.text).tail
        else { return CallSecrets().masking(address: line) }
        return CallSecrets().masking(address: "\(endpoint.method) \(rest.isEmpty ? "/" : rest)")
    }

    private func refuse(for problems: (Step) -> [String]) throws(Refusal) {
        guard let first = steps.first(where: { !problems($0).isEmpty }) else { return }
        let lines = steps.lazy.flatMap(problems).prefix(20)
        throw Refusal(endpoint: first.endpoint, description: Array(lines).joined(separator: "\n"))
    }

    private mutating func send(
        _ step: Step, secrets: SecretLedger, holdingTo audit: ReplyAudit?, into outcome: inout Outcome
    ) async {
        let start = ContinuousClock.now
        var call: PreparedCall?
        do {
            let prepared = try session.prepare(step.spec)
            call = prepared
            outcome.notes = prepared.notes
            secrets.learn(from: prepared)
            let response = try await session.response(to: prepared)
            outcome.duration = .now - start
            outcome.status = response.status
            let retries = response.trace.events.count { $0.kind == .retry }
            if retries > 0 { outcome.notes.append("It was sent \(retries + 1) times. --retries 0 sends it once.") }
            outcome.reasons = session.judge(response, to: prepared, secrets: secrets)
            outcome.notes.removeAll(where: Set(outcome.reasons).contains)
            if let audit {
                let check = audit.add(response, to: prepared, baseURL: session.baseURL)
                let lines = check.differences.map { "differs from the description at " + secrets.masking("\($0)") }
                // What is about to be mended does not stop the requests that need this one.
                if audit.keepsReplies { outcome.notes += lines } else { outcome.reasons += lines }
                outcome.reasons += check.gaps
            }
            if !outcome.reasons.isEmpty { outcome.verdict = .failed }
        } catch {
            let diagnosis = Diagnosis(error, of: call)
            outcome.duration = .now - start
            outcome.verdict = .broken
            outcome.reasons = [diagnosis.cause ?? diagnosis.message] + diagnosis.advice(for: .commandLine)
            outcome.reasons = outcome.reasons.map(secrets.masking)
        }
    }
}
