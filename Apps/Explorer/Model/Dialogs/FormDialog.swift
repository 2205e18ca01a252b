import ExplorerScreen

/// A form in a box. It stays open until its owner has accepted the values, so that a mistake loses nothing.
final class FormDialog<Key: FormKey>: Dialog {
    private(set) var isDone: Bool = false
    let form: Form<Key>
    var bindings: [Binding] = []
    var errorMessage: String = ""
    private let title: String
    private var box: Box = Box()
    private var errorLines: [Line] = []

    init(_ title: String, form: Form<Key>) {
        self.title = title
        self.form = form
    }

    var hints: [Binding]? { active.filter { !form.isEditing || !$0.isCharacter } }

    func handle(_ input: Input) {
        if case .click(let point) = input { return form.click(at: point) }
        guard !form.takeText(input), !active.run(input) else { return }
        input.move(form.move)
    }

    func layOut(in body: Rect, footer: Rect) {
        let width = max(1, min(66, body.width - 4))
        errorLines = errorMessage.isEmpty ? [] : Line(errorMessage, .bad).wrapped(to: width)
        box = Box(in: body, width: width, height: form.height(width: width) + errorLines.count)
        form.layOut(in: parts.top)
    }

    func draw(on grid: inout Grid) {
        box.draw(title: Line(title, .heading), on: &grid)
        form.draw(on: &grid, isFocused: true)
        grid.draw(errorLines, in: parts.bottom)
    }

    private var parts: (top: Rect, bottom: Rect) { box.inside.split(top: box.inside.height - errorLines.count) }

    private var active: [Binding] {
        let discard = Binding(.escape, hint: "discard", when: !form.isEditing) { self.isDone = true }
        return bindings + KeyRow.fields(of: form).bindings + [discard]
    }
}
