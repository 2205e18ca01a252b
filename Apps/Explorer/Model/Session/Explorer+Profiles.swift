import ExplorerCatalog
import ExplorerScreen
import ExplorerStorage
import Libretto
import LibrettoPlumbing

extension Explorer {
    func showProfiles() { store("Reading the profiles", { try $0.profiles() }, then: list) }

    private func list(_ profiles: [Profile]) {
        let all: [Profile?] = [nil] + profiles
        let rows = all.map { entry in
            Line(entry?.name == profile?.stored.name ? "● " : "  ", .good)
                + (entry.map { Line($0.name.fitted(to: 20)) + Line($0.base ?? "", .faint) } ?? "no profile")
        }
        let current = all.firstIndex { $0?.name == profile?.stored.name } ?? 0
        let dialog = ListDialog("Profiles", rows: rows, selecting: current) { [self] row in
            let actions = [Action(.enter, "use") { self.use(all[row]) }, Action("n", "new") { self.edit(nil) }]
            guard let chosen = all[row] else { return actions }
            let delete = Action("d", "delete") { [self] in
                confirm("Delete the profile?", [Line(chosen.name)], verb: "delete") { [self] in
                    store("Deleting the profile", { try $0.removeProfile(named: chosen.name) }) { [self] rest in
                        if profile?.stored.name == chosen.name { profile = nil }
                        list(rest)
                    }
                }
            }
            return actions + [Action("i", "edit") { self.edit(chosen) }, delete]
        }
        present(dialog)
    }

    private func use(_ chosen: Profile?) {
        do {
            profile = try chosen.map { ($0, try $0.resolved(in: settings.environment)) }
            // What was typed for one server is not for another.
            credentials = [:]
            for sheet in sheets.values + [sheet].compactMap({ $0 }) {
                sheet.forgetSecrets()
                offerCredentials(to: sheet)
            }
            let isOverruled = settings.baseURL != nil && chosen?.base != nil
            notice = Line(
                "Using \(chosen.map { "“\($0.name)”" } ?? "no profile")\(isOverruled ? ", with the server of --base" : "").",
                .good)
        } catch {
            report(error, in: "Using a profile")
        }
    }

    private func edit(_ old: Profile?) {
        var fields = [
            FormField(
                place: "", name: "name", isRequired: true, placeholder: "such as staging",
                help: "Start with --profile NAME to use it at once. Esc and then + adds a header."),
            FormField(
                place: "", name: "base URL", placeholder: "the description's own server",
                help: "Replaces the description's server, including its path."),
        ]
        for scheme in Set(endpoints?.catalog.securitySchemes.map(\.name) ?? []).union(
            old?.secrets.keys.map { $0 } ?? []
        ).sorted() {
            let help = "The name of the environment variable that holds the secret. The secret itself is never stored."
            fields.append(FormField(place: "auth", name: scheme, placeholder: "such as API_TOKEN", help: help))
        }
        let form = Form(fields, present: present)
        (form[":name"], form[":base URL"]) = (old?.name ?? "", old?.base ?? "")
        for (name, variable) in old?.secrets ?? [:] { form["auth:\(name)"] = variable }
        for (name, value) in old?.headers.sorted(by: <) ?? [] { form.set(name, in: "header", to: value) }
        form.select(0, editing: old == nil)
        let dialog = FormDialog(old == nil ? "New profile" : "Profile", form: form)
        let save = Action(.enter, "save") { [self, unowned dialog] in self.save(dialog, replacing: old?.name) }
        dialog.actions = [save, Action("+", "add header") { self.askForValue(in: form, allowsQuery: false) }]
        present(dialog)
    }

    private func save(_ dialog: FormDialog, replacing oldName: String?) {
        let (form, base) = (dialog.form, dialog.form[":base URL"].trimmed)
        let changed = Profile(
            name: form[":name"].trimmed, base: base.isEmpty ? nil : base,
            headers: Dictionary(form.values(in: "header")) { $1 }, secrets: Dictionary(form.values(in: "auth")) { $1 })
        jobs.write { [storage] in
            try storage.save(changed, replacing: oldName)
        } then: { [self] outcome in
            if case .failure(let error) = outcome {
                dialog.complaint = Failure.words(for: error)
                return
            }
            dialogs.removeAll { $0 === dialog }
            notice = Line("Saved “\(changed.name)”.", .good)
            if oldName == nil || oldName == profile?.stored.name { use(changed) }
        }
    }
}
