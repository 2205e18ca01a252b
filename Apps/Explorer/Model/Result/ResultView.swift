import ExplorerScreen
import Libretto

/// The outcome of a call, a pipe or a look at one row, in each of the ways it can be shown.
final class ResultView {
    enum Tab: String, CaseIterable {
        case table, tree, raw, headers, timings

        var key: Key { .character(Unicode.Scalar(UInt8(0x31 + (Self.allCases.firstIndex(of: self) ?? 0)))) }
    }

    let title: Line
    /// The call that this came from. A pipe's output and a single row have none.
    let call: Call?
    /// Oldest page first. Empty if no response came.
    private(set) var replies: [Reply] = []
    private(set) var failure: Failure?
    /// Why the next page did not come. The rows so far stay.
    var pageFailure: Failure?
    /// Whether the user agreed to page with a method that is not safe.
    var mayRepeat: Bool = false
    private(set) var byteCount: Int = 0
    private(set) var tab: Tab = .raw
    var term: SearchTerm?
    var table: TableView?
    var tree: TreeView?
    var raw: RawView?
    var pager: Pager = Pager()
    /// The index in the table of each page's first item.
    private var starts: [Int] = []
    private var shownPage: Int = 0
    private let rootName: String

    init(title: Line, call: Call? = nil, reply: Reply?, failure: Failure? = nil, rootName: String = "body") {
        self.title = title
        self.call = call
        self.failure = failure
        self.rootName = rootName
        if let reply { append(reply) }
        show(tabs.first ?? .table)
    }

    /// A failure takes the table's place.
    var tabs: [Tab] {
        let hasResponse = reply?.response != nil
        let exists = [table != nil || failure != nil, tree != nil, reply != nil, hasResponse, hasResponse]
        return zip(Tab.allCases, exists).filter(\.1).map(\.0)
    }

    /// The page that the cursor is in.
    var page: Int {
        if tab == .table, let item = table?.selectedIndex {
            // An empty page starts where the next one does, so the page that was asked for decides between them.
            return starts[shownPage] == item ? shownPage : starts.lastIndex { $0 <= item } ?? 0
        }
        return tab == .tree ? tree?.cursor.indices[0] ?? 0 : shownPage
    }

    /// Whether the rows in view are sorted or filtered, and so no longer stand page by page.
    var isArranged: Bool { tab == .table && table?.order != nil }

    var reply: Reply? { replies.isEmpty ? nil : replies[page] }

    /// What `y` copies as the value.
    var selection: JSON? {
        tab == .tree ? tree?.cursor.value : tab == .table ? table?.selectedIndex.flatMap { table?.items[$0] } : nil
    }

    var isAtEnd: Bool {
        tab == .tree ? tree?.isAtEnd == true : tab == .table && table.map { $0.cursor.index >= $0.count - 1 } == true
    }

    func append(_ reply: Reply) {
        replies.append(reply)
        byteCount += reply.response?.body.count ?? 0
        starts.append(table?.items.count ?? 0)
        if let items = reply.items, failure == nil {
            if table == nil { table = TableView(items, names: reply.columnNames) } else { table?.append(items) }
        }
        guard reply.json != nil || tree != nil else { return }
        let root = reply.json ?? .null
        if tree == nil { tree = TreeView(root, name: rootName) } else { tree?.append(root: root) }
    }

    func prepend(_ reply: Reply) {
        let (later, query) = (replies, table?.query)
        (replies, starts, table, tree, shownPage, byteCount) = ([], [], nil, nil, 0, 0)
        for reply in [reply] + later { append(reply) }
        table?.query = query ?? RowQuery()
    }

    func show(_ tab: Tab) {
        guard tabs.contains(tab) else { return }
        let page = page
        self.tab = tab
        if self.page == page { load(page: page) } else { show(page: page) }
    }

    func show(page index: Int) {
        if let count = table?.count, table?.order == nil {
            table?.cursor.select(starts[index], count: count, atTop: true)
        }
        tree?.show(root: index)
        load(page: index)
    }

    func move(_ motion: Motion) {
        switch tab {
        case .table where failure == nil:
            if let count = table?.count { table?.cursor.move(motion, count: count) }
        case .tree: tree?.move(motion)
        case .raw: raw?.move(motion)
        default: pager.move(motion)
        }
    }

    func click(_ point: Point) {
        if tab == .tree { tree?.click(point) }
        guard tab == .table, let count = table?.count, let row = table?.cursor.row(at: point, count: count) else {
            return
        }
        table?.cursor.select(row, count: count)
    }

    private func load(page index: Int) {
        shownPage = index
        let reply = replies.isEmpty ? nil : replies[index]
        switch tab {
        case .table: pager = Pager(failure?.lines ?? [], hanging: 2)
        case .tree: break
        case .raw: raw = reply.map { RawView($0.body) }
        case .headers: pager = Pager(reply?.response?.headerLines ?? [], hanging: 2)
        case .timings: pager = Pager(reply?.response?.timingLines ?? [])
        }
    }
}
