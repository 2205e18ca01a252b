import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// What a collection or a `.http` file does beyond its requests: its scripts, and the variables that it takes from the
/// process. It asks before either reaches a server that the user has not agreed to.
final class ScriptController: Controller {
    /// What scripts did, and the variables as they left them.
    struct Outcome: Sendable {
        let report: ScriptReport
        let values: ScriptValues
    }

    /// Something that is asked about once for each file and destination.
    private enum Consent: Hashable {
        case variable(String, origin: String)
        case requestsOfScripts
    }

    let workspace: Workspace
    private var given: Set<Consent> = []
    /// A log may repeat what any earlier call sent or was given.
    private(set) var secrets: SecretLedger = SecretLedger()

    init(workspace: Workspace) { self.workspace = workspace }

    var sending: ScriptSending { given.contains(.requestsOfScripts) ? .approved : .reads }

    func forgetConsents() { given = [] }

    /// Goes on once the user has agreed to all that `sent` does beyond its own request.
    func askIfNeeded(before sent: FormCall, then goOn: @escaping () -> Void) {
        let endpoint = sent.call.spec.endpoint
        let origin = sent.call.request.url.origin
        var wanted = (endpoint?.saved?.processVariables ?? []).map { Consent.variable($0, origin: origin) }
        if sent.call.spec.scripts.progress != .leftOut,
            endpoint?.scripts.all.contains(where: \.mentions.maySend) ?? false
        {
            wanted.append(.requestsOfScripts)
        }
        wanted.removeAll(where: given.contains)
        guard !wanted.isEmpty else { return goOn() }
        let facts = wanted.map { consent in
            switch consent {
            case .variable(let name, let origin):
                Line("The file sends $\(name), of your environment, to \(sent.call.secrets.masking(origin)).", .warning)
            case .requestsOfScripts:
                Line("Its scripts may send requests of their own, which can change data. Those go at once.", .warning)
            }
        }
        let allow = { [self] in
            given.formUnion(wanted)
            goOn()
        }
        if wanted.contains(.requestsOfScripts), let profile = sent.session.profile?.stored, profile.isProtected {
            return window.askForName(profile.name, title: "Allow this?", [sent.title, ""] + facts, then: allow)
        }
        let agree = Binding("y", hint: "allow", run: allow)
        let bindings = [agree, Binding("n"), Binding(.escape, hint: "cancel")]
        window.present(
            TextDialog("Allow this?", [sent.title, ""] + facts, bindings: bindings, footer: bindings.hints(width: 70)))
    }

    /// Runs the scripts before a call, and gives the call as they have left it, unless they stop it.
    func run(before sent: FormCall, then goOn: @escaping (CallSpec) -> Void) {
        let waiting = Activity(title: sent.title, verb: "Running the script")
        activity.run(waiting) { [session = workspace.session, spec = sent.call.spec, sending, secrets] _ in
            var (session, spec) = (session, spec)
            try await session.startScripts(of: [spec.endpoint].compactMap { $0 })
            let report = try await session.runScripts(before: &spec, sending: sending, secrets: secrets)
            return (spec, Outcome(report: report, values: session.destination.scriptValues))
        } then: { [self] result in
            do {
                let (spec, outcome) = try result.get()
                take(outcome, of: sent)
                if outcome.report.skipsRequest { return window.warn("A script skipped the request. Nothing was sent.") }
                if outcome.report.failures.isEmpty { return goOn(spec) }
                window.warn("A script failed, so nothing was sent. Press e to read.")
            } catch {
                errors.report(error, in: sent.subject)
            }
        }
    }

    /// Keeps what the scripts have set, and lists what they have to say.
    func take(_ outcome: Outcome, of sent: FormCall) {
        guard sent.session.destination.id == workspace.session.destination.id else { return }
        workspace.session.destination.scriptValues = outcome.values
        let report = outcome.report
        for (lines, isWarning) in [(report.notes + report.logs, true), (report.failures, false)] where !lines.isEmpty {
            let diagnosis = Diagnosis(ApplicationError(lines.joined(separator: "\n")))
            errors.add(ErrorEntry(diagnosis: diagnosis, subject: "Script of " + sent.subject, isWarning: isWarning))
        }
    }

    /// Sums up the scripts on a reply in the last row.
    func announce(_ report: ScriptReport) {
        if let first = report.failures.first {
            let more = report.failures.count > 1 ? "\(report.failures.count) failures; e lists them. " : ""
            return window.warn(more + first)
        }
        let parts = [
            report.passedCount > 0 ? "\(report.passedCount.counted("test")) passed." : nil,
            report.namesSet.isEmpty ? nil : "Set \(report.namesSet.sorted().joined(separator: ", ")).",
            (report.logs + report.notes).isEmpty ? nil : "Press e for the script's log.",
        ].compactMap { $0 }
        if !parts.isEmpty { window.reportSuccess(parts.joined(separator: " ")) }
    }
}
