import ExplorerScreen

/// Rows to choose from, with the details of the selected one beneath. Any of its actions closes it.
final class ListDialog: Dialog {
    private(set) var isDone = false
    private let title: String
    private let rows: [Line]
    private let details: ((Int) -> [Line])?
    private let actions: (Int) -> [Action]
    private var cursor = ListCursor()
    private var pager: (row: Int, view: Pager)?
    private var isReadingDetails = false

    /// - Parameter rows: At least one.
    init(
        _ title: String, rows: [Line], selecting row: Int = 0, details: ((Int) -> [Line])? = nil,
        actions: @escaping (Int) -> [Action]
    ) {
        self.title = title
        self.rows = rows
        self.details = details
        self.actions = actions
        cursor.select(row, count: rows.count)
    }

    var hints: [Action]? {
        let reading = Action(.tab, isReadingDetails ? "list" : "scroll details")
        return actions(cursor.index) + (details == nil ? [] : [reading]) + [Action(.escape, "close")]
    }

    func handle(_ input: Input) {
        if (actions(cursor.index) + [Action(.escape), Action("q")]).run(input) {
            isDone = true
        } else if input == .key(.tab) || input == .key(.backTab) {
            isReadingDetails = details != nil && !isReadingDetails
        } else if let motion = input.motion {
            if isReadingDetails { pager?.view.move(motion) } else { cursor.move(motion, count: rows.count) }
        } else if case .click(let point) = input, let row = cursor.row(at: point, count: rows.count) {
            cursor.select(row, count: rows.count)
        }
    }

    func draw(in area: Rect, on grid: inout Grid) {
        let title = Line(title, .heading)
        let list: Rect
        if let details {
            grid.cursor = nil
            let (top, bottom) = area.split(top: min(rows.count, max(1, area.height / 3 - 2)) + 2)
            let place = Line("\(cursor.index + 1) of \(rows.count.grouped)", .faint)
            list = grid.frame(top, title: title, corner: place, isFocused: !isReadingDetails)
            if pager?.row != cursor.index { pager = (cursor.index, Pager(details(cursor.index))) }
            pager?.view.draw(in: grid.frame(bottom, title: "", isFocused: isReadingDetails), on: &grid)
        } else {
            let width = max(30, rows.prefix(500).map { $0.truncated(to: 100).columns }.max() ?? 0)
            list = grid.box(in: area, width: width, height: rows.count, title: title)
        }
        cursor.draw(count: rows.count, in: list, on: &grid, isFocused: !isReadingDetails) { [rows] in rows[$0] }
    }
}
