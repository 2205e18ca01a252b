import Libretto
import LibrettoPlumbing

/// The explorer's rows for a WebSocket: `{"direction": …, "data": …}`, or the results of a subscription.
public struct SocketRows: RowSource {
    private let socket: LiveSocket
    private let call: PreparedCall
    private var count: Int = 0

    /// `call` has opened the socket.
    public init(_ socket: LiveSocket, of call: PreparedCall) {
        self.socket = socket
        self.call = call
    }

    public var remark: String? { socket.remark }

    public mutating func next() async throws -> StreamRows.Batch? {
        guard let entries = try await socket.next() else {
            try await socket.finish()
            return nil
        }
        var batch = StreamRows.Batch()
        for entry in entries {
            if !entry.isSent { batch.bytes += entry.line }
            if socket.takesMessages {
                let direction: JSON = entry.isSent ? "sent" : "received"
                batch.rows.append(
                    JSON(members: [("direction", direction), (StreamRows.dataKey, entry.shownValue(in: call))]))
            } else if entry.failure == nil {
                batch.rows += entry.rows(of: call)
            } else {
                batch.rows += entry.rows(of: call) + [["errors": entry.value["errors"]]]
                batch.errorNumbers.append(count + batch.rows.count)
            }
        }
        count += batch.rows.count
        return batch
    }
}
