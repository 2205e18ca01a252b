import ExplorerScreen
import Libretto

/// Items as rows. Only those in view are read.
struct TableView {
    private(set) var items: [JSON]
    private(set) var columns: Columns
    var query: RowQuery = RowQuery()
    /// What the query last gave, which is worked out off the screen's thread. Nil shows every item.
    private(set) var order: [Int]?
    var cursor: ListCursor = ListCursor()
    private var column: Int = 0
    private var firstColumn: Int = 0

    init(_ items: [JSON], names: [String] = []) {
        self.items = items
        columns = Columns(sampling: items, names: names)
    }

    var count: Int { order?.count ?? items.count }
    var shownItems: [JSON] { order?.map { items[$0] } ?? items }
    var selectedIndex: Int? { cursor.index < count ? order?[cursor.index] ?? cursor.index : nil }

    mutating func append(_ more: [JSON]) {
        if items.isEmpty { columns = Columns(sampling: more) }
        items += more
    }

    mutating func arrange(_ order: [Int]?, keepingPlace: Bool) {
        self.order = order
        cursor.select(keepingPlace ? cursor.index : 0, count: count)
    }

    mutating func moveColumn(by step: Int) { column = max(0, min(column + step, columns.all.count - 1)) }

    /// Ascending, then descending, then as received.
    mutating func cycleSort() {
        guard column < columns.all.count else { return }
        let selected = columns.all[column]
        if let sort = query.sort, sort.column.source == selected.source {
            query.sort = sort.isDescending ? nil : (selected, true)
        } else {
            query.sort = (selected, false)
        }
    }

    mutating func draw(in area: Rect, on grid: inout Grid, isFocused: Bool) {
        let (header, body) = area.split(top: 1)
        for row in cursor.settle(count: count, in: body) { columns.learn(items[order?[row] ?? row]) }
        guard count > 0 else {
            return grid.draw(
                Line(items.isEmpty ? "The list is empty." : "No row matches the filter.", .faint), in: area)
        }
        let shown = layout(width: area.width)
        var titles = Line()
        for (index, width) in shown {
            let style = index == column && isFocused ? Style.accent.bold.underlined : .heading
            if index > firstColumn { titles.append("  ") }
            titles += Self.padded(Line(title(index), style), to: width, alignedRight: columns.all[index].isNumeric)
        }
        grid.draw(titles, in: header)
        if firstColumn > 0 { grid.draw(Line("‹", .accent), in: Rect(x: area.x - 1, y: area.y, width: 1, height: 1)) }
        if let last = shown.last, last.index < columns.all.count - 1 {
            grid.draw(Line("›", .accent), in: Rect(x: area.maxX, y: area.y, width: 1, height: 1))
        }
        let (items, order, columns) = (items, order, columns.all)
        cursor.draw(count: count, in: body, on: &grid, isFocused: isFocused) { row in
            var line = Line()
            for (index, width) in shown {
                let cell = Columns.cell(columns[index].value(in: items[order?[row] ?? row]), width: width)
                if index > shown[0].index { line.append("  ") }
                line += Self.padded(cell, to: width, alignedRight: columns[index].isNumeric)
            }
            return line
        }
    }

    private func title(_ index: Int) -> String {
        guard let sort = query.sort, sort.column.source == columns.all[index].source else {
            return columns.all[index].title
        }
        return (sort.isDescending ? "▼" : "▲") + columns.all[index].title
    }

    /// The columns that fit, the selected one among them.
    private mutating func layout(width total: Int) -> [(index: Int, width: Int)] {
        let widths = columns.all.indices.map { max(columns.all[$0].width, min(title($0).columns, Columns.widest)) }
        guard column < widths.count else { return [] }
        firstColumn = min(firstColumn, column)
        while firstColumn < column, widths[firstColumn...column].reduce(-2, { $0 + $1 + 2 }) > total {
            firstColumn += 1
        }
        var shown: [(index: Int, width: Int)] = []
        var room = total
        for index in firstColumn..<widths.count {
            // Text can be cut and still be of use, but half a number misleads.
            guard shown.isEmpty || widths[index] <= room || (room >= 8 && !columns.all[index].isNumeric) else { break }
            shown.append((index, min(widths[index], room)))
            room -= widths[index] + 2
        }
        if room > 0, let wide = shown.lastIndex(where: { $0.width == Columns.widest }) { shown[wide].width += room + 2 }
        return shown
    }

    private static func padded(_ line: Line, to width: Int, alignedRight: Bool) -> Line {
        let line = line.truncated(to: width)
        let padding = Line(String(repeating: " ", count: max(0, width - line.columns)))
        return alignedRight ? padding + line : line + padding
    }
}
