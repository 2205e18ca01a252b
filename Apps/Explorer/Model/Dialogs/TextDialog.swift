import ExplorerScreen

/// Text to read or a question to answer. Any of its bindings closes it.
final class TextDialog: Dialog {
    private(set) var isDone: Bool = false
    private let title: String
    private let footer: Line
    private let width: Int
    private let bindings: [Binding]
    private var pager: Pager
    private var box: Box = Box()

    init(_ title: String, _ lines: [Line], hanging: Int = 2, bindings: [Binding] = [], footer: Line = "") {
        self.title = title
        self.footer = footer
        let takesEscape = bindings.contains { $0.matches(.escape) }
        self.bindings = bindings + [Binding(.escape, or: ["q"], hint: takesEscape ? "" : "close")]
        width = min(100, max(40, lines.prefix(500).map { $0.truncated(to: 100).columns }.max() ?? 0))
        pager = Pager(lines, hanging: hanging)
    }

    var hints: [Binding]? { bindings }

    func handle(_ input: Input) {
        isDone = bindings.run(input)
        if !isDone { input.move(move) }
    }

    func move(_ motion: Motion) { pager.move(motion) }

    func layOut(in body: Rect, footer: Rect) {
        pager.wrap(to: Box(in: body, width: width, height: 1).inside.width)
        box = Box(in: body, width: width, height: pager.rowCount)
        pager.layOut(in: box.inside)
    }

    func draw(on grid: inout Grid) {
        box.draw(title: Line(title, .heading), footer: footer, on: &grid)
        pager.draw(on: &grid)
    }
}
