import ExplorerScreen
import LibrettoPlumbing

/// Text being typed, on one line or many, with the keys of a shell prompt.
struct TextEditor {
    let isMultiline: Bool
    /// Split by hand, since a CRLF pair is one `Character`. There is always at least one.
    private(set) var lines: [String] = [""]
    private var row: Int = 0
    /// In characters.
    private var column: Int = 0
    private var origin: Point = Point(x: 0, y: 0)

    init(_ text: String = "", isMultiline: Bool = false) {
        self.isMultiline = isMultiline
        if isMultiline {
            lines = text.pieces(between: "\n")
        } else {
            lines = [text]
            column = text.count
        }
    }

    var text: String { lines.joined(separator: "\n") }
    var isEmpty: Bool { lines == [""] }

    private var before: Substring { lines[row].prefix(column) }
    private var after: Substring { lines[row].dropFirst(column) }

    /// Says whether the input meant anything here.
    @discardableResult
    mutating func handle(_ input: Input) -> Bool {
        switch input {
        case .paste(let text): insert(text)
        case .key(.character(let scalar)): insert(String(scalar))
        case .key(.enter) where isMultiline: insert("\n" + before.prefix { $0 == " " })
        case .key(.tab) where isMultiline: insert("  ")
        case .key(.left), .key(.control("b")): step(-1)
        case .key(.right), .key(.control("f")): step(1)
        case .key(.up) where isMultiline: go(toRow: row - 1)
        case .key(.down) where isMultiline: go(toRow: row + 1)
        case .key(.pageUp) where isMultiline: go(toRow: row - 10)
        case .key(.pageDown) where isMultiline: go(toRow: row + 10)
        case .key(.home), .key(.control("a")): column = 0
        case .key(.end), .key(.control("e")): column = lines[row].count
        case .key(.backspace): deleteBackward()
        case .key(.delete), .key(.control("d")): if step(1) { deleteBackward() }
        case .key(.control("u")): replaceLine("", after)
        case .key(.control("k")): replaceLine(before, "")
        case .key(.control("w")):
            let isWord: (Character) -> Bool = { $0.isLetter || $0.isNumber }
            let kept = before.reversed().drop { !isWord($0) }.drop(while: isWord).count
            replaceLine(before.prefix(kept), after)
        default: return false
        }
        return true
    }

    /// Scrolls until the cursor is in `area`.
    mutating func scroll(in area: Rect, isEditing: Bool, paint: (String) -> Line = { Line($0) }) {
        guard area.width > 0, area.height > 0 else { return }
        let x = isEditing ? paint(String(before)).columns : 0
        origin.x = isEditing ? max(0, min(origin.x, x - area.width / 4), x - area.width + 2) : 0
        origin.y = max(0, min(origin.y, row, lines.count - area.height), row - area.height + 1)
    }

    func draw(in area: Rect, on grid: inout Grid, isEditing: Bool, paint: (String) -> Line = { Line($0) }) {
        guard area.width > 0, area.height > 0 else { return }
        grid.draw(lines.dropFirst(origin.y).prefix(area.height).map { paint($0).dropping(columns: origin.x) }, in: area)
        guard isEditing else { return }
        let x = paint(String(before)).columns
        grid.cursor = Point(x: area.x + max(0, x - origin.x), y: area.y + row - origin.y)
    }

    private mutating func insert(_ text: String) {
        // A copied value often ends in a line break, which is no part of it.
        var added = text.pieces(between: "\n")
        if !isMultiline { added = [added.filter { !$0.isEmpty }.joined(separator: " ")] }
        let tail = after
        added[0] = before + added[0]
        lines.replaceSubrange(row...row, with: added)
        row += added.count - 1
        replaceLine(lines[row][...], tail)
    }

    private mutating func replaceLine(_ head: Substring, _ tail: Substring) {
        lines[row] = String(head) + tail
        column = min(head.count, lines[row].count)
    }

    private mutating func deleteBackward() {
        if column > 0 {
            replaceLine(before.dropLast(), after)
        } else if row > 0 {
            let tail = lines.remove(at: row)
            row -= 1
            replaceLine(lines[row][...], tail[...])
        }
    }

    @discardableResult
    private mutating func step(_ direction: Int) -> Bool {
        if (0...lines[row].count).contains(column + direction) {
            column += direction
        } else if lines.indices.contains(row + direction) {
            row += direction
            column = direction > 0 ? 0 : lines[row].count
        } else {
            return false
        }
        return true
    }

    private mutating func go(toRow wanted: Int) {
        row = max(0, min(wanted, lines.count - 1))
        column = min(column, lines[row].count)
    }
}
