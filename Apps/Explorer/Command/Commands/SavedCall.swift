import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// What `call` does around a request of a collection or a `.http` file: the requests that it needs, and its scripts.
struct SavedCall {
    /// With their replies and their variables.
    private(set) var session: Session
    private let secrets: SecretLedger
    private let isOnlyPrinted: Bool

    init(in session: Session, secrets: SecretLedger, isOnlyPrinted: Bool) {
        self.session = session
        self.secrets = secrets
        self.isOnlyPrinted = isOnlyPrinted
    }

    /// Does all that comes before the request. If it is only printed, nothing is sent.
    mutating func prepare(_ given: CallSpec, of catalog: Catalog) async throws -> PreparedCall {
        var spec = session.expectingScripts(catalog.keepingOwnValues(of: given))
        if isOnlyPrinted, spec.endpoint?.scripts.before.contains(where: \.mentions.maySend) ?? false {
            spec.scripts.progress = .leftOut
            return try session.prepare(spec)
        }
        let isAlone = spec.endpoint.map { $0.isOfCollection && $0.scripts.isEmpty } ?? false
        if isAlone, case let call = try session.prepare(spec), call.awaited.isEmpty {
            secrets.stopHoldingLog()
            return call
        }
        session.keepCookiesWhileRunning()
        try await sendRequests(neededBy: spec, sharing: given)
        // With --curl, the stand-in of a sign-in that was not sent has to stay.
        if !isOnlyPrinted || spec.endpoint?.scripts.before.isEmpty == false {
            let report = try await session.runScripts(
                before: &spec, sending: isOnlyPrinted ? .none : .all, secrets: secrets)
            Self.tell(report.notes + report.logs.map { "log: " + $0 })
            guard report.failures.isEmpty, !report.skipsRequest else {
                let cause = report.failures.isEmpty ? "skipped it." : "failed. --no-scripts leaves scripts out."
                throw ErrorReport(
                    exitStatus: 1, lines: ["The request was not sent, since a script \(cause)"] + report.failures)
            }
        }
        let call = try session.prepare(spec)
        secrets.learn(from: call)
        return call
    }

    /// Runs the scripts on the reply, and throws if they fail or if the call has.
    mutating func finish(
        _ call: PreparedCall, with response: NetworkResponse?, after duration: Duration, failure: (any Error)?
    ) async throws {
        guard let response else {
            if let failure { throw failure }
            return Self.tell(["The script on the reply was not run, since that was saved, paged or streamed."])
        }
        let report = try await session.runScripts(
            on: response, to: call, after: duration, sending: .all, secrets: secrets)
        Self.tell(report.notes + report.logs.map { "log: " + $0 })
        if !report.failures.isEmpty {
            let lines = ["The reply failed the request's script. --no-scripts leaves scripts out."] + report.failures
            guard failure is ErrorReport else { throw ErrorReport(exitStatus: 1, lines: lines) }
            Console.report(lines)
        }
        if let failure { throw failure }
    }

    private mutating func sendRequests(neededBy spec: CallSpec, sharing given: CallSpec) async throws {
        var chain = try chain(to: spec, sharing: given)
        guard !isOnlyPrinted else { return }
        try chain.checkIsApproved()
        try await session.startScripts(of: chain.remaining)
        while chain.remaining.count > 1, let outcome = try await chain.next(secrets: secrets) {
            Self.tell((outcome.notes + outcome.logs.map { "log: " + $0 }).map { "\(outcome.name): \($0)" })
            guard outcome.verdict == .passed else {
                throw ErrorReport(
                    exitStatus: ErrorReport.exitStatus(for: outcome.status) ?? 1,
                    lines: ["'\(outcome.name)' had to be sent first, and failed."] + outcome.reasons)
            }
            Self.tell(["Sent '\(outcome.name)' first: \(outcome.status ?? 0)."])
        }
        session = chain.session
    }

    /// If the sign-in cannot be made, the request may do without it, as a public one does.
    private mutating func chain(to spec: CallSpec, sharing given: CallSpec) throws -> RequestChain {
        do { return try RequestChain([spec], in: session, isRun: false, specOfNeeded: given.sharingVariables) } catch {
            guard error.endpoint.id != spec.endpoint?.id, !error.endpoint.scripts.after.isEmpty else { throw error }
            session.destination.scriptValues.answered.insert(error.endpoint.id)
            guard let alone = try? RequestChain([spec], in: session, isRun: false, specOfNeeded: given.sharingVariables)
            else { throw error }
            Self.tell(["'\(error.endpoint.id)' cannot sign in first.\n\(error)"])
            return alone
        }
    }

    private static func tell(_ lines: [String]) {
        for line in lines { Console.report(line.pieces(between: "\n")) }
    }
}
