import ExplorerCatalog
import ExplorerExport
import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// `run`: sends the requests of `.http` files, checks their replies, and reports on each.
struct RunCommand {
    /// One file, ready to be sent.
    private struct FileRun {
        let file: String
        let chain: RequestChain
        let unread: [UnreadBlock]
    }

    private static let interruption: String = "The run was interrupted."

    private let invocation: Invocation
    private var files: [String] = []
    private var values: [String: String] = [:]
    /// What `--check` holds the replies to, unless that is the profile's description.
    private var source: String?

    init(_ invocation: Invocation) throws {
        self.invocation = invocation
        for operand in invocation.operands {
            if case (let name, let value?) = operand.cut(at: "="), !name.containsBytes(of: "/"), !name.isEmpty {
                values[name] = value
            } else if Catalog.isHTTPFile(operand) {
                files.append(operand)
            } else if source == nil, invocation.has(.check) {
                source = operand
            } else {
                throw UsageError(
                    "run takes files whose names end in .http or .rest, and NAME=VALUE.\nUsage: \(Command.run.usage)")
            }
        }
        if let report = invocation.junitPath, Catalog.isHTTPFile(report) {
            throw UsageError("--junit would replace \(report). Name the report, as in --junit report.xml.")
        }
        guard !files.isEmpty else { throw UsageError("Name a .http file.\nUsage: \(Command.run.usage)") }
    }

    func run() async throws {
        var settings = invocation.settings
        let secrets = SecretLedger(holdingLogOf: &settings)
        defer { secrets.releaseLog() }
        let runs: [FileRun]
        let audit: ReplyAudit?
        let junit: OutputFile?
        var report = JUnitReport()
        var servers: [String] = []
        do {
            var session = try Session(settings)
            defer { if session.baseURL != nil, let server = session.destination.shownServer { servers = [server] } }
            audit = try await openDescription(in: &session, secrets: secrets)
            var environment = settings.fileEnvironment
            environment.given = values
            let catalogs = try files.map { try Catalog(httpFileAt: $0, environment: environment) }
            servers = catalogs.flatMap(\.servers).map { CallSecrets().masking(address: URLParts($0.address).root) }
            runs = try prepare(catalogs, in: session)
            junit = try invocation.junitPath.map(OutputFile.init)
        } catch {
            let cause = Task.isCancelled ? [Self.interruption] : ErrorReport(error).lines
            let lines = cause + ["No request of the run was sent."]
            // The report of an earlier run would be taken for this one's.
            report.add([.refusal(lines)], of: "libretto run", servers: servers, profile: settings.profileName)
            if let path = invocation.junitPath { try? OutputFile.write(report.text, to: path) }
            throw ErrorReport(exitStatus: 2, lines: lines)
        }
        do {
            for run in runs { try await send(run, secrets: secrets, holdingTo: audit, report: &report) }
        } catch {
            let cause = error is CancellationError ? [Self.interruption] : ErrorReport(error).lines
            report.add([.refusal(cause, while: "Finishing the run")], of: "libretto run", servers: [], profile: nil)
            try junit?.write(Data(report.text.utf8))
            try junit?.finish()
            throw error
        }
        if let audit, let file = invocation.mendFile { mend(into: file, by: audit, report: &report) }
        try junit?.write(Data(report.text.utf8))
        try junit?.finish()
        let verdicts = report.outcomes.map(\.verdict)
        let passed = verdicts.count { $0 == .passed }
        let skipped = verdicts.count { $0 == .skipped }
        try print(["\(passed) passed, \(verdicts.count - passed - skipped) failed, \(skipped) skipped"])
        if passed < verdicts.count { throw ErrorReport(exitStatus: 1, lines: []) }
    }

    /// Adds the file's suite to the report, even if the run ends before the file does.
    private func send(
        _ run: FileRun, secrets: SecretLedger, holdingTo audit: ReplyAudit?,
        report: inout JUnitReport
    ) async throws {
        var chain = run.chain
        let servers = chain.servers
        let profile = chain.session.profile?.stored.name
        var outcomes: [RequestChain.Outcome] = []
        defer { report.add(outcomes, of: run.file, servers: servers, profile: profile) }
        let place = servers.isEmpty ? "" : " → " + servers.joined(separator: ", ")
        try print([run.file + place + (profile.map { " (@\($0))" } ?? "")])
        outcomes = run.unread.map(RequestChain.Outcome.failure)
        try print(outcomes.flatMap(Self.lines))
        while let outcome = try await chain.next(secrets: secrets, holdingTo: audit) {
            outcomes.append(outcome)
            try print(Self.lines(of: outcome))
        }
    }

    /// What cannot be mended counts as one more failure.
    private func mend(into file: OverlayFile, by audit: ReplyAudit, report: inout JUnitReport) {
        var lines: [String]
        do {
            lines = try CheckReport(audit: audit, file: file).conclude()
        } catch {
            lines = ErrorReport(error).lines
        }
        // Each of these has failed its own request.
        lines.removeAll(where: audit.check.gaps.contains)
        guard !lines.isEmpty else { return }
        Console.report(lines)
        report.add([.refusal(lines, while: "Mending the description")], of: "--mend", servers: [], profile: nil)
    }

    private func prepare(_ catalogs: [Catalog], in session: Session) throws -> [FileRun] {
        let runs = try zip(files, catalogs).map { file, catalog in
            FileRun(file: file, chain: try chain(of: catalog, named: file, in: session), unread: catalog.unreadBlocks)
        }
        let variables = catalogs.flatMap(\.endpoints).compactMap(\.saved).flatMap {
            $0.allVariables + $0.checkedVariables
        }
        // A value may be meant for a block that could not be read.
        if runs.allSatisfy(\.unread.isEmpty), let unused = Set(values.keys).subtracting(variables).min() {
            throw UsageError("No request has the variable '\(unused)'.")
        }
        return runs
    }

    private func chain(of catalog: Catalog, named file: String, in start: Session) throws -> RequestChain {
        guard !catalog.endpoints.isEmpty else { throw UsageError("\(file) has no requests.") }
        // What concerns one request is told beside it.
        let remarks = catalog.endpoints.compactMap(\.saved).flatMap { $0.plan.omissions + $0.plan.notes }
        let own = Set(remarks + catalog.unreadBlocks.map(\.warning))
        for warning in catalog.warnings where !own.contains(warning) {
            Console.report(["\(file): \(warning)"])
        }
        var session = start
        session.open(APIDescription(catalog))
        session.keepCookiesWhileRunning()
        let chain = try RequestChain(catalog.endpoints.map { CallSpec(.operation($0)) }, in: session, checksGoals: true)
        try chain.checkIsApproved()
        return chain
    }

    /// Gives what `--check` holds the replies to.
    private func openDescription(in session: inout Session, secrets: SecretLedger) async throws -> ReplyAudit? {
        guard invocation.has(.check) else {
            try await session.completeDestination()
            return nil
        }
        guard let source = source ?? session.profile?.stored.source else {
            throw UsageError("--check needs a description. Name one beside the files, or a profile that has one.")
        }
        return try await invocation.audit(of: session.open(source: source, isForCall: true).catalog, secrets: secrets)
    }

    private static func lines(of outcome: RequestChain.Outcome) -> [String] {
        let mark =
            switch outcome.verdict {
            case .passed: "ok  "
            case .failed, .broken: "FAIL"
            case .skipped: "skip"
            }
        let reply = outcome.status.map { " → \($0) in \(Int(outcome.duration / .milliseconds(1))) ms" } ?? ""
        let place = outcome.verdict == .passed ? "" : " (line \(outcome.line))"
        let details = outcome.reasons + outcome.notes.map { "note: " + $0 }
        return ["  \(mark) \(outcome.name)\(place)\(reply)"] + details.map { "       " + $0 }
    }

    private func print(_ lines: [String]) throws {
        do {
            try Console.output.write(lines.map { $0.visible() + "\n" }.joined())
        } catch let error as FileError where error.code == EPIPE {
            // A reader that has left must not turn a failing run into a success.
        }
    }
}
