/// One whole message of a WebSocket.
public struct WebSocketMessage: Hashable, Sendable {
    /// Its bytes.
    public let data: Data
    /// Whether it goes as binary, and not as text.
    public let isBinary: Bool

    /// A text message.
    public init(_ text: String) { self.init(data: Data(text.utf8), isBinary: false) }

    /// A binary message.
    public init(_ data: Data) { self.init(data: data, isBinary: true) }

    package init(data: Data, isBinary: Bool) {
        self.data = data
        self.isBinary = isBinary
    }

    /// Its bytes as UTF-8, which those of a text message always are. In a binary one, any others become U+FFFD.
    public var text: String { String(decoding: data, as: UTF8.self) }
}

/// The code and the reason with which a WebSocket was closed.
public struct WebSocketClosure: Hashable, Sendable {
    /// Such as 1000 for a normal end, or 1008 for a breach of the server's policy. It is 1005 if none was given.
    public let code: Int
    /// It may be empty.
    public let reason: String

    package init(code: Int = 1000, reason: String = "") {
        self.code = code
        self.reason = reason
    }

    /// Whether it reports no failure: the work is done, the other side is going away, or it gave no code.
    public var isNormal: Bool { [1000, 1001, 1005].contains(code) }
}
