import ExplorerCatalog
import ExplorerScreen
import Libretto
import LibrettoPlumbing

extension ResultView {
    func draw(in area: Rect, on grid: inout Grid, isFocused: Bool) {
        var inside = grid.frame(
            area, title: tabBar, corner: outcome(width: area.width - tabBar.columns - 7), footer: position,
            isFocused: isFocused)
        if let banner {
            let lines = banner.wrapped(to: max(1, inside.width), hanging: 2).prefix(min(3, inside.height / 2))
            let (top, bottom) = inside.split(top: inside.height - lines.count)
            grid.draw(lines, in: bottom)
            inside = top
        }
        switch tab {
        case .table where failure == nil: table?.draw(in: inside, on: &grid, isFocused: isFocused)
        case .tree: tree?.draw(in: inside, on: &grid, isFocused: isFocused, marking: term)
        case .raw: raw?.draw(in: inside, on: &grid, marking: term)
        default: pager.draw(in: inside, on: &grid)
        }
    }

    /// Such as `150 of 230`, or `50 items` where the server gives no total.
    var tally: String? {
        guard let count = table?.items.count else { return nil }
        if let total = replies.last?.total ?? replies.first?.total { return "\(count.grouped) of \(total.grouped)" }
        return count.counted("item") + (replies.last?.next == nil ? "" : " so far")
    }

    private var banner: Line? {
        if let failure = pageFailure {
            return Line("✗ \(failure.message) ", .bad.bold) + Line(failure.network?.reason ?? "", .bad)
        }
        return reply?.remark.map { Line("! \($0)", .warning) }
    }

    private var tabBar: Line {
        var line = Line()
        for tab in tabs {
            guard case .character(let digit) = tab.key else { continue }
            let name = tab == .table && failure != nil ? "error" : tab.rawValue
            if !line.spans.isEmpty { line.append("  ") }
            line += Line("\(digit) ", .faint) + Line(name, tab == self.tab ? .accent.bold.underlined : .plain)
        }
        return line
    }

    /// The status, with the time and the size where they fit.
    private func outcome(width: Int) -> Line {
        guard let response = reply?.response else { return failure.map { Line($0.outcome.asWords, .bad.bold) } ?? "" }
        var parts = [Line(String(response.status), .status(response.status).bold)]
        parts += [response.elapsed?.spoken, ByteSize.rounded(response.body.count)].compactMap {
            $0.map { Line($0, .faint) }
        }
        while parts.count > 1, Line.dotted(parts).columns > width { parts.removeLast() }
        return .dotted(parts)
    }

    private var position: Line {
        let isPaged = (replies.count > 1 || replies.last?.next != nil) && !isArranged
        var parts = [tally.map { Line($0, .heading) }, isPaged ? Line("page \(page + 1)") : nil]
        if tab == .table, let table, !table.query.filter.trimmed.isEmpty {
            parts.append(
                Line("\(table.count.grouped) match “\(table.query.filter.trimmed.truncated(to: 20))”", .warning))
        }
        if tab == .tree, let tree, tree.cursor.depth > 0 { return .dotted(parts + [Line(tree.path, .key)]) }
        if tab == .table, let table, table.count > 0 { parts.append(Line("row \((table.cursor.index + 1).grouped)")) }
        return .dotted(parts + [replies.first?.style.map { Line($0, .faint) }])
    }
}
