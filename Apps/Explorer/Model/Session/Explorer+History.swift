import ExplorerCatalog
import ExplorerScreen
import ExplorerStorage
import Libretto
import LibrettoPlumbing

extension Explorer {
    func record(_ call: Call, outcome: String) {
        jobs.write { [storage, stored = call.stored, redactor = Redactor(request: call.request)] in
            try storage.record(stored, outcome: outcome, redactor: redactor)
        } then: { [self] outcome in
            // Every call would say the same again.
            guard case .failure(let error) = outcome,
                !failures.contains(where: { $0.message == Failure.words(for: error) })
            else { return }
            report(error, in: "Keeping the history")
        }
    }

    func showHistory() {
        list(
            "History", empty: "Nothing has been sent yet.", load: { try $0.history() },
            remove: { try $0.removeFromHistory($1) })
    }

    func showSaved() {
        let empty = "No request is saved. S saves the open form."
        list("Saved requests", empty: empty, load: { try $0.savedRequests() }, remove: { try $0.removeSaved($1) })
    }

    func askToSaveRequest() {
        guard let sheet else {
            notice = Line("Open an endpoint or a URL first.", .warning)
            return
        }
        let stored = sheet.stored(api: endpoints?.catalog.title)
        let redactor = (try? call(for: sheet)).map { Redactor(request: $0.request) } ?? sheet.redactor
        let prompt = Prompt("Save the request as:", placeholder: "a name") { [self] text in
            let name = text.trimmed
            guard !name.isEmpty else {
                notice = Line("It was not saved, as it has no name.", .warning)
                return
            }
            store("Saving the request", { try $0.save(stored, as: name, redactor: redactor) }) { [self] saved in
                let part = saved.first?.body == Redactor.mask ? "body" : "secrets"
                let loss = saved.first?.isRedacted == true ? ", without its \(part)" : ""
                notice = Line("Saved “\(name)”\(loss). B lists the saved requests.", .good)
            }
        }
        present(prompt)
    }

    /// Uses the stored files in turn with every other use, and reports a failure.
    func store<Value: Sendable>(
        _ subject: String, _ work: @escaping @Sendable (Storage) throws -> Value, then finish: @escaping (Value) -> Void
    ) {
        jobs.write { [storage] in
            try work(storage)
        } then: { [self] outcome in
            do { finish(try outcome.get()) } catch { report(error, in: subject) }
        }
    }

    private func list(
        _ title: String, empty: String, load: @escaping @Sendable (Storage) throws -> [StoredRequest],
        remove: @escaping @Sendable (Storage, StoredRequest) throws -> [StoredRequest]
    ) {
        func show(_ all: [StoredRequest], at row: Int) {
            let requests = all.filter { $0.api == nil || $0.api == endpoints?.catalog.title }
            guard !requests.isEmpty else {
                notice = Line(empty, .faint)
                return
            }
            let details = { (row: Int) in requests[row].lines }
            let dialog = ListDialog(title, rows: requests.map(\.row), selecting: row, details: details) {
                [self] row in
                let request = requests[row]
                let delete = { self.store(title, { try remove($0, request) }) { show($0, at: row) } }
                return [
                    Action(.enter, "open") { self.restore(request) },
                    Action("r", "send") { self.restore(request).map(self.send) },
                    Action("d", "delete") { [self] in
                        if request.name == nil {
                            delete()
                        } else {
                            confirm("Delete it?", [request.row], verb: "delete", then: delete)
                        }
                    },
                ]
            }
            present(dialog)
        }
        store(title, load) { show($0, at: 0) }
    }

    /// Opens the form of a stored request, and returns it unless a secret has to be typed again.
    @discardableResult
    private func restore(_ request: StoredRequest) -> Sheet? {
        let endpoint = endpoints?.catalog.endpoints.first {
            $0.method.rawValue == request.method && $0.path == request.target
        }
        guard request.api == nil || endpoint != nil else {
            report(
                Complaint("The description no longer has \(request.method) \(request.target)."), in: "Opening a request"
            )
            return nil
        }
        let restored = Sheet(request.api == nil ? nil : endpoint, present: present)
        restored.fill(from: request)
        offerCredentials(to: restored)
        open(restored)
        restored.endpoint.map { endpoints?.select($0) }
        guard restored.form.selectProblem(editing: true) else { return restored }
        notice = Line("Part of this request was not stored. Type it again.", .warning)
        return nil
    }
}

extension StoredRequest {
    fileprivate var row: Line {
        let isGood = outcome?.first == "2"
        let age = date.map { Duration.seconds(-$0.timeIntervalSinceNow).ago } ?? ""
        let label =
            name.map { Line($0.fitted(to: 24), .heading) }
            ?? Line(age.fitted(to: 13), .faint) + Line((outcome ?? "").asWords.fitted(to: 9), isGood ? .good : .bad)
        let query = values.sorted { $0.key < $1.key }.map { "\($0.key.drop { $0 != ":" }.dropFirst())=\($0.value)" }
        return label + " " + Line(method.fitted(to: 7), .method(method)) + Line(target)
            + Line("  " + query.joined(separator: " "), .faint)
    }

    fileprivate var lines: [Line] {
        var lines = [Line(method, .method(method).bold) + " \(target)", ""]
        if let date { lines.append(.fact("Sent", date.formatted(.iso8601), margin: 20)) }
        lines += values.sorted { $0.key < $1.key }.map {
            .fact($0.key.replacing(":", with: " ", maxReplacements: 1), $0.value, margin: 20)
        }
        return lines + (body.map { [""] + $0.split(separator: "\n").prefix(2000).map { .json(String($0)) } } ?? [])
    }
}
