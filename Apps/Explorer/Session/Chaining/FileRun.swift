import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// Sends the requests of one `.http` file in their order, each once and after those that it needs, and checks the replies.
public struct FileRun: Sendable {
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
    }

    private typealias Request = (endpoint: Endpoint, template: RequestTemplate, source: RequestTemplate.Source)

    private var session: Session
    private let secrets: SecretLedger
    private let checkedCatalog: Catalog?
    private let requests: [Request]
    /// For each request, those that it takes values from.
    private var needs: [[Int]] = []
    /// The next is last.
    private var pending: [Int]
    private var verdicts: [Int: Outcome.Verdict] = [:]

    /// Checks every request, and sends none.
    /// - Parameter checksDescription: Whether replies are held to the description that the session has open.
    /// - Throws: `UsageError` with the line of each request that cannot be made.
    public init(_ file: Catalog, in session: Session, secrets: SecretLedger, checksDescription: Bool) throws {
        checkedCatalog = checksDescription ? session.description?.catalog : nil
        var session = session
        session.open(APIDescription(file))
        self.session = session
        self.secrets = secrets
        requests = file.endpoints.compactMap { endpoint in
            endpoint.template.flatMap { template in template.source.map { (endpoint, template, $0) } }
        }
        pending = requests.indices.reversed()
        let names = requests.enumerated().compactMap { index, request in
            request.source.taken.first.map { ($0.request, index) }
        }
        let positions = Dictionary(names) { first, _ in first }
        var problems: [String] = []
        for (index, request) in requests.enumerated() {
            let references = request.template.checkedReferences
            var awaited = references.map(\.request)
            do {
                awaited = try session.prepare(CallSpec(.operation(request.endpoint))).awaited + awaited
            } catch {
                problems += Diagnosis.reason(for: error).pieces(between: "\n").map { "\(request.source.place): \($0)" }
            }
            let standIns = RepliedValues(references, of: nil, in: session).texts
            for expectation in request.source.expectations {
                do { _ = try request.template.operand(of: expectation, replied: standIns) } catch {
                    problems.append("\(request.source.file):\(expectation.line): \(error)")
                }
            }
            needs.append(awaited.compactMap { positions[$0] }.filter { $0 != index })
        }
        guard problems.isEmpty else { throw UsageError(problems.prefix(20).joined(separator: "\n")) }
        self.session.keepCookiesWhileRunning()
    }

    /// The variables that its requests and checks name.
    public var variables: Set<String> {
        Set(
            requests.flatMap { endpoint, template, source in
                endpoint.parameters.compactMap(template.variable)
                    + template.variables.names(in: source.expectations.map(\.operand))
            })
    }

    /// Sends the next request. It gives `nil` after the last, and throws only if it is cancelled.
    public mutating func next() async throws -> Outcome? {
        while let index = pending.last {
            if verdicts[index] != nil {
                pending.removeLast()
            } else if let needed = needs[index].first(where: { verdicts[$0] == nil }) {
                pending.append(needed)
            } else {
                let outcome = await send(index)
                secrets.releaseLog()
                try Task.checkCancellation()
                verdicts[index] = outcome.verdict
                return outcome
            }
        }
        return nil
    }

    private func name(of index: Int) -> String {
        requests[index].endpoint.operationID ?? CallSecrets().masking(address: requests[index].source.requestLine)
    }

    private mutating func send(_ index: Int) async -> Outcome {
        let request = requests[index]
        var outcome = Outcome(name: name(of: index), line: request.source.line)
        if let failed = needs[index].first(where: { verdicts[$0] != .passed }) {
            outcome.verdict = .skipped
            outcome.reasons = ["It needs '\(name(of: failed))', which did not pass."]
            return outcome
        }
        let start = ContinuousClock.now
        var call: PreparedCall?
        do {
            let prepared = try session.prepare(CallSpec(.operation(request.endpoint)))
            call = prepared
            outcome.notes = prepared.guesses
            secrets.learn(from: prepared)
            let response = try await session.response(to: prepared)
            outcome.duration = .now - start
            outcome.status = response.status
            let retries = response.trace.events.count { $0.kind == .retry }
            if retries > 0 { outcome.notes.append("It was sent \(retries + 1) times. --retries 0 sends it once.") }
            secrets.learn(from: prepared, response: response)
            session.remember(response, to: prepared)
            try judge(response, to: prepared, of: request, into: &outcome)
        } catch {
            let diagnosis = Diagnosis(error, of: call)
            outcome.duration = .now - start
            outcome.verdict = .broken
            outcome.reasons = [diagnosis.cause ?? diagnosis.message] + diagnosis.advice(for: .commandLine)
            outcome.reasons = outcome.reasons.map(secrets.masking)
        }
        return outcome
    }

    private func judge(
        _ response: NetworkResponse, to call: PreparedCall, of request: Request, into outcome: inout Outcome
    )
        throws
    {
        let expectations = request.source.expectations
        if response.status >= 400, !expectations.contains(where: \.isAboutStatus) {
            outcome.reasons.append("expected a status below 400, found \(response.status)")
        }
        let exchange = Exchanged(call.request, response)
        let replied = RepliedValues(request.template.checkedReferences, of: nil, in: session)
        _ = try replied.awaited { _ in true }
        for expectation in expectations {
            let operand = try request.template.operand(of: expectation, replied: replied.texts)
            secrets.learn(operand.secrets)
            guard let miss = expectation.miss(in: exchange, filled: operand.text) else { continue }
            let found = miss.remark ?? secrets.showing(miss.found, under: expectation.names)
            let wanted =
                expectation.isOperandAWord ? nil : miss.expected.map { secrets.showing($0, under: expectation.names) }
            let claim = "\(expectation.claim) \(wanted ?? expectation.operand)".trimmed
            outcome.reasons.append("line \(expectation.line): expected \(claim), found \(found)")
        }
        if let catalog = checkedCatalog {
            let check = catalog.check(response, to: call.request, of: nil, baseURL: session.baseURL)
            outcome.reasons += check.differences.map {
                "differs from the description at " + secrets.masking($0.description)
            }
            outcome.notes += check.gaps
        }
        guard !outcome.reasons.isEmpty else { return }
        outcome.verdict = .failed
        guard response.status >= 400, let error = response.error else { return }
        let diagnosis = Diagnosis(error, of: call)
        if let message = diagnosis.serverMessage {
            outcome.reasons.append("The server says: " + secrets.masking(message).prefix(500))
        }
        if Diagnosis.isRefusal(status: response.status) {
            outcome.reasons += call.refusalAdvice + [call.signInAdvice].compactMap { $0 }
        }
    }
}
