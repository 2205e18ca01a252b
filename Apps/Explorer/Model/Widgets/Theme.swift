import ExplorerScreen

extension Style {
    static let accent: Style = Style(.blue)
    static let heading: Style = Style.plain.bold
    static let good: Style = Style(.green)
    static let warning: Style = Style(.orange)
    static let bad: Style = Style(.red)

    static func method(_ name: String) -> Style {
        switch name {
        case "GET", "QUERY": Style(.green)
        case "POST": Style(.blue)
        case "PUT", "PATCH", "MUTATION": Style(.orange)
        case "DELETE": Style(.red)
        default: Style(.purple)
        }
    }

    static func status(_ code: Int) -> Style {
        switch code {
        case ..<300: .good
        case ..<400: .warning
        default: .bad
        }
    }
}

extension Line {
    /// A method in its colour, as the first column of a list. `widest` is the length of the longest there.
    static func method(_ name: String, widest: Int = 6) -> Line {
        let isNoMethod = ["MUTATION", "SUBSCRIPTION", "WEBSOCKET"].contains(name)
        return Line(name.fitted(to: max(widest, isNoMethod ? name.count : 6) + 1), .method(name))
    }

    /// The parts that are not empty, with a dot between them.
    static func dotted(_ parts: [Line?]) -> Line {
        var line = Line()
        for case let part? in parts where !part.spans.isEmpty {
            if !line.spans.isEmpty { line.append(" · ", .faint) }
            line += part
        }
        return line
    }

    /// A name and its value, for lists of facts.
    static func fact(_ name: String, _ value: String, _ style: Style = .plain, margin: Int = 13) -> Line {
        Line(name.fitted(to: max(margin, name.columns + 1)), .faint) + Line(value, style)
    }
}

extension Rect {
    /// The area inside a frame that is drawn here, one column in from each side.
    var insideFrame: Rect { inset(x: 2, y: 1) }
}

extension Grid {
    /// Draws a border with its captions.
    mutating func frame(_ area: Rect, title: Line, corner: Line = "", footer: Line = "", isFocused: Bool) {
        guard area.width >= 2, area.height >= 2 else { return }
        let style: Style = isFocused ? .accent : .faint
        // The focused frame differs in weight too, for terminals without colour.
        let parts = (isFocused ? "━┃┏┓┗┛" : "─│╭╮╰╯").map(String.init)
        let rule = String(repeating: parts[0], count: area.width - 2)
        let side = Line(parts[1] + String(repeating: " ", count: area.width - 2) + parts[1], style)
        draw(Line(parts[2] + rule + parts[3], style), in: area.row(0))
        for index in 1..<area.height - 1 { draw(side, in: area.row(index)) }
        draw(Line(parts[4] + rule + parts[5], style), in: area.row(area.height - 1))
        func caption(_ line: Line, width: Int) -> Line {
            line.spans.isEmpty || width < 4 ? "" : " " + line.truncated(to: width - 2) + " "
        }
        let top = area.row(0).inset(x: 1)
        let heading = caption(title, width: top.width)
        draw(heading, in: top)
        if heading.columns + corner.columns + 3 <= top.width {
            draw(caption(corner, width: top.width), in: top, alignedRight: true)
        }
        draw(caption(footer, width: top.width), in: area.row(area.height - 1).inset(x: 1))
    }

    /// Marks the selected row: a bar where the keys go, bold elsewhere.
    mutating func select(_ row: Rect, isFocused: Bool) {
        restyle(row) { $0 = isFocused ? Style.accent.reversed : $0.bold }
    }

    /// Draws a thumb on the frame to the right of `area`, if not everything is in view.
    mutating func scrollbar(beside area: Rect, top: Int, count: Int) {
        guard count > area.height, area.height > 2 else { return }
        let length = max(1, area.height * area.height / count)
        let start = (area.height - length) * min(top, count - area.height) / (count - area.height)
        for offset in start..<start + length {
            draw(Line("█", .faint), in: Rect(x: area.maxX + 1, y: area.y + offset, width: 1, height: 1))
        }
    }
}
