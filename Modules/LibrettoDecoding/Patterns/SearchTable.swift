/// Remembers the steps of a pattern's searches in ASCII text, so that most characters cost one look-up.
struct SearchTable {
    /// Gives the states after a character, or after the end. It gives `nil` if a match has been found.
    typealias Step = (_ states: [Int], Unicode.Scalar?, _ isAtStart: Bool) -> [Int]?

    private static let maxRows: Int = 500
    /// A row has a column for each ASCII character, and this one for the end of the text.
    private static var endColumn: Int { 128 }
    private static var width: Int { 129 }
    private static var unknown: Int { -1 }
    private static var found: Int { -2 }

    /// The states of each row. The first row is the start of a text.
    private var rows: [[Int]] = [[]]
    private var rowsByStates: [[Int]: Int] = [:]
    /// The row that follows, `unknown` or `found`.
    private var cells: [Int] = Array(repeating: unknown, count: width)

    /// `nil` if the text is not ASCII, or needs more rows than there may be.
    mutating func search(_ bytes: Bytes, step: Step) -> Bool? {
        var row = 0
        for position in 0...bytes.count {
            let isEnd = position == bytes.count
            guard isEnd || bytes[position] < 0x80 else { return nil }
            let column = isEnd ? Self.endColumn : Int(bytes[position])
            if cells[row * Self.width + column] == Self.unknown, !fill(row, column, by: step) { return nil }
            row = cells[row * Self.width + column]
            if row == Self.found { return true }
        }
        return false
    }

    /// Whether there was room.
    private mutating func fill(_ row: Int, _ column: Int, by step: Step) -> Bool {
        let scalar = column == Self.endColumn ? nil : Unicode.Scalar(UInt8(column))
        guard let states = step(rows[row], scalar, row == 0) else {
            cells[row * Self.width + column] = Self.found
            return true
        }
        if rowsByStates[states] == nil {
            guard rows.count < Self.maxRows else { return false }
            rowsByStates[states] = rows.count
            rows.append(states)
            cells += repeatElement(Self.unknown, count: Self.width)
        }
        cells[row * Self.width + column] = rowsByStates[states] ?? Self.unknown
        return true
    }
}
