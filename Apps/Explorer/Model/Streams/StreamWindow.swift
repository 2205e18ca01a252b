import ExplorerSession
import Libretto

/// The newest part of a stream: its rows, and its bytes as they came.
struct StreamWindow: Sendable {
    static let rowLimit: Int = 50_000
    /// It bounds the rows and the bytes, each by themselves.
    static let byteLimit: Int = 64 << 20
    private static let blockSize: Int = 64 << 10

    private(set) var rows: [JSON] = []
    /// The data of each row's event, as it was sent. Lines have none.
    private(set) var payloads: [Data] = []
    /// The number of the first event that was named `error`, held or not.
    private(set) var firstError: Int?
    private(set) var errorCount: Int = 0
    private(set) var droppedRows: Int = 0
    private(set) var droppedBytes: Int = 0
    private var rowSizes: [Int] = []
    private var rowBytes: Int = 0
    /// In blocks, so that neither adding nor dropping moves the rest.
    private var blocks: [Data] = []
    private var blockBytes: Int = 0

    init() {}

    init(_ batch: StreamRows.Batch) {
        rows = batch.rows
        payloads = batch.payloads
        firstError = batch.errorNumbers.first
        errorCount = batch.errorNumbers.count
        rowSizes = rows.map(\.data.count)
        for (index, payload) in payloads.enumerated() { rowSizes[index] = max(rowSizes[index], payload.count) }
        rowBytes = rowSizes.reduce(0, +)
        // A copy, since a chunk keeps a much larger buffer alive.
        blocks = [Data([UInt8](batch.bytes))]
        blockBytes = batch.bytes.count
    }

    /// Every byte that has come, held or not.
    var byteCount: Int { droppedBytes + blockBytes }
    var body: Data { blocks.reduce(into: Data(capacity: blockBytes)) { $0 += $1 } }
    /// Enough of the end to fill a screen.
    var tail: Data { blocks.suffix(2).reduce(into: Data()) { $0 += $1.suffix(Self.blockSize) } }

    /// Adds what followed, and drops the oldest if that passes a limit.
    mutating func append(_ later: StreamWindow) {
        // What is held must have no gap in it.
        if later.droppedRows > 0 { dropRows(rows.count) }
        if later.droppedBytes > 0 { dropBlocks(to: 0, keeping: 0) }
        droppedRows += later.droppedRows
        droppedBytes += later.droppedBytes
        rows += later.rows
        payloads += later.payloads
        firstError = firstError ?? later.firstError
        errorCount += later.errorCount
        rowSizes += later.rowSizes
        rowBytes += later.rowBytes
        for block in later.blocks {
            if blocks.last?.count ?? .max < Self.blockSize {
                blocks[blocks.count - 1] += block
            } else {
                blocks.append(block)
            }
        }
        blockBytes += later.blockBytes
        dropBlocks(to: Self.byteLimit, keeping: 1)
        if rows.count > Self.rowLimit || rowBytes > Self.byteLimit { dropRows(surplusRows) }
    }

    /// A fiftieth more than has to go, so that the rest are not moved for each new row. The newest row always stays.
    private var surplusRows: Int {
        var count = 0
        var bytes = rowBytes
        while count < rows.count - 1, rows.count - count > Self.rowLimit / 50 * 49 || bytes > Self.byteLimit / 50 * 49 {
            bytes -= rowSizes[count]
            count += 1
        }
        return count
    }

    private mutating func dropRows(_ count: Int) {
        rowBytes -= rowSizes.prefix(count).reduce(0, +)
        rows.removeFirst(count)
        payloads.removeFirst(min(count, payloads.count))
        rowSizes.removeFirst(count)
        droppedRows += count
    }

    private mutating func dropBlocks(to limit: Int, keeping fewest: Int) {
        while blockBytes > limit, blocks.count > fewest {
            let size = blocks.removeFirst().count
            blockBytes -= size
            droppedBytes += size
        }
    }
}
