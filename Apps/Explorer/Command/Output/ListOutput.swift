import ExplorerExport
import Libretto

/// Writes the items of a list, and knows the place in the list up to which they have really been written.
final class ListOutput {
    /// The keys of what a marker remembers about the output. They are part of its saved form.
    private enum Note {
        static let header: String = "csvHeader"
        static let lateColumns: String = "csvLateColumns"
        static let partialBytes: String = "partialBytes"
    }

    /// How many items have been added, whether or not they are written yet.
    private(set) var addedCount: Int = 0

    let destination: OutputFile
    private let records: RecordOutput
    private let writer: ListWriter
    /// How many records come before the first item's.
    private let headerCount: Int
    /// The place of the first item of each page that a pipe has not yet had in full, and the items before it.
    private var unwrittenPages: [(marker: PageMarker, itemsBefore: Int)] = []
    /// The place after the last item that was added.
    private var next: PageMarker?

    /// - Parameter marker: Where an earlier run stopped, whose output this one continues.
    init(path: String?, shape: ListWriter.Shape, continuing marker: PageMarker?) throws {
        let notes = marker?.notes ?? [:]
        let format = shape.format
        // A table starts anew, with a header and widths of its own.
        let partialBytes = format == .table ? 0 : notes[Note.partialBytes]?.first.flatMap { UInt32($0) } ?? 0
        destination = try OutputFile(path)
        records = RecordOutput(destination, isCSV: format == .csv, partialBytes: Int(partialBytes))
        writer = ListWriter(shape, to: destination, output: records.write)
        next = marker
        if format == .csv, let header = notes[Note.header] {
            try writer.items.continueTable(header: header, late: notes[Note.lateColumns] ?? [])
            headerCount = 0
        } else {
            headerCount = shape.hasHeader ? 1 : 0
        }
    }

    var remarks: [String] { writer.remarks }

    var writtenCount: Int { max(records.count - headerCount, 0) }

    /// Where a further run has to start for its output to continue this one. A failed write to a file leaves none.
    var resumeMarker: PageMarker? {
        var marker = next
        if writtenCount < addedCount {
            let page = unwrittenPages.last { $0.itemsBefore <= writtenCount }
            marker = page.map { $0.marker.advanced(by: writtenCount - $0.itemsBefore) }
        }
        marker?.notes = [:]
        if records.partialBytes > 0 { marker?.notes[Note.partialBytes] = [String(records.partialBytes)] }
        if records.count >= headerCount, let columns = writer.items.columns {
            marker?.notes[Note.header] = columns.header
            if !columns.late.isEmpty { marker?.notes[Note.lateColumns] = columns.late }
        }
        return marker
    }

    /// Adds the first `count` items of `page`.
    func add(_ count: Int, of page: Page<JSON>) throws {
        if destination.isLive, count > 0, let first = page.marker(at: 0) {
            if writtenCount == addedCount { unwrittenPages = [] }
            unwrittenPages.append((first, addedCount))
        }
        addedCount += count
        next = page.marker(at: count)
        try writer.write(page.elements.prefix(count))
    }

    /// Writes a reply that is one record, and no list.
    func write(only record: JSON) throws {
        addedCount += 1
        try writer.write([record])
        try writer.finish()
    }

    /// Writes the rows that wait for their header.
    func flush() throws { try writer.finish() }
}
