import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// A message that came over a WebSocket, or that was sent on it.
public struct SocketEntry: Sendable {
    /// Of a subscription, it is one result with its `data`.
    public let message: WebSocketMessage
    /// Set if it went to the server.
    var sent: SpannedText?
    /// The `errors` of a subscription's result.
    public var failure: NetworkError?

    /// Whether it went to the server.
    public var isSent: Bool { sent != nil }

    /// An object or an array as it is, any other text as a string, and bytes as `{"base64": …}`.
    public var value: JSON {
        if message.isBinary { return ["base64": JSON(message.data.base64EncodedString())] }
        return JSON(containerOrText: message.data)
    }

    /// `value`, without the secrets of a message that was sent.
    func shownValue(in call: PreparedCall) -> JSON {
        guard let sent, !message.isBinary else { return value }
        return JSON(containerOrText: Data(call.secrets.marking(message: sent).masked.utf8))
    }

    /// The message as it is printed. Text gets a line end unless it has one.
    public var line: Data { message.isBinary || message.data.last == 0x0A ? message.data : message.data + [0x0A] }

    /// One row, or for a subscription's result what it has of its field, which may be a list or nothing.
    public func rows(of call: PreparedCall) -> [JSON] {
        guard call.socket?.graphQLRequest != nil else { return [value] }
        let result = value[path: call.graphQL?.list?.rows ?? call.graphQL?.query.resultPath ?? JSONPath("data")]
        if let rows = result.array { return rows }
        if result.exists, !result.isNull { return [result] }
        return failure == nil ? [.null] : []
    }
}

extension JSON {
    /// Text such as ` 12` or `"so"` would lose its space or its quotes as JSON.
    init(containerOrText data: Data) {
        let parsed = JSONTokens.opensContainer(data) ? try? JSON(parsing: data) : nil
        self = parsed ?? JSON(String(decoding: data, as: UTF8.self))
    }
}
