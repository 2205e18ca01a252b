import ExplorerScreen

/// One of the areas that the screen is divided into.
enum Pane: CaseIterable {
    case endpoints, docs, form, result
}

/// The focus, the dialogs and the message on the last row: what a controller changes to get the user's attention.
final class Window {
    var size: Size = Size(width: 80, height: 24)
    var focus: Pane = .result
    var isFullScreen: Bool = false
    var hasQuit: Bool = false
    /// The last one is in front.
    var dialogs: [any Dialog] = []
    /// A message on the last row, until the next key.
    var notice: Line?

    func present(_ dialog: any Dialog) { dialogs.append(dialog) }

    func warn(_ text: String) { notice = Line(text, .warning) }

    func reportSuccess(_ text: String) { notice = Line(text, .good) }

    /// Asks a question that only `y` answers with yes.
    func confirm(_ title: String, _ lines: [Line], verb: String, then run: @escaping () -> Void) {
        let bindings = [Binding("y", hint: verb, run: run), Binding("n"), Binding(.escape, hint: "cancel")]
        present(TextDialog(title, lines, bindings: bindings, footer: bindings.hints(width: 60)))
    }
}
