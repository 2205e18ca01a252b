import Libretto
import LibrettoPlumbing

/// Which rows a table shows, and in what order.
public struct RowQuery: Sendable {
    /// What a query gave.
    public struct Arrangement: Sendable {
        /// The indices of the rows to show.
        public var order: [Int]
        /// The fields that the filter names and no row has. Their words were searched for as text.
        public let unknownFields: [String]
    }

    /// As it was typed.
    public var filter: String = ""
    /// `nil` keeps the rows' own order.
    public var sort: (column: Column, isDescending: Bool)?

    /// Every row, in its own order.
    public init() {}

    /// Whether it neither filters nor sorts.
    public var isEmpty: Bool { sort == nil && filter.trimmed.isEmpty }

    /// Every word of the filter must be in the row, and a word such as `user.login=dev` or `elevation_m>900` tests
    /// one field.
    public func run(on rows: [JSON], columns: [Column]) -> Arrangement {
        var unknownFields: [String] = []
        let tests = filter.split(separator: " ").map { word -> (JSON) -> Bool in
            if let sign = word.firstIndex(where: "=<>".contains), sign > word.startIndex {
                let name = String(word[..<sign])
                if let values = Self.reader(of: name, in: rows, columns: columns) {
                    let test = Self.comparison(word[sign...])
                    return { test(values($0)) }
                }
                unknownFields.append(name)
            }
            let term = SearchTerm(String(word))
            return { $0.contains(term) }
        }
        let kept = rows.indices.filter { index in !Task.isCancelled && tests.allSatisfy { $0(rows[index]) } }
        return Arrangement(order: sorted(kept, of: rows), unknownFields: unknownFields)
    }

    private func sorted(_ kept: [Int], of rows: [JSON]) -> [Int] {
        guard let (column, isDescending) = sort else { return kept }
        let keyed = kept.map { (index: $0, key: SortKey(column.value(in: rows[$0]))) }
        // Rows without a value stay at the end either way.
        let sorted = keyed.filter { $0.key != .none }.sorted { isDescending ? $1.key < $0.key : $0.key < $1.key }
        return (sorted + keyed.filter { $0.key == .none }).map(\.index)
    }

    /// How to read a field, or `nil` if no row has it. The columns know only the rows that have been seen.
    private static func reader(of name: String, in rows: [JSON], columns: [Column]) -> ((JSON) -> [JSON])? {
        let path = JSONPath(field: name)
        if rows.contains(where: { Task.isCancelled || !path.values(in: $0).isEmpty }) { return { path.values(in: $0) } }
        if let column = columns.first(where: { $0.title.lowercased() == name.lowercased() }) {
            return { [column.value(in: $0)] }
        }
        let inAnyCase = { (row: JSON) in path.values(in: row, ignoringCase: true) }
        return rows.contains { Task.isCancelled || !inAnyCase($0).isEmpty } ? inAnyCase : nil
    }

    /// The test for text such as `>=9`. A list passes if any of its elements does.
    private static func comparison(_ written: Substring) -> ([JSON]) -> Bool {
        let relation = written.first
        let rest = written.dropFirst()
        let allowsEqual = relation == "=" || rest.hasPrefix("=")
        let text = String(rest.dropFirst(rest.hasPrefix("=") ? 1 : 0))
        if text.isEmpty { return { _ in true } }
        let asText = SortKey(JSON(text))
        let asNumber = (try? JSON(parsing: text)).map(SortKey.init)
        func passes(_ value: JSON) -> Bool {
            if value.kind == .array, value.elements.contains(where: { $0.kind != .array && passes($0) }) { return true }
            // As text, a list's bracket would compare above every digit.
            if value.kind == .array, relation != "=" { return false }
            let key = SortKey(value)
            let wanted = value.kind == .number ? asNumber : asText
            guard let wanted, key != .none else { return relation == "=" && text == "null" && key == .none }
            return (allowsEqual && key == wanted) || (relation == "<" && key < wanted)
                || (relation == ">" && key > wanted)
        }
        return { $0.isEmpty ? passes(.missing) : $0.contains(where: passes) }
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
        default: self = .text((value.scalarText ?? value.labels() ?? value.text()).lowercased())
        }
    }
}
