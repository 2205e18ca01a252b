import LibrettoPlumbing

/// One event of a `text/event-stream`.
public struct ServerSentEvent<Value: Sendable>: Sendable {
    /// The data, decoded as the type that was asked for. If none was, it is the same as `data`.
    public let value: Value

    let record: StreamRecord

    /// The last ID that the server has set, in this event or an earlier one.
    public var id: String? { record.id }
    /// The `event` field, or `message` if there is none.
    public var name: String { record.name }
    /// The `data` lines, joined by line feeds. Bytes that are not UTF-8 become U+FFFD.
    public var data: String { String(decoding: record.data, as: UTF8.self) }
}
