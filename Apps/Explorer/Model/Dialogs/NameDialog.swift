import ExplorerScreen

/// A question that only a typed name answers with yes. The arrows scroll its text.
final class NameDialog: Dialog {
    private let text: TextDialog
    private let prompt: Prompt

    init(_ title: String, _ lines: [Line], label: String, onEnter: @escaping (String) -> Void) {
        text = TextDialog(title, lines)
        prompt = Prompt(label, onEnter: onEnter)
        prompt.onMotion = text.move
    }

    var isDone: Bool { prompt.isDone }
    var hints: [Binding]? { nil }

    func handle(_ input: Input) { prompt.handle(input) }

    func layOut(in body: Rect, footer: Rect) {
        text.layOut(in: body, footer: footer)
        prompt.layOut(in: body, footer: footer)
    }

    func draw(on grid: inout Grid) {
        text.draw(on: &grid)
        prompt.draw(on: &grid)
    }
}
