import ExplorerExport
import ExplorerRows
import Libretto

/// Writes items as `--format` and `--columns` ask.
final class ListWriter {
    /// What those two options say.
    struct Shape: Sendable {
        enum Format: String, Sendable {
            case jsonl, csv, table
        }

        let format: Format
        /// `nil` for every field, or for a table, those that it chooses.
        let columns: [RowField]?

        var hasHeader: Bool { format != .jsonl }
    }

    /// Writes JSON Lines and CSV.
    let items: ItemWriter
    let records: RecordOutput
    /// How many records come before the first item's.
    var headerCount: Int
    private let table: TextTable?
    private let columns: [RowField]?
    /// The named columns that no item has had so far.
    private var unseen: [RowField]
    private var isEmpty: Bool = true

    init(_ shape: Shape, to destination: OutputFile) {
        records = RecordOutput(destination, isCSV: shape.format == .csv)
        headerCount = shape.hasHeader ? 1 : 0
        let output = records.write
        items = ItemWriter(format: shape.format == .csv ? .csv : .jsonLines, isLive: destination.isLive, output: output)
        let width = destination.isTerminal ? Console.columns : nil
        table = shape.format == .table ? TextTable(paths: shape.columns, width: width, output: output) : nil
        columns = shape.columns
        unseen = shape.columns ?? []
    }

    /// How many items have really gone out.
    var writtenCount: Int { max(records.count - headerCount, 0) }

    /// Whether there were items, and a named column was in none of them.
    var lacksColumns: Bool { !isEmpty && !unseen.isEmpty }

    /// What the output lacks, a sentence each.
    var remarks: [String] {
        var remarks = isEmpty ? [] : unseen.map { "No item has the field '\($0.name)' of --columns." }
        if let omitted = table?.omitted, !omitted.isEmpty {
            remarks.append("The table leaves out \(omitted.listed(limit: 8)). --columns chooses others.")
        }
        return remarks
    }

    func write(_ added: some Collection<JSON>) throws {
        isEmpty = isEmpty && added.isEmpty
        unseen.removeAll { path in added.contains(where: path.isFound) }
        if let table { return try table.write(added) }
        guard let columns else { return try items.write(added) }
        let names = columns.map(\.name)
        try items.write(
            added.lazy.map { item in
                JSON(
                    members: zip(names, columns).map { name, path in
                        let value = path.value(in: item)
                        return (key: name, value: value.exists ? value : .null)
                    })
            })
    }

    /// Writes the rows that wait for their header.
    func finish() throws {
        try table?.finish()
        try items.finish()
    }
}
