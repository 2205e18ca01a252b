import ExplorerCatalog
import ExplorerScreen
import LibrettoPlumbing

/// A description's endpoints under their tags, or those that match a search, with the docs of the selected one.
final class EndpointList {
    /// Endpoints under one heading.
    private struct Section {
        let name: String
        let docs: String
        let endpoints: [Endpoint]
    }

    private enum Row: Equatable {
        case heading(Section)
        case endpoint(Endpoint)

        var section: Section? { if case .heading(let section) = self { section } else { nil } }

        static func == (left: Row, right: Row) -> Bool {
            switch (left, right) {
            case (.heading(let left), .heading(let right)): left.name == right.name
            case (.endpoint(let left), .endpoint(let right)): left.id == right.id
            default: false
            }
        }
    }

    private(set) var query: String = ""
    /// The docs pane. It keeps its place for as long as it shows the same row.
    var docs: Pager
    private let catalog: Catalog
    private let sections: [Section]
    /// The room that nine paths in ten fit into.
    private let pathWidth: Int
    private var folded: Set<String> = []
    private var rows: [Row] = []
    private var cursor: ListCursor = ListCursor()
    /// `nil` while the docs are the description's own.
    private var documented: Row?

    init(_ catalog: Catalog) {
        self.catalog = catalog
        sections = Self.sections(of: catalog)
        docs = Pager(catalog.docLines)
        let widths = catalog.endpoints.map(\.path.columns).sorted()
        pathWidth = widths.isEmpty ? 0 : widths[widths.count * 9 / 10]
        search("")
    }

    /// With the frame and the methods.
    var wantedWidth: Int { pathWidth + methodWidth + 7 }

    var selectedEndpoint: Endpoint? { if case .endpoint(let endpoint) = selected { endpoint } else { nil } }

    func search(_ text: String) {
        let previous = selected
        query = text.trimmed
        rebuild()
        cursor = ListCursor()
        // With nothing to go back to, the first endpoint is of more use than its heading.
        cursor.select(query.isEmpty ? previous.flatMap(rows.firstIndex) ?? 1 : 0, count: rows.count)
    }

    func select(_ endpoint: Endpoint) {
        query = ""
        folded = []
        rebuild(selecting: .endpoint(endpoint))
    }

    func move(_ motion: Motion) { cursor.move(motion, count: rows.count) }

    func click(at point: Point) { cursor.click(at: point, count: rows.count) }

    func toggleSection() { changeFolds { folded.formSymmetricDifference([$0.name]) } }

    func foldSection(_ folds: Bool) {
        changeFolds { folded = folds ? folded.union([$0.name]) : folded.subtracting([$0.name]) }
    }

    func foldAll(_ folds: Bool) { changeFolds { _ in folded = folds ? Set(sections.map(\.name)) : [] } }

    func layOut(in area: Rect) { cursor.layOut(count: rows.count, in: area.insideFrame) }

    /// Shows the docs of `endpoint`, or else of the selected row.
    func layOutDocs(of endpoint: Endpoint?, in area: Rect) {
        let row = endpoint.map(Row.endpoint) ?? selected
        if row != documented { docs = Pager(docLines(of: row)) }
        documented = row
        docs.layOut(in: area)
    }

    func draw(in area: Rect, on grid: inout Grid, isFocused: Bool) {
        let total = catalog.endpoints.count.grouped
        let title = Line("Endpoints", .heading) + Line(query.isEmpty ? "" : " /\(query.truncated(to: 14))", .warning)
        let count = Line(query.isEmpty ? total : "\(rows.count.grouped) of \(total)", .faint)
        grid.frame(area, title: title, corner: count, isFocused: isFocused)
        if rows.isEmpty {
            grid.draw(Line(query.isEmpty ? "There are none. o opens a URL." : "None matches.", .faint), in: cursor.area)
        }
        cursor.draw(count: rows.count, on: &grid, isFocused: isFocused) { index in
            switch rows[index] {
            case .heading(let section):
                Line(folded.contains(section.name) ? "▸ " : "▾ ", .faint) + Line(section.name, .heading)
                    + Line(" \(section.endpoints.count)", .faint)
            case .endpoint(let endpoint): line(of: endpoint, width: cursor.area.width)
            }
        }
    }

    private var methodWidth: Int { catalog.isGraphQL ? 8 : 6 }

    private var selected: Row? { rows.indices.contains(cursor.index) ? rows[cursor.index] : nil }

    /// By tag. A long list without tags goes by the first part of the path that differs.
    private static func sections(of catalog: Catalog) -> [Section] {
        let endpoints = catalog.endpoints
        guard endpoints.count > 30, endpoints.allSatisfy(\.tags.isEmpty) else {
            return catalog.groups.map { Section(name: $0.tag.name, docs: $0.tag.docs, endpoints: $0.endpoints) }
        }
        let paths = endpoints.map { $0.path.split(separator: "/") }
        let shared = paths.map { zip($0, paths[0]).prefix { $0 == $1 }.count }.min() ?? 0
        let names = paths.map { String($0.dropFirst(shared).first ?? $0.last ?? "/") }
        return Dictionary(grouping: endpoints.indices) { names[$0] }.sorted { $0.key < $1.key }.map { name, indices in
            Section(name: name, docs: "", endpoints: indices.map { endpoints[$0] })
        }
    }

    private func docLines(of row: Row?) -> [Line] {
        switch row {
        case .endpoint(let endpoint): endpoint.docLines
        case .heading(let section):
            [Line(section.name, .heading)] + Prose.paragraphs(section.docs) + [""] + catalog.docLines
        case nil: catalog.docLines
        }
    }

    /// The cursor goes to the heading that it was under.
    private func changeFolds(_ change: (Section) -> Void) {
        guard let section = rows.prefix(cursor.index + 1).compactMap(\.section).last else { return }
        change(section)
        rebuild(selecting: .heading(section))
    }

    private func rebuild(selecting row: Row? = nil) {
        if query.isEmpty {
            rows = sections.flatMap {
                [.heading($0)] + (folded.contains($0.name) ? [] : $0.endpoints.map(Row.endpoint))
            }
        } else {
            rows = catalog.search(query).map(Row.endpoint)
        }
        if let row { cursor.select(rows.firstIndex(of: row) ?? 0, count: rows.count) }
    }

    /// A path that is too long loses its start, which it shares with its neighbours.
    private func line(of endpoint: Endpoint, width: Int) -> Line {
        let room = max(1, width - methodWidth - 3)
        var path = endpoint.path
        if path.columns > room { path = "…" + String(String(path.reversed()).prefix(columns: room - 1).reversed()) }
        let method = Line.method(endpoint.method.rawValue, widest: methodWidth)
        let line =
            Line("  ") + method + Line(path, endpoint.isDeprecated ? .faint : .plain)
        let start = pathWidth + methodWidth + 5
        guard line.columns < start, width - start >= 16 else { return line }
        return line
            + Line(String(repeating: " ", count: start - line.columns) + Prose.sentence(endpoint.summary), .faint)
    }
}
