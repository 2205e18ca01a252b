import ExplorerScreen

/// A form in a box. It stays open until its owner has accepted the values, so that a mistake loses nothing.
final class FormDialog: Dialog {
    var isDone = false
    let form: Form
    var actions: [Action] = []
    var complaint = ""
    private let title: String

    init(_ title: String, form: Form) {
        self.title = title
        self.form = form
    }

    var hints: [Action]? { actions + form.actions + (form.isEditing ? [] : [Action(.escape, "discard")]) }

    func handle(_ input: Input) {
        guard !form.handle(input), !actions.run(input) else { return }
        isDone = input == .key(.escape)
    }

    func draw(in area: Rect, on grid: inout Grid) {
        let lines = complaint.isEmpty ? [] : Line(complaint, .bad).wrapped(to: max(1, min(72, area.width - 4)))
        let inside = grid.box(in: area, width: 72, height: form.height + lines.count, title: Line(title, .heading))
        let (top, bottom) = inside.split(top: inside.height - lines.count)
        form.draw(in: top, on: &grid, isFocused: true)
        grid.draw(lines, in: bottom)
    }
}
