import Libretto
import LibrettoPlumbing

/// Which rows a table shows, and in what order.
struct RowQuery: Sendable {
    var filter: String = ""
    var sort: (column: Column, isDescending: Bool)?

    var isEmpty: Bool { sort == nil && filter.trimmed.isEmpty }

    /// The indices of the rows to show. Every word of the filter must be in the row, and a word such as
    /// `terrain=coast` or `elevation_m>900` tests one column.
    func run(on rows: [JSON], columns: [Column]) -> [Int] {
        let tests = filter.split(separator: " ").map { Self.test(String($0), columns: columns) }
        let kept = rows.indices.filter { index in !Task.isCancelled && tests.allSatisfy { $0(rows[index]) } }
        guard let (column, isDescending) = sort else { return kept }
        let keyed = kept.map { (index: $0, key: SortKey(column.value(in: rows[$0]))) }
        // Rows without a value stay at the end either way.
        let sorted = keyed.filter { $0.key != .none }.sorted { isDescending ? $1.key < $0.key : $0.key < $1.key }
        return (sorted + keyed.filter { $0.key == .none }).map(\.index)
    }

    private static func test(_ word: String, columns: [Column]) -> (JSON) -> Bool {
        guard let sign = word.firstIndex(where: "=<>".contains),
            let column = columns.first(where: { $0.title.lowercased() == word[..<sign].lowercased() })
        else {
            let term = SearchTerm(word)
            return { $0.contains(term) }
        }
        let rest = word[word.index(after: sign)...]
        let allowsEqual = word[sign] == "=" || rest.hasPrefix("=")
        let text = String(rest.dropFirst(rest.hasPrefix("=") ? 1 : 0))
        if text.isEmpty { return { _ in true } }
        let asText = SortKey(JSON(text))
        let asNumber = (try? JSON(parsing: text)).map(SortKey.init)
        let relation = word[sign]
        return { row in
            let value = column.value(in: row)
            let key = SortKey(value)
            let wanted = value.kind == .number ? asNumber : asText
            guard let wanted, key != .none else { return relation == "=" && text == "null" && key == .none }
            return (allowsEqual && key == wanted) || (relation == "<" && key < wanted)
                || (relation == ">" && key > wanted)
        }
    }
}

private enum SortKey: Comparable {
    /// The integer tells apart identifiers that are too long for a `Double`.
    case number(Double, Int)
    case text(String)
    case none

    init(_ value: JSON) {
        switch value.kind {
        case .null, .missing: self = .none
        case .number:
            let overflow: Double = (value.numberText ?? "").hasPrefix("-") ? -.infinity : .infinity
            self = .number(value.double ?? overflow, value.int ?? 0)
        default: self = .text((value.scalarText ?? value.text()).lowercased())
        }
    }
}
