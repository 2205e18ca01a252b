import ExplorerScreen

/// Something in front of the panes, which takes every key until it is done.
protocol Dialog: AnyObject {
    var isDone: Bool { get }
    /// The hints for the last row, unless the dialog draws that row itself.
    var hints: [Action]? { get }

    func handle(_ input: Input)
    func draw(in area: Rect, on grid: inout Grid)
}

extension Grid {
    /// Fades what is there and draws a frame in the middle of it, for content of about this size.
    mutating func box(in area: Rect, width: Int, height: Int, title: Line, footer: Line = "") -> Rect {
        restyle(area) { $0 = .faint }
        cursor = nil
        // A sliver of the panes behind would only look like a fault.
        let outer = area.centered(
            width: width + 4 > area.width - 8 ? area.width : width + 4,
            height: height + 2 > area.height - 3 ? area.height : height + 2)
        clear(outer.inset(x: -1))
        return frame(outer, title: title, footer: footer, isFocused: true)
    }
}
