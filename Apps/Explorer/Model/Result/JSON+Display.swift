import ExplorerScreen
import Libretto

extension JSON {
    var isContainer: Bool { kind == .array || kind == .object }

    var style: Style {
        switch kind {
        case .string: .string
        case .number: .number
        case .bool: .literal
        case .null, .missing, .array, .object: .faint
        }
    }

    /// A scalar without quotes, or nil for a container.
    var scalarText: String? {
        switch kind {
        case .string: string
        case .number: numberText
        case .bool: bool == true ? "true" : "false"
        case .null: "null"
        case .missing: ""
        case .array, .object: nil
        }
    }

    /// The member or element at `index`.
    func part(_ index: Int) -> JSON { kind == .array ? self[index] : members[index].value }

    /// The start of the value on one line, at a cost that depends on `width` and not on the value's size.
    func preview(width: Int) -> Line {
        if let text = scalarText {
            let start = text.prefix(columns: width + 1)
            return Line(kind == .string ? "\"\(start)\"" : start, style)
        }
        var line = Line(kind == .array ? "[" : "{", .faint)
        for index in 0..<count {
            if index > 0 { line.append(", ", .faint) }
            if kind == .object { line.append(members[index].key.prefix(columns: width) + ": ", .faint) }
            let room = width - line.columns
            guard room > 0 else { return line + Line("…", .faint) }
            line += part(index).preview(width: room)
        }
        return line + Line(kind == .array ? "]" : "}", .faint)
    }

    /// Whether any value inside holds `term`. Keys do not count, since every row has the same ones.
    func contains(_ term: SearchTerm) -> Bool {
        if let text = scalarText { return term.isFound(in: text) }
        return (0..<count).contains { part($0).contains(term) }
    }
}

extension Line {
    /// One line of JSON text in colour. It need not be valid, since it may be half typed.
    static func json(_ text: String) -> Line {
        var line = Line()
        var rest = text.unicodeScalars[...]
        while let first = rest.first {
            var end = rest.index(after: rest.startIndex)
            var style = Style.plain
            if first == "\"" {
                var isEscaped = false
                let close = rest[end...].firstIndex { scalar in
                    defer { isEscaped = !isEscaped && scalar == "\\" }
                    return scalar == "\"" && !isEscaped
                }
                end = close.map(rest.index(after:)) ?? rest.endIndex
                style = rest[end...].first { $0 != " " } == ":" ? .key : .string
            } else if !" \t{}[],:".unicodeScalars.contains(first) {
                end = rest.firstIndex { " \t{}[],:\"".unicodeScalars.contains($0) } ?? rest.endIndex
                style = first.properties.isAlphabetic ? .literal : .number
            }
            line.append(String(rest[..<end]), style)
            rest = rest[end...]
        }
        return line
    }
}
