import ExplorerCatalog
import ExplorerExport
import ExplorerScreen
import ExplorerStorage
import Libretto
import LibrettoPlumbing

extension Explorer {
    func showCopyMenu() {
        let result = focus == .result ? results.last : nil
        let sent = focus == .result ? results.first?.call : nil
        guard let sheet = sent?.sheet ?? (focus == .endpoints || focus == .docs ? selectedSheet : sheet) else {
            notice = Line("Select an endpoint first.", .warning)
            return
        }
        let call = { sent ?? self.prepare(sheet) }
        var actions = [
            Action("c", "A curl command") { call().map(self.copyCurl) },
            Action("s", "Swift: the route, its models and its paging") { self.copySwift(of: sheet) },
            Action("u", "The URL") {
                call().map { self.copy(Redactor(request: $0.request).url($0.request.url), as: "the URL") }
            },
        ]
        if let value = result?.selection {
            actions.append(
                Action("v", "The selected value") {
                    self.copy(value.string ?? value.text(indented: true), as: "the value")
                })
        }
        if let body = result?.reply?.body {
            actions.append(Action("b", "The body") { self.copy(String(decoding: body, as: UTF8.self), as: "the body") })
        }
        present(ListDialog(menu: "Copy", actions))
    }

    func copy(_ text: String, as what: String) {
        // Terminals drop a longer offer, or print it.
        let isOffered = text.utf8.count <= 512 << 10
        if isOffered { host.offer(text) }
        notice = Line(isOffered ? "Copied \(what), if the terminal allows it." : "Copying…", .good)
        jobs.start(.copy) { [copy = host.copy] in
            await copy(text)
        } then: { [self] outcome in
            if case .success(let tool?) = outcome {
                notice = Line("Copied \(what) with \(tool).", .good)
            } else if !isOffered {
                notice = Line("Not copied: it is too long for the terminal's clipboard. w saves it.", .warning)
            }
        }
    }

    private func copyCurl(_ call: Call) {
        let environment = secretVariables(of: call.sheet)
        do {
            let command = try CurlCommand(call.request, options: settings.connection, environment: environment)
            let unset = command.variables.filter { environment[$0] == nil }
            let note = unset.isEmpty ? "" : "Set \(unset.joined(separator: ", ")) first"
            show(code: command.text, as: "the curl command", file: "request.sh", note: note)
        } catch {
            report(error, in: "Writing a curl command")
        }
    }

    private func copySwift(of sheet: Sheet) {
        let result = results.first?.call?.sheet === sheet ? results.first : nil
        let page = result?.replies.first?.page
        let export: @Sendable () throws -> SwiftExport
        if let endpoint = sheet.endpoint, let catalog = endpoints?.catalog {
            let base = settings.baseURL ?? profile?.values.baseURL
            let authentication = Authentication(variables: profile?.stored.secrets ?? [:], environment: [:])
            export = {
                try SwiftExport(
                    catalog: catalog, endpoints: [endpoint], baseURL: base, authentication: authentication, page: page)
            }
        } else if let request = result?.call?.request, let response = result?.replies.first?.response,
            response.isSuccess
        {
            let environment = secretVariables(of: sheet)
            export = { try SwiftExport(request: request, response: response, page: page, environment: environment) }
        } else {
            notice = Line("The models of a URL are made from its reply, so it has to succeed first.", .warning)
            return
        }
        jobs.start(.copy) {
            try export().text
        } then: { [self] outcome in
            do { show(code: try outcome.get(), as: "the Swift", file: "Routes.swift") } catch {
                report(error, in: "Writing Swift")
            }
        }
    }

    /// The variables that the user keeps secrets in, so that copied code can name the same ones.
    private func secretVariables(of sheet: Sheet) -> [String: String] {
        let texts =
            sheet.form.fields.filter(\.expandsVariables).map(\.text) + (profile?.stored.headers.map(\.value) ?? [])
        let defaults = sheet.endpoint?.security.joined().map(\.defaultVariable) ?? []
        let names = Set(
            texts.flatMap { Template($0).variables } + defaults + (profile?.stored.secrets.map(\.value) ?? []))
        return settings.environment.filter { names.contains($0.key) }
    }

    /// Copies code and shows it too, since a terminal may ignore the copy.
    private func show(code: String, as what: String, file: String, note: String = "") {
        copy(code, as: what)
        let save = Action("w", "save to a file") {
            self.askToWrite(what, to: file) { Data((code.trimmed + "\n").utf8) }
        }
        let lines = code.split(separator: "\n", omittingEmptySubsequences: false).prefix(3000).map { Line(String($0)) }
        let dialog = TextDialog(file, lines, actions: [save])
        dialog.footer = .dotted([Line(note, .warning), [save].hints(width: 40)])
        present(dialog)
    }
}
