import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// What `o` takes: a URL, which is fetched, or a method and a URL or a curl command, which open as a form.
struct OpenController: Controller {
    private static let methods: Set<String> = [
        "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "QUERY", "WEBSOCKET",
    ]

    let workspace: Workspace
    let forms: FormController
    let calls: CallController

    func ask() {
        let place = calls.serverOfTypedPaths == nil ? "a URL" : "a URL or a path"
        let prompt = Prompt("Open:", placeholder: "\(place), POST before it, or a curl command") {
            self.open($0.trimmed)
        }
        // One line would lose the command's line breaks, and show its secrets.
        prompt.takesPaste = CurlReader.isCommand
        window.present(prompt)
    }

    private func open(_ text: String) {
        guard !text.isEmpty else { return }
        if CurlReader.isCommand(text) { return open(command: text) }
        guard case (let word, let rest?) = text.cut(at: " "), Self.methods.contains(word.uppercased()) else {
            return calls.open(address: whole(text))
        }
        let spec = CallSpec(.address(HTTPMethod(rawValue: word.uppercased()), whole(rest.trimmed)))
        forms.openFilled(RequestForm(filledFrom: matching(spec), window: window))
    }

    private func open(command: String) {
        do {
            let reader = try CurlReader(command, environment: workspace.session.settings.environment)
            forms.openFilled(RequestForm(filledFrom: matching(reader.spec), only: true, window: window))
            guard !reader.notes.isEmpty else { return window.reportSuccess("Nothing is sent until you press Enter.") }
            let lines = reader.notes.map { Line("! " + $0, .warning) }
            window.present(TextDialog("About this command", lines, bindings: [Binding(.enter, hint: "to the form")]))
        } catch {
            errors.report(error, in: "Reading the curl command")
        }
    }

    private func matching(_ spec: CallSpec) -> CallSpec { OperationIndex(workspace.session).matching(spec) }

    private func whole(_ text: String) -> String {
        let isWhole = TypedAddress.hasScheme(text) || TypedAddress.url(text) != nil || text.hasPrefix("${")
        guard let base = calls.serverOfTypedPaths, !isWhole else { return text }
        return TypedAddress.joining(text, to: Template.literal(base.absoluteString))
    }
}
