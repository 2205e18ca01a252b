import Libretto
import LibrettoPlumbing

/// Turns a live reply into rows, for the command line and the explorer alike.
///
/// A line is its own value. An event is `{"id": …, "event": …, "data": …}`, where the data is JSON if it is an object or
/// an array, and otherwise the text as it came. `[DONE]` ends a stream of events, and is no row.
public struct StreamRows: Sendable {
    /// What one read brought.
    public struct Batch: Sendable {
        /// The rows that `bytes` completed.
        public var rows: [JSON] = []
        /// The piece of the body, as it came.
        public var bytes: Data = Data()
    }

    /// The member of an event's row that holds its data.
    public static let dataKey: String = "data"

    private let reply: LiveReply
    private var parser: StreamParser
    private var isOver: Bool = false
    private var hasDoneMark: Bool = false
    /// Thrown once the rows before it have been given.
    private var failure: NetworkError?

    /// `limit` is the most bytes of one event or line.
    public init(_ reply: LiveReply, limit: Int) {
        self.reply = reply
        parser = StreamParser(reply.format, limit: limit)
    }

    /// What to tell the user once `next` has given `nil`, if the reply ended in the middle of an event.
    public var remark: String? {
        guard !hasDoneMark, parser.isInsideEvent else { return nil }
        return "The stream ended in the middle of event \(parser.count + 1), which is left out."
    }

    /// Waits for more of the body. Throws `NetworkError`, which names the place, or `CancellationError`.
    public mutating func next() async throws -> Batch? {
        if let failure { throw failure }
        guard !isOver else { return nil }
        var batch = Batch()
        do {
            var chunks = reply.body.makeAsyncIterator()
            if let chunk = try await chunks.next() {
                batch.bytes = chunk
                parser.append(chunk)
            } else {
                isOver = true
                parser.finish()
            }
        } catch {
            throw reply.failure(error, at: parser.position)
        }
        do {
            while let row = try nextRow() { batch.rows.append(row) }
        } catch {
            failure = error
        }
        if failure != nil || isOver { reply.body.cancel() }
        return batch
    }

    private mutating func nextRow() throws(NetworkError) -> JSON? {
        let record: StreamRecord?
        do {
            record = try parser.next()
        } catch {
            throw NetworkError(.tooLarge, error.description, response: reply.head)
        }
        guard let record else { return nil }
        if reply.format == .events {
            guard record.isDoneMark else { return Self.row(for: record) }
            hasDoneMark = true
            isOver = true
            return nil
        }
        do {
            return try JSON(parsing: record.data)
        } catch {
            throw NetworkError(
                .decoding, "The stream's \(parser.place) is not JSON.", cause: error, response: reply.head)
        }
    }

    private static func row(for event: StreamRecord) -> JSON {
        // Text such as ` 12` or `"so"` would lose its space or its quotes as JSON.
        let parsed = (try? JSON(parsing: event.data)).flatMap { [.object, .array].contains($0.kind) ? $0 : nil }
        let data = parsed ?? JSON(String(decoding: event.data, as: UTF8.self))
        return JSON(members: [("id", event.id.map { JSON($0) } ?? .null), ("event", JSON(event.name)), (dataKey, data)])
    }

    /// The row for a CSV file, where each member of an event's data has a column, such as `data.text`.
    public static func csvRow(_ row: JSON, of format: StreamFormat) -> JSON {
        guard format == .events, row[dataKey].kind == .object else { return row }
        let envelope = row.members.filter { $0.key != dataKey }.map { (key: $0.key, value: $0.value) }
        return JSON(members: envelope + row[dataKey].members.map { (key: "\(dataKey).\($0.key)", value: $0.value) })
    }
}
