import ExplorerScreen

/// Rows to choose from, with the details of the selected one beneath. Any of a row's bindings closes it.
final class ListDialog: Dialog {
    private(set) var isDone: Bool = false
    /// What each row is called. With these the filter is a search: rows whose name fits come first, and Enter chooses.
    var names: [String]?
    private let title: String
    private let rows: [Line]
    private let details: ((Int) -> [Line])?
    private let bindings: (Int) -> [Binding]
    /// The rows that match the filter.
    private var shown: [Int]
    private var filter: String = ""
    private var prompt: Prompt?
    private var cursor: ListCursor = ListCursor()
    private var detailsPager: Pager = Pager()
    private var rowOfDetails: Int?
    private var isReadingDetails: Bool = false
    /// The two frames of a list with details.
    private var frames: (top: Rect, bottom: Rect)?
    /// The frame of a list without.
    private var box: Box = Box()

    /// - Parameter rows: At least one.
    init(
        _ title: String, rows: [Line], selecting row: Int = 0, details: ((Int) -> [Line])? = nil,
        bindings: @escaping (Int) -> [Binding]
    ) {
        self.title = title
        self.rows = rows
        self.details = details
        self.bindings = bindings
        shown = Array(rows.indices)
        cursor.select(row, count: rows.count)
    }

    /// A choice between bindings, each on a line with its key.
    convenience init(menu title: String, _ all: [Binding]) {
        let menu = all.filter(\.isEnabled)
        self.init(title, rows: menu.map { Line($0.keys[0].label, .accent.bold) + "  \($0.hint)" }) { row in
            [Binding(.enter, hint: "choose", run: menu[row].run)] + menu.map { Binding($0.keys[0], run: $0.run) }
        }
    }

    var hints: [Binding]? { prompt == nil ? rowBindings + ownBindings : nil }

    func handle(_ input: Input) {
        if let prompt {
            prompt.handle(input)
            if prompt.isDone { self.prompt = nil }
            if names != nil, input == .key(.enter) { isDone = rowBindings.run(input) }
        } else if rowBindings.run(input) {
            isDone = true
        } else if case .click(let point) = input {
            cursor.click(at: point, count: shown.count)
        } else if !ownBindings.run(input) {
            input.move(move)
        }
    }

    func layOut(in body: Rect, footer: Rect) {
        prompt?.layOut(in: body, footer: footer)
        guard let details else {
            let widest = rows.prefix(500).map { $0.truncated(to: 100).columns }.max() ?? 0
            box = Box(in: body, width: max(30, widest, title.columns), height: rows.count)
            return cursor.layOut(count: shown.count, in: box.inside)
        }
        let (top, bottom) = body.split(top: min(rows.count, max(1, body.height / 2 - 2)) + 2)
        frames = (top, bottom)
        cursor.layOut(count: shown.count, in: top.insideFrame)
        if rowOfDetails != selected { detailsPager = Pager(selected.map(details) ?? []) }
        rowOfDetails = selected
        detailsPager.layOut(in: bottom.insideFrame)
    }

    func draw(on grid: inout Grid) {
        let title = Line(title, .heading) + Line(filter.isEmpty ? "" : " /\(filter)", .warning)
        if let frames {
            grid.cursor = nil
            let place = Line(shown.isEmpty ? "" : "\(cursor.index + 1) of \(shown.count.grouped)", .faint)
            grid.frame(frames.top, title: title, corner: place, isFocused: !isReadingDetails)
            grid.frame(frames.bottom, title: "", isFocused: isReadingDetails)
            detailsPager.draw(on: &grid)
        } else {
            box.draw(title: title, on: &grid)
        }
        if shown.isEmpty { grid.draw(Line("None matches.", .faint), in: cursor.area) }
        cursor.draw(count: shown.count, on: &grid, isFocused: !isReadingDetails) { rows[shown[$0]] }
        prompt?.draw(on: &grid)
    }

    private var selected: Int? { shown.isEmpty ? nil : shown[cursor.index] }
    private var rowBindings: [Binding] { selected.map(bindings) ?? [] }

    private var ownBindings: [Binding] {
        [
            Binding("/", hint: rows.count > 5 ? "filter" : "", run: askForFilter),
            Binding(.tab, or: [.backTab], hint: isReadingDetails ? "list" : "details", when: details != nil) {
                self.isReadingDetails.toggle()
            },
            Binding(.escape, or: ["q"], hint: "close") { self.isDone = true },
        ]
    }

    private func move(_ motion: Motion) {
        if isReadingDetails { detailsPager.move(motion) } else { cursor.move(motion, count: shown.count) }
    }

    private func askForFilter() {
        prompt = Prompt("Filter:", text: filter) { _ in }
        prompt?.onChange = { [unowned self] in narrow(to: $0) }
        prompt?.onMotion = { [unowned self] in cursor.move($0, count: shown.count) }
    }

    private func narrow(to text: String) {
        let terms = text.split(separator: " ").map { SearchTerm(String($0)) }
        shown = rows.indices.filter { row in terms.allSatisfy { $0.isFound(in: rows[row].text) } }
        if let names, let word = text.split(separator: " ").last?.lowercased() {
            let rank = { (row: Int) in
                let name = names[row].lowercased()
                return [name.hasPrefix(word), name.contains(word)].firstIndex(of: true) ?? 2
            }
            shown.sort { rank($0) < rank($1) }
        }
        filter = text
        cursor = ListCursor()
    }
}
