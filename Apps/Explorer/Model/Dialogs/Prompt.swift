import ExplorerScreen

/// One line to type on the last row.
final class Prompt: Dialog {
    private(set) var isDone: Bool = false
    /// Told of every change. Esc changes the text back to what it was.
    var onChange: (String) -> Void = { _ in }
    /// Takes the arrows and the wheel, so that a list can be walked while it is searched.
    var onMotion: (Motion) -> Void = { _ in }
    private let label: String
    private let original: String
    private let placeholder: String
    private let onEnter: (String) -> Void
    private var editor: TextEditor

    init(_ label: String, text: String = "", placeholder: String = "", onEnter: @escaping (String) -> Void) {
        self.label = label
        self.placeholder = placeholder
        self.onEnter = onEnter
        original = text
        editor = TextEditor(text)
    }

    var hints: [Action]? { nil }

    func handle(_ input: Input) {
        let before = editor.text
        if input == .key(.enter) {
            isDone = true
            onEnter(before)
        } else if input == .key(.escape) {
            isDone = true
            if before != original { onChange(original) }
        } else if editor.handle(input) {
            if editor.text != before { onChange(editor.text) }
        } else if let motion = input.motion {
            onMotion(motion)
        }
    }

    func draw(in area: Rect, on grid: inout Grid) {
        let row = grid.bounds.row(grid.size.height - 1).inset(x: 1)
        let (left, right) = row.split(left: min(label.columns + 1, row.width / 2))
        grid.draw(Line(label, .accent.bold), in: left)
        if editor.isEmpty { grid.draw(Line(placeholder, .faint), in: right) }
        let hints = [Action(.enter, "ok"), Action(.escape, "cancel")].hints(width: right.width)
        if (editor.isEmpty ? placeholder : editor.text).columns + hints.columns + 2 <= right.width {
            grid.draw(hints, in: right, alignedRight: true)
        }
        editor.draw(in: right, on: &grid, isEditing: true)
    }
}
