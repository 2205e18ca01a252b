import ExplorerScreen

/// A form in a box. It stays open until its owner has accepted the values, so that a mistake loses nothing.
final class FormDialog: Dialog {
    var isDone: Bool = false
    let form: Form
    var actions: [Action] = []
    var complaint: String = ""
    private let title: String

    init(_ title: String, form: Form) {
        self.title = title
        self.form = form
    }

    /// A letter is text while a field is being edited.
    var hints: [Action]? {
        form.isEditing
            ? actions.filter { $0.key == .enter } + form.actions : actions + form.actions + [Action(.escape, "discard")]
    }

    func handle(_ input: Input) {
        guard !form.handle(input), !actions.run(input) else { return }
        isDone = input == .key(.escape)
    }

    func draw(in area: Rect, on grid: inout Grid) {
        let width = max(1, min(66, area.width - 4))
        let lines = complaint.isEmpty ? [] : Line(complaint, .bad).wrapped(to: width)
        let height = form.height(width: width) + lines.count
        let inside = grid.box(in: area, width: width, height: height, title: Line(title, .heading))
        let (top, bottom) = inside.split(top: inside.height - lines.count)
        form.draw(in: top, on: &grid, isFocused: true)
        grid.draw(lines, in: bottom)
    }
}
