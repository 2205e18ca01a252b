import ExplorerScreen

/// Text to read: wrapped to its area and scrolled.
struct Pager {
    private let lines: [Line]
    private let hanging: Int
    private var rows: [Line] = []
    private var wrappedWidth: Int?
    private var top: Int = 0
    private var area: Rect = Rect(width: 0, height: 1)

    init(_ lines: [Line] = [], hanging: Int = 0) {
        self.lines = lines
        self.hanging = hanging
    }

    /// How many rows the text takes as it was last wrapped.
    var rowCount: Int { rows.count }

    mutating func move(_ motion: Motion) {
        top = max(0, min(top + motion.distance(height: area.height), rows.count - area.height))
    }

    mutating func wrap(to width: Int) {
        guard wrappedWidth != width else { return }
        wrappedWidth = width
        rows = lines.flatMap { line in
            // A fact's value continues under itself, not under its name.
            let name = line.spans.count > 1 && line.spans[0].style == .faint ? line.spans[0].text : ""
            let margin = name.drop { $0 == " " }.columns
            return line.wrapped(to: width, hanging: name.hasSuffix(" ") ? margin : hanging)
        }
    }

    mutating func layOut(in area: Rect) {
        self.area = area
        wrap(to: area.width)
        move(.rows(0))
    }

    func draw(on grid: inout Grid) {
        grid.draw(rows.dropFirst(top), in: area)
        grid.scrollbar(beside: area, top: top, count: rows.count)
    }
}
