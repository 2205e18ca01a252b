import ExplorerCatalog
import ExplorerScreen
import LibrettoPlumbing

/// A description's endpoints under their tags, or those that match a search, with the docs of the selected one.
final class EndpointList {
    enum Row {
        case tag(Section)
        case endpoint(Endpoint)
    }

    let catalog: Catalog
    private(set) var query: String = ""
    private let sections: [Section]
    /// The room that nine paths in ten fit into.
    private let pathWidth: Int
    private var folded: Set<String> = []
    private var rows: [Row] = []
    private var cursor: ListCursor = ListCursor()
    private var shownDocs: (key: String, pager: Pager)?

    init(_ catalog: Catalog) {
        self.catalog = catalog
        sections = catalog.sections
        let widths = catalog.endpoints.map(\.path.columns).sorted()
        pathWidth = widths.isEmpty ? 0 : widths[widths.count * 9 / 10]
        search("")
    }

    /// With the frame and the methods.
    var wantedWidth: Int { pathWidth + 13 }

    var selected: Row? { rows.isEmpty ? nil : rows[cursor.index] }

    /// The docs of one row, which keep their place for as long as no other row's are asked for.
    subscript(docsOf row: Row?) -> Pager {
        get { shownDocs?.key == Self.key(row) ? shownDocs?.pager ?? Pager() : Pager(docs(of: row)) }
        set { shownDocs = (Self.key(row), newValue) }
    }

    func search(_ text: String) {
        let previous = Self.key(selected)
        query = text.trimmed
        rebuild()
        let start = query.isEmpty ? rows.firstIndex { Self.key($0) == previous } ?? 1 : 0
        cursor = ListCursor()
        cursor.select(start, count: rows.count)
    }

    func select(_ endpoint: Endpoint) {
        (query, folded) = ("", [])
        rebuild()
        cursor.select(rows.firstIndex { Self.key($0) == Self.key(.endpoint(endpoint)) } ?? 0, count: rows.count)
    }

    func move(_ motion: Motion) { cursor.move(motion, count: rows.count) }

    /// Says whether the input meant anything here.
    func handle(_ input: Input) -> Bool {
        if let motion = input.motion {
            move(motion)
        } else if case .click(let point) = input, let row = cursor.row(at: point, count: rows.count) {
            cursor.select(row, count: rows.count)
        } else if case .key(let key) = input, query.isEmpty {
            return fold(key)
        } else {
            return false
        }
        return true
    }

    func draw(in area: Rect, on grid: inout Grid, isFocused: Bool) {
        let total = catalog.endpoints.count.grouped
        let title = Line("Endpoints", .heading) + Line(query.isEmpty ? "" : " /\(query.truncated(to: 14))", .warning)
        let count = Line(query.isEmpty ? total : "\(rows.count.grouped) of \(total)", .faint)
        let inside = grid.frame(area, title: title, corner: count, isFocused: isFocused)
        if rows.isEmpty {
            grid.draw(Line(query.isEmpty ? "There are none. o opens a URL." : "None matches.", .faint), in: inside)
        }
        cursor.draw(count: rows.count, in: inside, on: &grid, isFocused: isFocused) { [rows, folded, pathWidth] index in
            switch rows[index] {
            case .tag(let tag):
                Line(folded.contains(tag.name) ? "▸ " : "▾ ", .faint) + Line(tag.name, .heading)
                    + Line(" \(tag.endpoints.count)", .faint)
            case .endpoint(let endpoint): endpoint.row(width: inside.width, pathWidth: pathWidth)
            }
        }
    }

    private static func key(_ row: Row?) -> String {
        switch row {
        case .tag(let tag): "tag \(tag.name)"
        case .endpoint(let endpoint): "endpoint \(endpoint.id)"
        case nil: ""
        }
    }

    private func docs(of row: Row?) -> [Line] {
        switch row {
        case .endpoint(let endpoint): endpoint.docLines
        case .tag(let tag): [Line(tag.name, .heading)] + Prose.paragraphs(tag.docs) + [""] + catalog.docLines
        case nil: catalog.docLines
        }
    }

    private func rebuild() {
        guard query.isEmpty else {
            rows = catalog.search(query).map(Row.endpoint)
            return
        }
        rows = sections.flatMap { [.tag($0)] + (folded.contains($0.name) ? [] : $0.endpoints.map(Row.endpoint)) }
    }

    private func fold(_ key: Key) -> Bool {
        let heading = rows.prefix(cursor.index + 1).last { if case .tag = $0 { true } else { false } }
        guard case .tag(let tag) = heading else { return false }
        let isOnTag = Self.key(heading) == Self.key(selected)
        switch key {
        case .left, "h": folded.insert(tag.name)
        case .right where isOnTag, "l" where isOnTag: folded.remove(tag.name)
        case .enter where isOnTag, " " where isOnTag: folded.formSymmetricDifference([tag.name])
        case "-": folded = Set(sections.map(\.name))
        case "+", "=": folded = []
        default: return false
        }
        rebuild()
        cursor.select(rows.firstIndex { Self.key($0) == Self.key(heading) } ?? 0, count: rows.count)
        return true
    }
}

extension Endpoint {
    var title: Line { Line(method.rawValue, .method(method.rawValue).bold) + Line(" \(path)", .heading) }

    /// A path that is too long loses its start, which it shares with its neighbours.
    fileprivate func row(width: Int, pathWidth: Int) -> Line {
        let room = max(1, width - 9)
        let shown =
            path.columns > room ? "…" + String(String(path.reversed()).prefix(columns: room - 1).reversed()) : path
        let line =
            Line("  " + method.rawValue.fitted(to: 7), .method(method.rawValue))
            + Line(shown, isDeprecated ? .faint : .plain)
        let start = pathWidth + 11
        guard line.columns < start, width - start >= 16 else { return line }
        return line + Line(String(repeating: " ", count: start - line.columns) + Prose.sentence(summary), .faint)
    }
}
