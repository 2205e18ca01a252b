import ExplorerScreen
import ExplorerSession
import Libretto

/// One field of every row, joined, so that a chat reads as text. Only what is new is wrapped.
struct JoinedText {
    /// The names that chat and log APIs give to their text, likeliest first.
    private static let likelyNames: [String] = ["content", "text", "response", "delta", "token", "message", "data"]
    /// The first rows of a chat often lack its text, so the guess may change until this many have come.
    private static let guessingRows: Int = 200
    private static let fieldLimit: Int = 100
    /// Until the user scrolls, only this many of the newest rows are wrapped, doubled until they fill the screen.
    private static let tailRows: Int = 250
    private static let lineLimit: Int = 200_000

    /// The paths at which a row has had text, in the order in which they were met.
    private var fields: [[String]] = []
    private var field: [String]?
    private var isChosen: Bool = false
    private var seenCount: Int = 0
    /// Wrapped, with the last still growing. `nil` while they are out of date.
    private var lines: [String]?
    private var hasOnlyTail: Bool = false
    private var lastWidth: Int = 0
    private var top: Int = 0
    private var area: Rect = Rect(width: 0, height: 1)

    /// The field's path, as the table writes it.
    var fieldName: String? { field.map { $0.isEmpty ? "value" : $0.joined(separator: ".") } }

    /// The field of each of the last `count` rows, with nothing between them.
    func joined(_ window: StreamWindow, last count: Int = .max) -> String {
        guard let field else { return "" }
        if field == [StreamRows.dataKey], !window.payloads.isEmpty {
            // A token such as ` [1, 2]` is JSON in its row, and has lost its spaces there.
            return String(decoding: window.payloads.suffix(count).joined(), as: UTF8.self)
        }
        let path = JSONPath(components: field)
        return window.rows.suffix(count).reduce(into: "") { text, row in
            let value = row[path: path]
            // Chat APIs send `null` where there is no text.
            if value.exists, !value.isNull { text += value.string ?? value.text() }
        }
    }

    /// `rows` are the last of `window`.
    mutating func receive(_ rows: [JSON], in window: StreamWindow, isShown: Bool) {
        let before = field
        for row in rows.prefix(max(Self.guessingRows - seenCount, 0)) + rows.suffix(1) { learn(row, at: []) }
        if field == nil || (!isChosen && seenCount < Self.guessingRows) { field = guess(from: window.rows) }
        seenCount += rows.count
        if isShown, field == before { wrap(joined(window, last: rows.count)) } else { lines = nil }
    }

    /// Joins the next or the previous field.
    mutating func stepField(by step: Int) {
        guard let index = field.flatMap(fields.firstIndex) else { return }
        field = fields[(index + step + fields.count) % fields.count]
        isChosen = true
        lines = nil
    }

    mutating func move(_ motion: Motion) {
        top = max(0, min(top + motion.distance(height: area.height), (lines?.count ?? 0) - area.height))
    }

    /// Adds the rows before the tail, and stays on the last screen.
    mutating func complete(from window: StreamWindow) {
        guard hasOnlyTail, lines != nil else { return }
        lines = nil
        layOut(in: area, window: window, isFollowing: false)
        move(.last)
    }

    mutating func layOut(in area: Rect, window: StreamWindow, isFollowing: Bool) {
        if area.width != self.area.width { lines = nil }
        self.area = area
        var count = isFollowing ? Self.tailRows : window.rows.count
        while lines == nil {
            lines = [""]
            lastWidth = 0
            hasOnlyTail = count < window.rows.count
            wrap(joined(window, last: count))
            if hasOnlyTail, lines?.count ?? 0 <= area.height { lines = nil }
            count *= 2
        }
        move(.rows(0))
    }

    func draw(on grid: inout Grid) {
        guard field != nil, let lines else { return grid.draw(Line("No row has text to join.", .faint), in: area) }
        grid.draw(lines.dropFirst(top).prefix(area.height).map { Line($0) }, in: area)
        grid.scrollbar(beside: area, top: top, count: lines.count)
    }

    private mutating func learn(_ value: JSON, at path: [String]) {
        guard fields.count < Self.fieldLimit, path.count < 8 else { return }
        switch value.kind {
        case .string: if !fields.contains(path) { fields.append(path) }
        case .object: for (key, member) in value.members.prefix(Self.fieldLimit) { learn(member, at: path + [key]) }
        case .array: for index in 0..<min(value.count, 4) { learn(value[index], at: path + [String(index)]) }
        default: break
        }
    }

    /// Of the fields with a likely name, or else of all but an event's ID, the one whose values differ most.
    private func guess(from rows: [JSON]) -> [String]? {
        let likely = fields.filter { Self.likelyNames.contains($0.last ?? "") }
        let candidates = likely.isEmpty ? fields.filter { $0 != ["id"] && $0 != ["direction"] } : likely
        let scores = candidates.map { field in
            let path = JSONPath(components: field)
            return Set(rows.suffix(Self.guessingRows).compactMap { $0[path: path].string }).count
        }
        return scores.max().flatMap(scores.firstIndex).map { candidates[$0] } ?? fields.first
    }

    /// Breaks a line at its last space, or anywhere if it has none.
    private mutating func wrap(_ text: String) {
        guard var wrapped = lines.take(), var last = wrapped.popLast()?.unicodeScalars else { return }
        for scalar in text.unicodeScalars where scalar != "\r" {
            let shown: Unicode.Scalar = scalar == "\t" ? " " : scalar
            let isFull = lastWidth + shown.columns > max(area.width, 2) || String(last).utf8.count > 4096
            if shown == "\n" || (isFull && shown == " ") {
                wrapped.append(String(last))
                last = String.UnicodeScalarView()
                lastWidth = 0
                continue
            }
            if isFull {
                let end = last.lastIndex(of: " ").map(last.index(after:)) ?? last.endIndex
                wrapped.append(String(last[..<end]))
                last = String.UnicodeScalarView(last[end...])
                lastWidth = String(last).columns
            }
            last.append(shown)
            lastWidth += shown.columns
        }
        wrapped.append(String(last))
        if wrapped.count > Self.lineLimit {
            let surplus = wrapped.count - Self.lineLimit / 50 * 49
            wrapped.replaceSubrange(..<surplus, with: ["…"])
            top = max(0, top - surplus + 1)
        }
        lines = wrapped
    }
}
