import ExplorerCatalog
import ExplorerExport
import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// `run`: sends the requests of `.http` files, checks their replies, and reports on each.
struct RunCommand {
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
            } else if source == nil,
                invocation.checksReplies || operand == invocation.settings.profileName.map({ "@" + $0 })
            {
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
        let junit: OutputFile?
        do {
            runs = try await prepare(in: Session(settings), secrets: secrets)
            junit = try invocation.junitPath.map(OutputFile.init)
        } catch  where !(error is CancellationError) {
            let lines = ErrorReport(error).lines + ["No request of the run was sent."]
            // The report of an earlier run would be taken for this one's.
            if let path = invocation.junitPath { try? OutputFile.write(JUnitReport.text(ofRefusal: lines), to: path) }
            throw ErrorReport(exitStatus: 2, lines: lines)
        }
        var report = JUnitReport()
        for (file, var run) in zip(files, runs) {
            try print([file])
            var outcomes: [FileRun.Outcome] = []
            while let outcome = try await run.next() {
                outcomes.append(outcome)
                try print(Self.lines(of: outcome))
            }
            report.add(outcomes, of: file)
        }
        try junit?.write(Data(report.text.utf8))
        try junit?.finish()
        let verdicts = report.outcomes.map(\.verdict)
        let passed = verdicts.count { $0 == .passed }
        let skipped = verdicts.count { $0 == .skipped }
        try print(["\(passed) passed, \(verdicts.count - passed - skipped) failed, \(skipped) skipped"])
        if passed < verdicts.count { throw ErrorReport(exitStatus: 1, lines: []) }
    }

    private func prepare(in start: Session, secrets: SecretLedger) async throws -> [FileRun] {
        var environment = start.settings.httpFileEnvironment
        environment.given = values
        let catalogs = try files.map { try Catalog(httpFileAt: $0, environment: environment) }
        let session = try await openingDescription(in: start)
        var runs: [FileRun] = []
        for (file, catalog) in zip(files, catalogs) {
            guard !catalog.endpoints.isEmpty else { throw UsageError("\(file) has no requests.") }
            // What concerns one request is told beside it.
            let own = Set(catalog.endpoints.flatMap { $0.template?.warnings ?? [] })
            for warning in catalog.warnings where !own.contains(warning) { Console.report(["\(file): \(warning)"]) }
            runs.append(
                try FileRun(catalog, in: session, secrets: secrets, checksDescription: invocation.checksReplies))
        }
        if let unused = Set(values.keys).subtracting(runs.flatMap(\.variables)).min() {
            throw UsageError("No request has the variable '\(unused)'.")
        }
        return runs
    }

    private func openingDescription(in start: Session) async throws -> Session {
        var session = start
        guard invocation.checksReplies else {
            try await session.completeDestination()
            return session
        }
        guard let source = source ?? session.profile?.stored.source else {
            throw UsageError("--check needs a description. Name one beside the files, or a profile that has one.")
        }
        try await invocation.checkDescribesReplies(session.open(source: source, isForCall: true).catalog)
        return session
    }

    private static func lines(of outcome: FileRun.Outcome) -> [String] {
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
