import ExplorerCatalog
import ExplorerScreen
import Libretto
import LibrettoPlumbing

extension Explorer {
    /// Shows a description's endpoints, in the place of whatever was open.
    public func open(_ catalog: Catalog) {
        endpoints = EndpointList(catalog)
        (sheet, sheets, credentials, results, focus) = (nil, [:], [:], [], .endpoints)
        for warning in catalog.warnings.prefix(50).reversed() {
            var failure = Failure(Complaint(warning), in: "Reading the description")
            failure.isWarning = true
            log(failure)
        }
        guard !catalog.warnings.isEmpty else { return }
        notice = Line("The description has \(catalog.warnings.count.counted("warning")). Press e to read.", .warning)
    }

    /// Sends a GET at once. Until a description is open, one from the first address's server is opened as such.
    public func open(address: String) {
        let sheet = Sheet(nil, present: present)
        sheet.form[Sheet.urlKey] = address
        sheet.form.select(1)
        if endpoints == nil {
            startURL = startURL ?? sheet.typedURL
            // The headers of the command line would go on to whatever server a stranger's description names.
            sheet.opensDescriptions = sheet.typedURL?.origin == startURL?.origin
        }
        open(sheet)
        send(sheet)
    }

    func open(_ sheet: Sheet) {
        (self.sheet, focus) = (sheet, .form)
        let missing = sheet.form.fields.firstIndex { $0.isRequired && $0.editor.isEmpty }
        sheet.form.select(missing ?? sheet.form.index, editing: missing != nil)
    }

    /// The row whose docs are in view.
    var documented: EndpointList.Row? { focus == .form ? sheet?.endpoint.map { .endpoint($0) } : endpoints?.selected }

    var endpointActions: [Action] {
        guard let endpoints else { return [] }
        let clear = Action(.escape, "clear") { endpoints.search("") }
        return [Action(.enter, "open", run: openSelected), Action("/", "search", run: searchEndpoints)]
            + (endpoints.query.isEmpty || focus == .docs ? [] : [clear])
            + [Action(.right, run: openSelected), Action("l", run: openSelected)]
    }

    /// The form of the selected endpoint, as it was left.
    var selectedSheet: Sheet? {
        guard case .endpoint(let endpoint) = endpoints?.selected else { return nil }
        let sheet = sheets[endpoint.id] ?? Sheet(endpoint, present: present)
        sheets[endpoint.id] = sheet
        offerCredentials(to: sheet)
        return sheet
    }

    func searchEndpoints() {
        guard let endpoints else { return }
        focus = .endpoints
        endpoints.search("")
        let prompt = Prompt("Search:", placeholder: "method, path or summary") { _ in self.openSelected() }
        prompt.onChange = endpoints.search
        prompt.onMotion = endpoints.move
        present(prompt)
    }

    func askForURL() {
        let root = (sheet?.typedURL ?? startURL).flatMap { URL(string: "/", relativeTo: $0)?.absoluteURL }
        let base = (baseURL ?? root)?.absoluteString
        let placeholder = base == nil ? "https://…" : "https://…, or a path on this server"
        let prompt = Prompt("Open:", placeholder: placeholder) { [self] in
            let text = $0.trimmed
            guard let base, text.hasPrefix("/") else {
                return text.isEmpty ? () : open(address: text)
            }
            open(address: base.dropLast(base.hasSuffix("/") ? 1 : 0) + text)
        }
        present(prompt)
    }

    private func openSelected() { selectedSheet.map(open) }
}
