import ExplorerScreen

/// Rows to choose from, with the details of the selected one beneath. Any of its actions closes it.
final class ListDialog: Dialog {
    private(set) var isDone: Bool = false
    private let title: String
    private let rows: [Line]
    private let details: ((Int) -> [Line])?
    private let actions: (Int) -> [Action]
    /// The rows that match the filter.
    private var shown: [Int]
    private var filter: String = ""
    private var prompt: Prompt?
    private var cursor: ListCursor = ListCursor()
    private var pager: (row: Int, view: Pager)?
    private var isReadingDetails: Bool = false

    /// - Parameter rows: At least one.
    init(
        _ title: String, rows: [Line], selecting row: Int = 0, details: ((Int) -> [Line])? = nil,
        actions: @escaping (Int) -> [Action]
    ) {
        self.title = title
        self.rows = rows
        self.details = details
        self.actions = actions
        shown = Array(rows.indices)
        cursor.select(row, count: rows.count)
    }

    /// A choice between actions, each on a line with its key.
    convenience init(menu title: String, _ actions: [Action]) {
        self.init(title, rows: actions.map { Line($0.keyName, .accent.bold) + "  \($0.title)" }) { row in
            [Action(.enter, "choose", run: actions[row].run)] + actions.map { Action($0.key, run: $0.run) }
        }
    }

    var hints: [Action]? {
        guard prompt == nil else { return nil }
        let reading = Action(.tab, details == nil ? "" : isReadingDetails ? "list" : "details")
        return rowActions + [Action("/", rows.count > 5 ? "filter" : ""), reading, Action(.escape, "close")]
    }

    func handle(_ input: Input) {
        if let prompt {
            prompt.handle(input)
            if prompt.isDone { self.prompt = nil }
        } else if (rowActions + [Action(.escape), Action("q")]).run(input) {
            isDone = true
        } else if input == .key("/") {
            prompt = Prompt("Filter:", text: filter) { _ in }
            prompt?.onChange = { [unowned self] in narrow(to: $0) }
            prompt?.onMotion = { [unowned self] in cursor.move($0, count: shown.count) }
        } else if input == .key(.tab) || input == .key(.backTab) {
            isReadingDetails = details != nil && !isReadingDetails
        } else if let motion = input.motion {
            if isReadingDetails { pager?.view.move(motion) } else { cursor.move(motion, count: shown.count) }
        } else if case .click(let point) = input, let row = cursor.row(at: point, count: shown.count) {
            cursor.select(row, count: shown.count)
        }
    }

    func draw(in area: Rect, on grid: inout Grid) {
        let title = Line(title, .heading) + Line(filter.isEmpty ? "" : " /\(filter)", .warning)
        let list: Rect
        if let details {
            grid.cursor = nil
            let (top, bottom) = area.split(top: min(rows.count, max(1, area.height / 2 - 2)) + 2)
            let place = Line(shown.isEmpty ? "" : "\(cursor.index + 1) of \(shown.count.grouped)", .faint)
            list = grid.frame(top, title: title, corner: place, isFocused: !isReadingDetails)
            if pager?.row != selected { pager = selected.map { ($0, Pager(details($0))) } }
            let inside = grid.frame(bottom, title: "", isFocused: isReadingDetails)
            pager?.view.draw(in: inside, on: &grid)
        } else {
            let width = max(30, rows.prefix(500).map { $0.truncated(to: 100).columns }.max() ?? 0)
            list = grid.box(in: area, width: width, height: rows.count, title: title)
        }
        if shown.isEmpty { grid.draw(Line("None matches.", .faint), in: list) }
        cursor.draw(count: shown.count, in: list, on: &grid, isFocused: !isReadingDetails) { [rows, shown] in
            rows[shown[$0]]
        }
        prompt?.draw(in: area, on: &grid)
    }

    private var selected: Int? { shown.isEmpty ? nil : shown[cursor.index] }
    private var rowActions: [Action] { selected.map(actions) ?? [] }

    private func narrow(to text: String) {
        let terms = text.split(separator: " ").map { SearchTerm(String($0)) }
        shown = rows.indices.filter { row in terms.allSatisfy { $0.isFound(in: rows[row].text) } }
        (filter, cursor) = (text, ListCursor())
    }
}
