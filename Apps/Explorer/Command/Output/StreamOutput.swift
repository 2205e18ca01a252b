import ExplorerExport
import ExplorerSession
import Libretto
import LibrettoPlumbing
import Synchronization

/// Writes the rows of a stream as JSON Lines or CSV.
///
/// Invariant: a timer settles a CSV's header, so everything that changes is touched only under `lock`.
final class StreamOutput: @unchecked Sendable {
    /// How long the first rows of a CSV in a pipe wait, so that the header can name the keys of those that follow.
    private static let headerWait: Duration = .milliseconds(500)

    private let lock: Mutex<Void> = Mutex(())
    private let records: RecordOutput
    private let writer: ItemWriter
    private let isCSV: Bool
    private let source: StreamFormat
    private var needsTimer: Bool
    private var timerFailure: (any Error)?

    /// - Parameter isFinite: Whether the reply has a known length, so that a header can wait for more of it.
    init(_ destination: Destination, as format: ItemWriter.Format, from source: StreamFormat, isFinite: Bool) {
        isCSV = format == .csv
        records = RecordOutput(destination, isCSV: isCSV, partialBytes: 0)
        writer = ItemWriter(format: format, isLive: destination.isLive, output: records.write)
        needsTimer = isCSV && destination.isLive && !isFinite
        self.source = source
    }

    var writtenCount: Int { lock.withLock { _ in max(records.count - (isCSV ? 1 : 0), 0) } }

    func add(_ rows: [JSON]) throws {
        try lock.withLock { _ in
            if let timerFailure { throw timerFailure }
            try writer.write(isCSV ? rows.map { StreamRows.csvRow($0, of: source) } : rows)
            guard needsTimer, !rows.isEmpty else { return }
            needsTimer = false
            Task {
                try? await Task.sleep(for: Self.headerWait)
                settleHeader()
            }
        }
    }

    /// Writes the rows that wait for their header.
    func flush() throws {
        try lock.withLock { _ in
            if let timerFailure { throw timerFailure }
            try writer.finish()
        }
    }

    private func settleHeader() {
        lock.withLock { _ in
            guard writer.columns == nil else { return }
            do { try writer.finish() } catch { timerFailure = error }
        }
    }
}
