import ExplorerCatalog
import ExplorerScreen
import ExplorerStorage
import Libretto
import LibrettoPlumbing

extension Explorer {
    func actions(on sheet: Sheet) -> [Action] {
        let (form, hasBody) = (sheet.form, sheet.form.fields.contains(where: \.isWholeBody))
        let (send, edit) = ({ self.send(sheet) }, { self.editBody(of: sheet) })
        let isInBody = form.isEditing && form.selected?.isWholeBody == true
        let always = [
            Action(.control("s"), isInBody ? "send" : "", run: send),
            Action(.control("o"), isInBody ? "$EDITOR" : "", run: edit),
        ]
        let enter = Action(.enter, isInBody ? "" : "send", run: send)
        guard !form.isEditing else { return [enter] + always }
        return [enter] + form.actions + always + [
            Action("E", hasBody ? "$EDITOR" : "", run: edit),
            Action("+", "header") { self.askForValue(in: form, allowsQuery: true) },
            Action("y", "copy", run: showCopyMenu), Action("S", "save", run: askToSaveRequest),
        ]
    }

    /// The call that a form makes. If there is none, the form or the last row says why.
    func prepare(_ sheet: Sheet) -> Call? {
        do {
            return try call(for: sheet)
        } catch {
            if !(error is Sheet.HasProblems) { report(error, in: sheet.title.text) }
            if sheet.form.selectProblem(editing: true) { (self.sheet, focus) = (sheet, .form) }
            return nil
        }
    }

    func call(for sheet: Sheet) throws -> Call {
        let values = try sheet.values(in: settings.environment)
        // Headers that were meant for one server do not follow a typed URL to another.
        let homes = [baseURL, startURL].compactMap { $0?.origin }
        let isHome = sheet.endpoint != nil || (sheet.typedURL?.origin).map(homes.contains) == true
        let common = (profile?.values.headers ?? [:]).filter { settings.headers[$0.name] == nil } + settings.headers
        var request = try sheet.request(
            from: values, baseURL: settings.baseURL ?? profile?.values.baseURL,
            common: isHome ? HTTPHeaders(common) : [:])
        request.secretNames.formUnion(profile?.values.secretNames ?? [])
        var advice: [String] = []
        if let endpoint = sheet.endpoint {
            var environment = settings.environment
            for scheme in endpoint.security.joined() {
                let typed = values.first { $0.field.key == "auth:\(scheme.name)" }
                credentials[scheme.name] = typed?.field.text
                if let secret = typed?.text ?? profile?.values.credentials[scheme.name] {
                    environment[scheme.defaultVariable] = secret
                }
            }
            advice = try Authentication(environment: environment).apply(to: &request, for: endpoint)
        }
        return Call(request: request, sheet: sheet, stored: sheet.stored(api: endpoints?.catalog.title), advice: advice)
    }

    /// Fills in the secrets that were typed into other forms, and says where the rest come from.
    func offerCredentials(to sheet: Sheet) {
        for scheme in sheet.endpoint?.security.joined().map({ $0 }) ?? [] {
            guard let index = sheet.form.fields.firstIndex(where: { $0.key == "auth:\(scheme.name)" }) else { continue }
            if let secret = credentials[scheme.name], !sheet.isRestored || sheet.form.fields[index].editor.isEmpty {
                sheet.form.fields[index].text = secret
            }
            let isSet = settings.environment[scheme.defaultVariable]?.isEmpty == false
            let wanted = scheme.kind == .basic ? "user:password" : scheme.kind == .bearer ? "a token" : "the key"
            sheet.form.fields[index].placeholder =
                profile?.values.credentials[scheme.name] != nil
                ? "from the profile"
                : isSet ? "from $\(scheme.defaultVariable)" : "\(wanted), or set \(scheme.defaultVariable)"
        }
    }

    func askForValue(in form: Form, allowsQuery: Bool) {
        let placeholder = "Header-Name: value" + (allowsQuery ? ", or name=value for the query" : "")
        let prompt = Prompt("Add:", placeholder: placeholder) { [self] text in
            guard let sign = text.firstIndex(where: { $0 == ":" || ($0 == "=" && allowsQuery) }),
                case let name = text[..<sign].trimmed, !name.isEmpty
            else {
                notice = text.isEmpty ? nil : Line("Write it as \(placeholder).", .warning)
                return
            }
            form.set(name, in: text[sign] == ":" ? "header" : "query", to: text[sign...].dropFirst().trimmed)
        }
        present(prompt)
    }

    private func editBody(of sheet: Sheet) {
        guard let index = sheet.form.fields.firstIndex(where: \.isWholeBody) else {
            notice = Line("This request has no body to edit as text.", .warning)
            return
        }
        let field = sheet.form.fields[index]
        do {
            let text = try host.edit(field.text, field.placeholder.contains("json") ? "json" : "txt")
            // Editors end a file with a line break, which the body did not have.
            sheet.form.fields[index].text =
                text.utf8.last == 0x0A && field.text.utf8.last != 0x0A ? String(text.unicodeScalars.dropLast()) : text
            sheet.form.select(index)
        } catch {
            report(error, in: "Editing the body")
        }
    }
}
