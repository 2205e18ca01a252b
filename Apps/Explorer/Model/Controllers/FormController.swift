import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import LibrettoPlumbing

/// The list of endpoints and their forms.
final class FormController {
    private let workspace: Workspace
    private let errors: ErrorController
    private(set) var endpoints: EndpointList?
    /// The form in the form pane.
    private(set) var current: RequestForm?
    /// Each endpoint's form keeps what was typed into it.
    private var kept: [Endpoint.ID: RequestForm] = [:]

    init(_ workspace: Workspace, errors: ErrorController) {
        self.workspace = workspace
        self.errors = errors
    }

    private var window: Window { workspace.window }

    /// The form of the selected endpoint, as it was left.
    func selectedForm() -> RequestForm? {
        guard let endpoint = endpoints?.selectedEndpoint else { return nil }
        let form = kept[endpoint.id] ?? RequestForm(CallSpec(.operation(endpoint)), window: window)
        kept[endpoint.id] = form
        form.offer(workspace.session.credentials)
        return form
    }

    /// Lists a description's endpoints, and forgets every form.
    func show(_ catalog: Catalog) {
        endpoints = EndpointList(catalog)
        current = nil
        kept = [:]
        window.focus = .endpoints
    }

    /// Shows a form, and starts to edit its first required value that is missing.
    func open(_ form: RequestForm) {
        current = form
        window.focus = .form
        form.form.editFirstMissingValue()
    }

    /// Makes a form the current one, without going there.
    func keepBehindResult(_ form: RequestForm) { current = form }

    func openSelected() { selectedForm().map(open) }

    func searchEndpoints() {
        guard let endpoints else { return }
        window.focus = .endpoints
        endpoints.search("")
        let prompt = Prompt("Search:", placeholder: "method, path or summary") { _ in self.openSelected() }
        prompt.onChange = endpoints.search
        prompt.onMotion = endpoints.move
        window.present(prompt)
    }

    /// The call that a form makes. If there is none, the form or the last row says why.
    func prepare(_ form: RequestForm) -> PreparedCall? {
        do {
            if form.checkForMasks() {
                let call = try workspace.session.prepare(form.spec)
                form.rememberSecrets(in: &workspace.session.credentials)
                return call
            }
        } catch let error as CallProblems {
            if !form.show(error) { errors.report(error, in: form.title.text) }
        } catch {
            errors.report(error, in: form.title.text)
        }
        if form.form.selectProblem(editing: true) {
            current = form
            window.focus = .form
        }
        return nil
    }

    /// What was typed for one server is not for another.
    func forgetSecrets() {
        for form in kept.values + [current].compactMap({ $0 }) {
            form.forgetSecrets()
            form.offer(workspace.session.credentials)
        }
    }

    func askForValue() {
        guard let form = current else { return }
        window.present(Prompt.forNamedValue(allowsQuery: true, in: window) { form.set(.parameter($0, $1), to: $2) })
    }

    func editBody() {
        guard let form = current?.form, let index = form.fields.firstIndex(where: \.isMultiline) else {
            return window.warn("This request has no body to edit as text.")
        }
        let field = form.fields[index]
        do {
            var text = try workspace.host.edit(field.text, field.holdsJSON ? "json" : "txt")
            // Editors end a file with a line break, which the body did not have.
            if text.unicodeScalars.last == "\n", field.text.unicodeScalars.last != "\n" {
                text.unicodeScalars.removeLast()
            }
            form.fields[index].text = text
            form.select(index)
        } catch {
            errors.report(error, in: "Editing the body")
        }
    }
}
