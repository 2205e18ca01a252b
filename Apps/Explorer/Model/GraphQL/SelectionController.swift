import ExplorerCatalog
import ExplorerSession
import ExplorerStorage
import LibrettoPlumbing

/// Chooses the fields of a GraphQL operation, and remembers that for the operation.
struct SelectionController: Controller {
    let workspace: Workspace

    /// Gives a new form the fields that were last chosen for its operation.
    func recall(for form: RequestForm) {
        guard let (operation, api) = name(of: form) else { return }
        do {
            form.form[.selection] = try workspace.session.storage.selection(of: operation, in: api)
            form.followQuery()
        } catch {
            errors.reportOnce(error, in: "Reading the chosen fields")
        }
    }

    func remember(_ form: RequestForm) {
        guard let (operation, api) = name(of: form) else { return }
        let (storage, selection) = (workspace.session.storage, form.form[.selection].trimmed)
        workspace.jobs.write {
            guard try storage.selection(of: operation, in: api) != selection else { return }
            try storage.save(selection: selection, of: operation, in: api)
        } then: { [errors] outcome in
            if case .failure(let error) = outcome { errors.reportOnce(error, in: "Remembering the chosen fields") }
        }
    }

    func showTree(for form: RequestForm, then next: @escaping () -> Void = {}) {
        guard let operation = form.endpoint?.graphQL else { return }
        guard !form.hasTypedQuery else {
            return window.warn("The query was edited. To choose fields, bring Libretto's back: x on the query.")
        }
        guard !operation.choices.isEmpty else { return window.warn("The result is a plain value, and has no fields.") }
        let dialog = FieldTreeDialog(operation, selection: form.form[.selection], in: window) { selection in
            form.form[.selection] = selection
            form.followQuery()
            remember(form)
            next()
        }
        window.present(dialog)
    }

    private func name(of form: RequestForm) -> (operation: String, api: String)? {
        guard let endpoint = form.endpoint, endpoint.graphQL != nil else { return nil }
        return workspace.session.description.map { (endpoint.signature, $0.catalog.title) }
    }
}
