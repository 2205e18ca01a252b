import ExplorerExport
import Libretto

/// Writes the items of a list, and knows the place in the list up to which they have really been written.
final class ListOutput {
    /// The keys of what a marker remembers about the output. They are part of its saved form.
    private enum Note {
        static let header: String = "csvHeader"
        static let lateColumns: String = "csvLateColumns"
        static let partialBytes: String = "partialBytes"
        static let itemCount: String = "itemCount"
    }

    /// How many items have been added, whether or not they are written yet.
    private(set) var addedCount: Int = 0
    /// How many the earlier runs wrote. With a query for its items, that is not the marker's place in the list.
    let earlierCount: Int

    let destination: OutputFile
    let writer: ListWriter
    /// The place of the first item of each page that a pipe has not yet had in full, and the items before it.
    private var unwrittenPages: [(marker: PageMarker, itemsBefore: Int)] = []
    /// The place after the last item that was added.
    private var next: PageMarker?

    /// - Parameter marker: Where an earlier run stopped, whose output this one continues.
    init(path: String?, shape: ListWriter.Shape, continuing marker: PageMarker?) throws {
        let notes = marker?.notes ?? [:]
        destination = try OutputFile(path)
        writer = ListWriter(shape, to: destination)
        next = marker
        earlierCount = notes[Note.itemCount]?.first.flatMap { UInt32($0) }.map(Int.init) ?? marker?.position ?? 0
        // A table starts anew, with a header and widths of its own.
        guard shape.format != .table else { return }
        writer.records.partialBytes = Int(notes[Note.partialBytes]?.first.flatMap { UInt32($0) } ?? 0)
        guard shape.format == .csv, let header = notes[Note.header] else { return }
        try writer.items.continueTable(header: header, late: notes[Note.lateColumns] ?? [])
        writer.headerCount = 0
    }

    /// Where a further run has to start for its output to continue this one. A failed write to a file leaves none.
    var resumeMarker: PageMarker? {
        let (records, writtenCount) = (writer.records, writer.writtenCount)
        var marker = next
        if writtenCount < addedCount {
            let page = unwrittenPages.last { $0.itemsBefore <= writtenCount }
            marker = page.map { $0.marker.advanced(by: writtenCount - $0.itemsBefore) }
        }
        marker?.notes = [:]
        let total = earlierCount + writtenCount
        if marker?.position != total { marker?.notes[Note.itemCount] = [String(total)] }
        if records.partialBytes > 0 { marker?.notes[Note.partialBytes] = [String(records.partialBytes)] }
        if records.count >= writer.headerCount, let columns = writer.items.columns {
            marker?.notes[Note.header] = columns.header
            if !columns.late.isEmpty { marker?.notes[Note.lateColumns] = columns.late }
        }
        return marker
    }

    /// Adds the first `count` items of `page`.
    func add(_ count: Int, of page: Page<JSON>) throws {
        if destination.isLive, count > 0, let first = page.marker(at: 0) {
            if writer.writtenCount == addedCount { unwrittenPages = [] }
            unwrittenPages.append((first, addedCount))
        }
        addedCount += count
        next = page.marker(at: count)
        try writer.write(page.elements.prefix(count))
    }
}
