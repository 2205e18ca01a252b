import ExplorerScreen

extension Form {
    private static let helpRows: Int = 2

    /// The rows that it would like to have at this width.
    func height(width: Int) -> Int {
        max(1, heights(width: width, limit: 30).reduce(0, +)) + (hasHelp ? Self.helpRows + 1 : 0)
    }

    private var placeWidth: Int { fields.contains { !$0.place.isEmpty && !$0.isWholeBody } ? 8 : 0 }

    private var hasHelp: Bool { fields.contains { !$0.help.isEmpty } }

    func draw(in area: Rect, on grid: inout Grid, isFocused: Bool) {
        drawnRows = []
        guard let selected else { return grid.draw(Line("There is nothing to fill in.", .faint), in: area) }
        let (list, rest) = area.split(top: area.height - (hasHelp && area.height > 6 ? Self.helpRows + 1 : 0))
        let help = Prose.sentence(selected.help)
        grid.draw(Line(help, .faint).wrapped(to: max(1, rest.width)), in: rest.split(top: 1).bottom)
        let heights = heights(width: list.width, limit: list.height)
        top = min(top, index)
        while top < index, heights[top...index].reduce(0, +) > list.height { top += 1 }
        var free = list
        for position in top..<fields.count where free.height > 0 {
            let (rows, below) = free.split(top: heights[position])
            draw(position, in: rows, on: &grid, isFocused: isFocused)
            drawnRows.append((rows, position))
            free = below
        }
        grid.scrollbar(beside: list, top: heights[..<top].reduce(0, +), count: heights.reduce(0, +))
    }

    private func nameWidth(of width: Int) -> Int { min(width / 3, (fields.map(\.name.columns).max() ?? 0) + 2) }

    /// The column at which a field's text and its problem start.
    private func margin(of field: FormField, width: Int) -> Int {
        placeWidth + (field.isWholeBody ? 0 : nameWidth(of: width) + 1)
    }

    private func problem(of field: FormField, width: Int) -> [Line] {
        guard let problem = field.problem else { return [] }
        let room = max(1, width - margin(of: field, width: width))
        return Line("✗ " + problem, .bad).truncated(to: 4 * room).wrapped(to: room, hanging: 2)
    }

    private func heights(width: Int, limit: Int) -> [Int] {
        fields.map { field in
            let text = field.isWholeBody && (!field.editor.isEmpty || isEditing) ? field.editor.lines.count : 0
            return min(1 + text + problem(of: field, width: width).count, max(1, limit))
        }
    }

    private func draw(_ position: Int, in area: Rect, on grid: inout Grid, isFocused: Bool) {
        let (field, nameWidth) = (fields[position], nameWidth(of: area.width))
        let (isSelected, isTyping) = (position == index, position == index && isEditing && isFocused)
        let (label, value) = area.row(0).split(left: placeWidth + nameWidth + 1)
        let name = Line(field.name.truncated(to: nameWidth - 1), isTyping ? .accent.bold : .plain)
        let place = Line((field.isWholeBody ? "" : field.place).fitted(to: placeWidth), .faint)
        grid.draw(place + name + Line(field.isRequired ? "*" : "", .bad), in: label)
        if field.editor.isEmpty || field.isWholeBody {
            let choices = field.choices.prefix(20).joined(separator: " | ")
            grid.draw(Line(choices.isEmpty ? field.placeholder : choices, .faint), in: value)
        }
        let below = area.split(top: 1).bottom.split(left: margin(of: field, width: area.width)).right
        let problem = problem(of: field, width: area.width)
        grid.draw(problem, in: below)
        let text = field.isWholeBody ? below.split(top: problem.count).bottom : value
        fields[position].editor.draw(in: text, on: &grid, isEditing: isTyping, paint: field.paint)
        if isSelected, !isTyping, isFocused {
            grid.select(label.inset(x: -1).split(left: label.width).left, isFocused: true)
        }
    }
}
