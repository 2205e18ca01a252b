import LibrettoPlumbing

/// An open WebSocket, which `NetworkClient.withWebSocket` gives. Any number of tasks may send on it.
///
/// Pings are answered as they come, and sent when the server has been silent for half of `limits.idleTimeout`.
public final class WebSocket: Sendable {
    private struct Reading {
        var unread: ArraySlice<WebSocketMessage> = []
        var count: Int = 0
        var hasBegun: Bool = false
    }

    static let subprotocolHeader: String = "Sec-WebSocket-Protocol"

    /// The reply to the handshake.
    public let response: NetworkResponse
    let call: Call
    private let client: NetworkClient
    private let mailbox: SocketMailbox
    private let reading: Lock<Reading> = Lock(Reading())

    init(_ response: NetworkResponse, of call: Call, by client: NetworkClient) throws {
        guard let socket = response.socket else {
            if response.status != 101, let error = response.error { throw error }
            let reason = "The server answered with status \(response.status), and opened no WebSocket."
            throw NetworkError(.unexpectedStatus, reason, response: response)
        }
        let offered = response.request?.headers[Self.subprotocolHeader]?.pieces(between: ",").map(\.trimmed) ?? []
        if let chosen = response.headers[Self.subprotocolHeader], !offered.contains(chosen) {
            socket.mailbox.abort()
            let reason = "The server chose the subprotocol '\(chosen.prefix(40))', which was not offered."
            throw NetworkError(.invalidResponse, reason, response: response)
        }
        self.response = response
        self.call = call
        self.client = client
        mailbox = socket.mailbox
    }

    /// The subprotocol that the server chose, if it chose one.
    public var subprotocol: String? { response.headers[Self.subprotocolHeader] }

    /// The server's code and reason, once it has closed the socket or has answered a close.
    public var closure: WebSocketClosure? { try? mailbox.ending?.get() }

    /// The messages from here on. They end when the socket is closed normally. Any other end is thrown after the last.
    public var messages: WebSocketMessages<WebSocketMessage> { WebSocketMessages(socket: self) { { $0 } } }

    /// The same, each decoded by the route's or the client's parser, at the route's `keyPath`.
    public func messages<Value: Decodable & Sendable>(as type: Value.Type) -> WebSocketMessages<Value> {
        decoded(as: type)
    }

    /// The same, for a type that maps itself.
    @_disfavoredOverload
    public func messages<Value: OperaDecodable & Sendable>(as type: Value.Type) -> WebSocketMessages<Value> {
        decoded(as: type)
    }

    /// Sends a text message. It waits only while a megabyte of earlier ones has yet to go out.
    public func send(_ text: String) async throws { try await send(WebSocketMessage(text)) }

    /// Sends a binary message.
    public func send(_ data: Data) async throws { try await send(WebSocketMessage(data)) }

    /// Sends a value as JSON text, written as the client's `bodyEncoding` writes JSON.
    @_disfavoredOverload
    public func send(_ value: some Encodable) async throws {
        let data: Data
        do {
            data = try (client.bodyEncoding as? JSONEncoding ?? JSONEncoding()).data(of: RouteParameters(value))
        } catch {
            throw reported(NetworkError.wrapping(error, as: .encoding))
        }
        try await send(WebSocketMessage(data: data, isBinary: false))
    }

    /// Sends a message as it is.
    public func send(_ message: WebSocketMessage) async throws {
        guard try await !mailbox.send(message) else { return }
        throw reported(
            failure ?? NetworkError(.connectionLost, "The WebSocket is closed, so the message was not sent."))
    }

    /// Closes it after the messages so far, and waits up to 5 seconds for the server's answer.
    /// - Parameters:
    ///   - code: 1000, or one of your own from 4000 to 4999.
    ///   - reason: At most 123 bytes.
    public func close(code: Int = 1000, reason: String = "") async throws {
        guard WebSocketFrame.isSendable(code: code), reason.utf8.count + 2 <= WebSocketFrame.maxControlSize else {
            throw reported(NetworkError(.encoding, "A close takes a code such as 1000 or 4000, and at most 123 bytes."))
        }
        try await close(with: WebSocketClosure(code: code, reason: reason), keepsIncoming: true)
    }

    /// Closes it for good. Whoever has only sent would learn of a failure nowhere else.
    package func finish() async throws {
        try await close(with: WebSocketClosure(), keepsIncoming: false)
        if !reading.withLock({ $0.hasBegun }), let failure { throw reported(failure) }
    }

    package func abort() { mailbox.abort() }

    /// Messages may still be unread.
    package var hasEnded: Bool { mailbox.ending != nil }

    /// The next message, if it has come already.
    package func takeReceived() -> WebSocketMessage? {
        reading.withLock { reading in
            let message = reading.unread.popFirst()
            if message != nil { reading.count += 1 }
            return message
        }
    }

    /// Waits until more has come, and gives `false` at a normal end.
    package func receiveMore() async throws -> Bool {
        reading.withLock { $0.hasBegun = true }
        let messages = try await mailbox.receive()
        reading.withLock { $0.unread = $0.unread.isEmpty ? messages[...] : $0.unread + messages }
        if messages.isEmpty, let failure { throw reported(failure) }
        return !messages.isEmpty
    }

    /// What ended it, unless that is normal or is the answer to its own close.
    private var failure: (any Error)? {
        switch mailbox.ending {
        case .failure(let error as NetworkError):
            let count = reading.withLock { $0.count }
            let place = count == 0 ? "before its first message" : "after message \(count)"
            return error.introduced(by: ["The WebSocket broke off \(place)."])
        case .failure(let error): return error
        case .success(let closure) where !closure.isNormal && closure.code != mailbox.ownCode:
            // The reason stands as the body, so that it is the error's `serverMessage`.
            var complaint = response
            complaint.body = Data(closure.reason.utf8)
            complaint.headers["Content-Type"] = "text/plain"
            return NetworkError(
                .rejected, "The server closed the WebSocket with code \(closure.code).", response: complaint)
        case .success, nil: return nil
        }
    }

    private func close(with closure: WebSocketClosure, keepsIncoming: Bool) async throws {
        guard try await !mailbox.close(with: closure, keepsIncoming: keepsIncoming) else { return }
        throw reported(failure ?? NetworkError(.connectionLost, "The WebSocket closed before all messages were sent."))
    }

    private func decoded<Value: Sendable>(as type: Value.Type) -> WebSocketMessages<Value> {
        WebSocketMessages(socket: self) { [self] in
            let decode = try call.parser.decoder(for: type, at: call.keyPath)
            return { [self] message in
                do { return try decode(message.data) } catch {
                    var holder = response
                    holder.body = message.data
                    let place = "Message \(reading.withLock { $0.count }) could not be decoded."
                    throw reported(NetworkError(.decoding, place, cause: error, response: holder))
                }
            }
        }
    }

    private func reported(_ error: any Error) -> any Error {
        client.mapped(NetworkError.wrapping(error, response: response))
    }
}
