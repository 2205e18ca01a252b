import ExplorerCatalog
import ExplorerExport
import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// `run`: sends the requests of `.http` files and collections, checks their replies, and reports on each.
struct RunCommand {
    /// One file, ready to be sent.
    private struct FileRun {
        let file: String
        var chain: RequestChain
        let unread: [UnreadBlock]
    }

    private typealias Opened = (file: String, catalog: Catalog)

    private static let interruption: String = "The run was interrupted."
    private static let noFiles: UsageError = UsageError(
        "Name a .http file or a Postman collection.\nUsage: \(Command.run.usage)")

    private let invocation: Invocation
    private var files: [String] = []
    private var values: [String: String] = [:]

    init(_ invocation: Invocation) throws {
        self.invocation = invocation
        for operand in invocation.operands {
            if case (let name, let value?) = operand.cut(at: "="), !name.containsBytes(of: "/"), !name.isEmpty {
                values[name] = value
            } else {
                files.append(operand)
            }
        }
        if let report = invocation.junitPath, Catalog.isHTTPFile(report) || Self.holdsJSON(report) {
            throw UsageError("--junit would replace \(report). Name the report, as in --junit report.xml.")
        }
        guard !files.isEmpty else { throw Self.noFiles }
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
            let (opened, source) = try openFiles(with: settings)
            audit = try await openDescription(source, in: &session, secrets: secrets)
            let catalogs = opened.map(\.catalog)
            servers = catalogs.flatMap(\.servers).map { CallSecrets().masking(address: URLParts($0.address).root) }
            runs = try prepare(opened, in: session)
            try await session.startScripts(of: catalogs.flatMap(\.endpoints))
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
            var shared = ScriptValues()
            for var run in runs {
                run.chain.session.destination.scriptValues = shared
                shared = try await send(run, secrets: secrets, holdingTo: audit, report: &report).shared
            }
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
        let leftOut = verdicts.count { $0 == .leftOut }
        let skipped = verdicts.count { $0 == .skipped } + leftOut
        try print(["\(passed) passed, \(verdicts.count - passed - skipped) failed, \(skipped) skipped"])
        if passed + leftOut < verdicts.count { throw ErrorReport(exitStatus: 1, lines: []) }
        if passed == 0 {
            throw ErrorReport(exitStatus: 1, lines: ["Scripts skipped every request, so nothing was checked."])
        }
    }

    /// Adds the file's suite to the report, even if the run ends before the file does. Gives what its scripts have set.
    private func send(
        _ run: FileRun, secrets: SecretLedger, holdingTo audit: ReplyAudit?,
        report: inout JUnitReport
    ) async throws -> ScriptValues {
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
        return chain.session.destination.scriptValues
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

    /// As a collection or an environment does, and no earlier report.
    private static func holdsJSON(_ path: String) -> Bool {
        path.hasSuffix(".json") && (try? Data(regularFileAt: path)).map(JSONTokens.opensContainer) ?? false
    }

    /// Gives the files of requests, and what `--check` is to hold their replies to, if that is named among them.
    private func openFiles(with settings: SessionSettings) throws -> (opened: [Opened], source: String?) {
        var environment = settings.fileEnvironment
        environment.given = values
        var opened: [Opened] = []
        var others: [String] = []
        for file in files {
            if Catalog.isHTTPFile(file) {
                opened.append((file, try Catalog(httpFileAt: file, environment: environment)))
            } else if let collection = try Catalog(collectionAt: file, environment: environment) {
                opened.append((file, collection))
            } else {
                others.append(file)
            }
        }
        if let other = others.dropFirst(invocation.has(.check) ? 1 : 0).first {
            throw UsageError(
                "\(CallSecrets().masking(address: other)) is neither a Postman collection nor a file whose name ends in "
                    + ".http or .rest.\nUsage: \(Command.run.usage)")
        }
        guard !opened.isEmpty else { throw Self.noFiles }
        return (opened, others.first)
    }

    private func prepare(_ opened: [Opened], in session: Session) throws -> [FileRun] {
        var runs: [FileRun] = []
        for (file, catalog) in opened {
            let chain = try chain(of: catalog, named: file, in: session, after: runs.last?.chain.scripted ?? .init())
            runs.append(FileRun(file: file, chain: chain, unread: catalog.unreadBlocks))
        }
        let endpoints = opened.flatMap(\.catalog.endpoints)
        let variables = endpoints.compactMap(\.saved).flatMap { $0.allVariables + $0.checkedVariables }
        let unused = Set(values.keys).subtracting(variables).filter { name in
            !endpoints.contains { $0.scripts.all.contains { $0.code.containsBytes(of: name) } }
        }
        // A value may be meant for a block that could not be read.
        if runs.allSatisfy(\.unread.isEmpty), let name = unused.min() {
            throw UsageError("No request has the variable '\(name)'.")
        }
        return runs
    }

    private func chain(of catalog: Catalog, named file: String, in start: Session, after scripted: ScriptMentions.Names)
        throws -> RequestChain
    {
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
        let goals = catalog.endpoints.map { CallSpec(.operation($0)) }
        let chain: RequestChain
        do { chain = try RequestChain(goals, in: session, isRun: true, after: scripted) } catch {
            // Such a block may be the one that was to give what is lacking.
            let unread = catalog.unreadBlocks.prefix(5).map { "\(file): \($0.warning)" }
            throw UsageError(([error.description] + unread).joined(separator: "\n"))
        }
        try chain.checkIsApproved()
        return chain
    }

    /// Gives what `--check` holds the replies to.
    private func openDescription(_ source: String?, in session: inout Session, secrets: SecretLedger) async throws
        -> ReplyAudit?
    {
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
            case .skipped, .leftOut: "skip"
            }
        let reply = outcome.status.map { " → \($0) in \(Int(outcome.duration / .milliseconds(1))) ms" } ?? ""
        let tests =
            outcome.passedTests > 0
            ? ", \(outcome.passedTests) \(outcome.passedTests == 1 ? "test" : "tests") passed" : ""
        let place = outcome.verdict == .passed || outcome.line == 0 ? "" : " (line \(outcome.line))"
        let logs = outcome.logs.flatMap { $0.pieces(between: "\n") }.map { "log: " + $0 }
        let details = outcome.reasons + outcome.notes.map { "note: " + $0 } + logs
        return ["  \(mark) \(outcome.name)\(place)\(reply)\(tests)"] + details.map { "       " + $0 }
    }

    private func print(_ lines: [String]) throws {
        do {
            try Console.output.write(lines.map { $0.visible() + "\n" }.joined())
        } catch let error as FileError where error.code == EPIPE {
            // A reader that has left must not turn a failing run into a success.
        }
    }
}
