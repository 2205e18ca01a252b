import ExplorerScreen

/// Text to read: wrapped to its area and scrolled.
struct Pager {
    private let lines: [Line]
    private let hanging: Int
    private var wrapped: (width: Int, lines: [Line])?
    private var top: Int = 0
    private var height: Int = 1

    init(_ lines: [Line] = [], hanging: Int = 0) {
        self.lines = lines
        self.hanging = hanging
    }

    var text: String { lines.map(\.text).joined(separator: "\n") }

    mutating func move(_ motion: Motion) {
        top = max(0, min(top + motion.distance(height: height), (wrapped?.lines.count ?? 0) - height))
    }

    /// How many rows the text takes at this width.
    mutating func rows(width: Int) -> Int {
        if wrapped?.width != width {
            let rows = lines.flatMap { line in
                // A fact's value continues under itself, not under its name.
                let name = line.spans.count > 1 && line.spans[0].style == .faint ? line.spans[0].text : ""
                let margin = name.drop { $0 == " " }.columns
                return line.wrapped(to: width, hanging: name.hasSuffix(" ") ? margin : hanging)
            }
            wrapped = (width, rows)
        }
        return wrapped?.lines.count ?? 0
    }

    mutating func draw(in area: Rect, on grid: inout Grid) {
        let count = rows(width: area.width)
        height = area.height
        move(.rows(0))
        grid.draw((wrapped?.lines ?? []).dropFirst(top), in: area)
        grid.scrollbar(beside: area, top: top, count: count)
    }
}
