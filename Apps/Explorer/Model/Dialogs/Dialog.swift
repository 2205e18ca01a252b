import ExplorerScreen

/// Something in front of the panes, which takes every key until it is done.
protocol Dialog: AnyObject {
    var isDone: Bool { get }
    /// The bindings to show on the last row, unless the dialog draws that row itself.
    var hints: [Binding]? { get }

    func handle(_ input: Input)
    /// `body` is the area of the panes.
    func layOut(in body: Rect, footer: Rect)
    func draw(on grid: inout Grid)
}

/// A frame in the middle of the panes.
struct Box {
    private var background: Rect = Rect(width: 0, height: 0)
    private var frame: Rect = Rect(width: 0, height: 0)

    init() {}

    /// For content of about this size.
    init(in area: Rect, width: Int, height: Int) {
        background = area
        // A sliver of the panes behind would only look like a fault.
        frame = area.centered(
            width: width + 4 > area.width - 8 ? area.width : width + 4,
            height: height + 2 > area.height - 3 ? area.height : height + 2)
    }

    var inside: Rect { frame.insideFrame }

    /// Fades the panes, and draws the frame over them.
    func draw(title: Line, footer: Line = "", on grid: inout Grid) {
        grid.restyle(background) { $0 = .faint }
        grid.cursor = nil
        grid.clear(frame.inset(x: -1))
        grid.frame(frame, title: title, footer: footer, isFocused: true)
    }
}
