import ExplorerScreen

/// The selected row of a list, and the part of the list in view.
struct ListCursor {
    private(set) var index: Int = 0
    private(set) var area: Rect = Rect(width: 0, height: 1)
    private var top: Int = 0

    mutating func move(_ motion: Motion, count: Int) {
        let distance = motion.distance(height: area.height)
        if case .halfScreens = motion { top = max(0, min(top + distance, count - area.height)) }
        select(index + distance, count: count)
    }

    mutating func select(_ row: Int, count: Int, atTop: Bool = false) {
        index = max(0, min(row, count - 1))
        if atTop { top = index }
    }

    /// Keeps its place when `rows` rows above it have gone.
    mutating func shiftUp(by rows: Int) {
        index = max(0, index - rows)
        top = max(0, top - rows)
    }

    mutating func click(at point: Point, count: Int) {
        let row = top + point.y - area.y
        if area.contains(point), row < count { index = row }
    }

    /// Scrolls until the selection is in `area`.
    mutating func layOut(count: Int, in area: Rect) {
        self.area = area
        select(index, count: count)
        top = max(0, min(top, index), index - max(1, area.height) + 1)
    }

    func rowsInView(count: Int) -> Range<Int> { top..<max(top, min(count, top + area.height)) }

    func draw(count: Int, on grid: inout Grid, isFocused: Bool, row: (Int) -> Line) {
        grid.draw(rowsInView(count: count).map(row), in: area)
        if count > 0 { grid.select(area.row(index - top).inset(x: -1), isFocused: isFocused) }
        grid.scrollbar(beside: area, top: top, count: count)
    }
}
