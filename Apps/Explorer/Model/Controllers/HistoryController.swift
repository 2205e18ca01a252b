import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// The history and the saved requests.
struct HistoryController: Controller {
    /// A stored request in a list, and how to delete it.
    private struct Item {
        let request: StoredRequest
        let remove: @Sendable () throws -> Void
    }

    let workspace: Workspace
    let forms: FormController
    let calls: CallController

    func record(_ sent: FormCall, outcome: String) {
        workspace.jobs.write { [spec = sent.call.spec, session = sent.session] in
            var request = StoredCall(spec, in: session).request
            request.date = Date()
            request.outcome = outcome
            try session.storage.history.add(request)
        } then: { [errors] outcome in
            if case .failure(let error) = outcome { errors.reportOnce(error, in: "Keeping the history") }
        }
    }

    func showHistory() {
        let storage = workspace.session.storage
        errors.onDisk("Reading the history") {
            try storage.history.entries()
        } then: { [self] entries, damage in
            let items = entries.map { entry in Item(request: entry.request) { try storage.history.remove(entry) } }
            list(items, title: "History", whenEmpty: "Nothing has been sent yet.")
            for error in damage { errors.reportOnce(error, in: "Reading the history") }
        }
    }

    func showSaved() {
        let storage = workspace.session.storage
        errors.onDisk("Reading the saved requests") {
            try storage.savedRequests()
        } then: { [self] requests in
            let items = requests.map { request in Item(request: request) { try storage.removeSaved(request) } }
            list(items, title: "Saved requests", whenEmpty: "No request is saved. S saves the open form.")
        }
    }

    func askToSave() {
        guard let spec = forms.current?.spec else { return window.warn("Open an endpoint or a URL first.") }
        let prompt = Prompt("Save the request as:", placeholder: "a name") { [self] text in
            guard !text.trimmed.isEmpty else { return window.warn("It was not saved, as it has no name.") }
            save(spec, as: text.trimmed)
        }
        window.present(prompt)
    }

    private func save(_ spec: CallSpec, as name: String) {
        errors.onDisk("Saving the request") { [session = workspace.session] in
            let stored = StoredCall(spec, in: session)
            try session.storage.save(stored.request, as: name)
            return stored.withheld
        } then: { [window] withheld in
            guard !withheld.isEmpty else { return window.reportSuccess("Saved “\(name)”. B lists the saved requests.") }
            window.warn("Saved “\(name)”, without \(withheld.joined(separator: ", ")).")
        }
    }

    private func list(_ all: [Item], title: String, whenEmpty: String, selecting row: Int = 0) {
        let api = workspace.session.description?.catalog.title
        let items = all.filter { $0.request.api == nil || $0.request.api == api }
        guard !items.isEmpty else {
            window.notice = Line(whenEmpty, .faint)
            return
        }
        let details = { (row: Int) in items[row].request.lines }
        let dialog = ListDialog(title, rows: items.map(\.request.row), selecting: row, details: details) { [self] row in
            let request = items[row].request
            let delete = { [self] in
                errors.onDisk(title, items[row].remove) { [self] in
                    list(items[..<row] + Array(items[(row + 1)...]), title: title, whenEmpty: whenEmpty, selecting: row)
                }
            }
            return [
                Binding(.enter, hint: "open") { self.restore(request) { _ in } },
                Binding("r", hint: "send") { self.restore(request, then: self.calls.send) },
                Binding("d", hint: "delete", when: request.name == nil, run: delete),
                Binding("d", hint: "delete", when: request.name != nil) {
                    self.window.confirm("Delete it?", [request.row], verb: "delete", then: delete)
                },
            ]
        }
        window.present(dialog)
    }

    /// Opens the form of a stored request, and goes on with it unless a secret has to be typed again.
    private func restore(_ request: StoredRequest, then next: @escaping (RequestForm) -> Void) {
        switch workspace.session.target(of: request) {
        case .found(let target): open(request, for: target, then: next)
        case .uncertain(let endpoints):
            let rows = endpoints.map {
                Line($0.servers.first?.address ?? "no server") + Line("  \($0.summary)", .faint)
            }
            let dialog = ListDialog("Which \(request.method) \(request.target) is it?", rows: rows) { row in
                [Binding(.enter, hint: "choose") { self.open(request, for: .operation(endpoints[row]), then: next) }]
            }
            window.present(dialog)
        case .missing:
            let error = ApplicationError("The description no longer has \(request.method) \(request.target).")
            errors.report(error, in: "Opening a request")
        }
    }

    private func open(_ request: StoredRequest, for target: CallSpec.Target, then next: (RequestForm) -> Void) {
        let form = RequestForm(restoring: request, for: target, window: window)
        let former = workspace.session.formerServer(of: request)
        let lostSecrets = former != nil && form.forgetSecretsOfEnvironment()
        forms.openFilled(form)
        if form.form.selectProblem(editing: true) {
            return window.warn("Part of this request was not stored. Type it again.")
        }
        if let former {
            window.warn("It was stored for \(former)\(lostSecrets ? ", so its credentials are left out" : "").")
        }
        next(form)
    }
}

extension StoredRequest {
    fileprivate var row: Line {
        let pairs = values.sorted(by: <).map { "\($0.key.cut(at: ":").tail ?? $0.key)=\($0.value.truncated(to: 200))" }
        let host = (base ?? server).flatMap { $0.cut(at: "://").tail?.cut(at: "/").head }
        return label + " " + Line.method(method) + Line(target)
            + Line("  " + (pairs + [host].compactMap { $0 }).joined(separator: " "), .faint)
    }

    fileprivate var lines: [Line] {
        var lines = [Line(method, .method(method).bold) + " \(target)", ""]
        if let server = base ?? server, server != "/" { lines.append(.fact("Server", server, margin: 20)) }
        if let date { lines.append(.fact("Sent", date.formatted(.iso8601), margin: 20)) }
        lines += values.sorted(by: <).map {
            .fact($0.key.replacing(":", with: " ", maxReplacements: 1), $0.value, margin: 20)
        }
        return lines + (body.map { [""] + $0.split(separator: "\n").prefix(2000).map { .json(String($0)) } } ?? [])
    }

    /// Its name, or else its age and outcome.
    private var label: Line {
        if let name { return Line(name.fitted(to: 24), .heading) }
        let age = date.map { Duration.seconds(-$0.timeIntervalSinceNow).ago } ?? ""
        let outcome = outcome ?? ""
        return Line(age.fitted(to: 13), .faint)
            + Line(outcome.asWords.fitted(to: 9), outcome.hasPrefix("2") ? .good : .bad)
    }
}
