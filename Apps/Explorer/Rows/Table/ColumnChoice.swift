/// The columns that the user has put first or hidden, by title. Any others keep their order.
public struct ColumnChoice: Equatable {
    /// In the order to show them.
    public var first: [String]
    /// A title that no column has does no harm.
    public var hidden: [String]

    /// With neither, the columns stay as they are.
    public init(first: [String] = [], hidden: [String] = []) {
        self.first = first
        self.hidden = hidden
    }

    /// The columns to show. If the rows have only hidden ones, those are shown after all.
    public func arranging(_ columns: [Column]) -> [Column] {
        guard self != ColumnChoice() else { return columns }
        let places = Dictionary(zip(first, first.indices)) { place, _ in place }
        let hidden = Set(hidden)
        let shown = columns.filter { !hidden.contains($0.title) }
        return (shown.isEmpty ? columns : shown).sorted { places[$0.title] ?? .max < places[$1.title] ?? .max }
    }

    /// Exchanges two of the columns that are shown, and so fixes the order of all up to them.
    public mutating func exchange(_ one: Int, _ other: Int, among shown: [Column]) {
        var titles = shown.map(\.title)
        titles.swapAt(one, other)
        let fixed = Array(titles.prefix(max(one, other) + 1))
        first = fixed + first.filter { !fixed.contains($0) }
    }
}
