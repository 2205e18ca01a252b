import ExplorerScreen

extension Form {
    private static let helpRows = 2

    /// The rows that it would like to have.
    var height: Int { max(1, fields.reduce(0) { $0 + rows(of: $1, limit: 30) }) + (hasHelp ? Self.helpRows + 1 : 0) }

    private var hasHelp: Bool { fields.contains { !$0.help.isEmpty } }

    func draw(in area: Rect, on grid: inout Grid, isFocused: Bool) {
        drawnRows = []
        guard let selected else { return grid.draw(Line("There is nothing to fill in.", .faint), in: area) }
        let (list, rest) = area.split(top: area.height - (hasHelp && area.height > 6 ? Self.helpRows + 1 : 0))
        let help = selected.help.prefix(columns: 1000).split(whereSeparator: \.isNewline).joined(separator: " ")
        grid.draw(Line(help, .faint).wrapped(to: max(1, rest.width)), in: rest.split(top: 1).bottom)
        let heights = fields.map { rows(of: $0, limit: list.height) }
        top = min(top, index)
        while top < index, heights[top...index].reduce(0, +) > list.height { top += 1 }
        let nameWidth = min(list.width / 3, (fields.map(\.name.columns).max() ?? 0) + 2)
        var free = list
        for position in top..<fields.count where free.height > 0 {
            let (rows, below) = free.split(top: heights[position])
            draw(position, nameWidth: nameWidth, in: rows, on: &grid, isFocused: isFocused)
            drawnRows.append((rows, position))
            free = below
        }
        grid.scrollbar(beside: list, top: heights[..<top].reduce(0, +), count: heights.reduce(0, +))
    }

    private func rows(of field: FormField, limit: Int) -> Int {
        let text = field.isWholeBody && (!field.editor.isEmpty || isEditing) ? field.editor.lines.count : 0
        return min(1 + text + (field.problem == nil ? 0 : 1), max(1, limit))
    }

    private func draw(_ position: Int, nameWidth: Int, in area: Rect, on grid: inout Grid, isFocused: Bool) {
        let field = fields[position]
        let (isSelected, isTyping) = (position == index, position == index && isEditing && isFocused)
        let (label, value) = area.row(0).split(left: nameWidth + 9)
        let name = Line(field.name.truncated(to: nameWidth - 1), isTyping ? .accent.bold : .plain)
        let place = Line((field.isWholeBody ? "" : field.place).fitted(to: 8), .faint)
        grid.draw(place + name + Line(field.isRequired ? "*" : "", .bad), in: label)
        if field.editor.isEmpty || field.isWholeBody {
            let choices = field.choices.prefix(20).joined(separator: " | ")
            grid.draw(Line(choices.isEmpty ? field.placeholder : choices, .faint), in: value)
        }
        if let problem = field.problem {
            let row = field.isWholeBody ? area.row(1).split(left: 8).right : area.row(1).split(left: label.width).right
            grid.draw(Line("✗ " + problem, .bad), in: row)
        }
        let text = field.isWholeBody ? area.split(top: field.problem == nil ? 1 : 2).bottom.split(left: 8).right : value
        fields[position].editor.draw(in: text, on: &grid, isEditing: isTyping, paint: field.paint)
        if isSelected, !isTyping, isFocused {
            grid.select(label.inset(x: -1).split(left: label.width).left, isFocused: true)
        }
    }
}
