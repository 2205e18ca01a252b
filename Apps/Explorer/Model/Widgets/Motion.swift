import ExplorerScreen

/// A vertical movement, the same in every list.
enum Motion: Equatable {
    case rows(Int)
    case halfScreens(Int)
    case first, last

    init?(_ key: Key) {
        switch key {
        case .up, "k", .control("p"): self = .rows(-1)
        case .down, "j", .control("n"): self = .rows(1)
        case .control("u"): self = .halfScreens(-1)
        case .control("d"): self = .halfScreens(1)
        case .pageUp, .control("b"): self = .halfScreens(-2)
        case .pageDown, .control("f"): self = .halfScreens(2)
        case .home, "g": self = .first
        case .end, "G": self = .last
        default: return nil
        }
    }

    /// How many rows it goes in a view of `height` rows. The ends are further away than any list is long.
    func distance(height: Int) -> Int {
        switch self {
        case .rows(let count): count
        case .halfScreens(let count): count * max(1, height / 2)
        case .first: -(Int.max / 2)
        case .last: Int.max / 2
        }
    }
}

/// The selected row of a list, and the part of the list in view.
struct ListCursor {
    private(set) var index: Int = 0
    private(set) var top: Int = 0
    private var area: Rect = Rect(width: 0, height: 1)

    mutating func move(_ motion: Motion, count: Int) {
        let distance = motion.distance(height: area.height)
        if case .halfScreens = motion { top = max(0, min(top + distance, count - area.height)) }
        select(index + distance, count: count)
    }

    mutating func select(_ row: Int, count: Int, atTop: Bool = false) {
        index = max(0, min(row, count - 1))
        if atTop { top = index }
    }

    func row(at point: Point, count: Int) -> Int? {
        area.contains(point) && top + point.y - area.y < count ? top + point.y - area.y : nil
    }

    /// Scrolls until the selection is in `area`, and returns the rows in view.
    mutating func settle(count: Int, in area: Rect) -> Range<Int> {
        self.area = area
        select(index, count: count)
        top = max(0, min(top, index), index - max(1, area.height) + 1)
        return top..<max(top, min(count, top + area.height))
    }

    mutating func draw(count: Int, in area: Rect, on grid: inout Grid, isFocused: Bool, row: (Int) -> Line) {
        grid.draw(settle(count: count, in: area).map(row), in: area)
        if count > 0 { grid.select(area.row(index - top).inset(x: -1), isFocused: isFocused) }
        grid.scrollbar(beside: area, top: top, count: count)
    }
}
