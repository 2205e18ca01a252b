import ExplorerScreen

/// Text to read or a question to answer. Any of its actions closes it.
final class TextDialog: Dialog {
    private(set) var isDone: Bool = false
    var footer: Line = Line()
    private let title: String
    private let width: Int
    private let actions: [Action]
    private var pager: Pager

    init(_ title: String, _ lines: [Line], hanging: Int = 2, actions: [Action] = []) {
        self.title = title
        self.actions = actions
        width = min(100, max(40, lines.prefix(500).map { $0.truncated(to: 100).columns }.max() ?? 0))
        pager = Pager(lines, hanging: hanging)
    }

    var hints: [Action]? { actions.contains { $0.key == .escape } ? actions : actions + [Action(.escape, "close")] }

    func handle(_ input: Input) {
        if (actions + [Action(.escape), Action("q")]).run(input) {
            isDone = true
        } else if let motion = input.motion {
            pager.move(motion)
        }
    }

    func draw(in area: Rect, on grid: inout Grid) {
        let rows = pager.rows(width: width + 4 > area.width - 8 ? area.width - 4 : width)
        let inside = grid.box(in: area, width: width, height: rows, title: Line(title, .heading), footer: footer)
        pager.draw(in: inside, on: &grid)
    }
}
