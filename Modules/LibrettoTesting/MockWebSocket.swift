import LibrettoPlumbing

/// The server's side of a WebSocket that a mock has opened.
public final class MockWebSocket: Sendable {
    private let mailbox: SocketMailbox = SocketMailbox()
    /// What the client has sent and the script has not read.
    private let unread: Monitor<(messages: ArraySlice<WebSocketMessage>, isOver: Bool)> = Monitor(([], false))

    /// Sends a text message.
    public func send(_ text: String) async throws { try await send(WebSocketMessage(text)) }

    /// Sends a message, once the client has room for it. It throws `CancellationError` if the socket has ended.
    public func send(_ message: WebSocketMessage) async throws {
        guard try await mailbox.waitForRoom() else { throw CancellationError() }
        mailbox.deliver([message])
    }

    /// The client's next message, or `nil` once it has closed.
    public func receive() async throws -> WebSocketMessage? {
        try await unread.wait { $0.messages.popFirst().map(Optional.some) ?? ($0.isOver ? .some(nil) : nil) }
    }

    /// Closes the socket with a code of the script's own.
    public func close(code: Int, reason: String = "") {
        mailbox.end(.success(WebSocketClosure(code: code, reason: reason)))
    }

    fileprivate func run(_ script: @escaping @Sendable (MockWebSocket) async throws -> Void) -> OpenedSocket {
        let running = Task {
            do { try await script(self) } catch is CancellationError {
                // The client has left.
            } catch {
                mailbox.end(.failure(NetworkError.wrapping(error, as: .connectionLost)))
            }
            // What the client has sent to a script that has returned is not lost on any wire.
            mailbox.didWrite(mailbox.takeOrders().messages)
            close(code: mailbox.ownCode ?? 1000)
        }
        Task {
            var closure: WebSocketClosure?
            while closure == nil, let orders = try? await mailbox.nextOrders() {
                mailbox.didWrite(orders.messages)
                unread.update { $0.messages += orders.messages }
                closure = orders.closure
            }
            unread.update { $0.isOver = true }
            // A script that reads to the end has seen every message by the time that the client's close returns.
            let impatient = Task {
                try await Sleep.wait(for: closure == nil ? .zero : .milliseconds(200))
                running.cancel()
            }
            await running.value
            impatient.cancel()
        }
        return OpenedSocket(mailbox)
    }
}

extension NetworkResponse {
    /// The answer of a mock that opens a WebSocket, and runs `script` as its server. Make one for each request.
    ///
    /// The socket closes normally when the script returns. If that throws, the connection is lost.
    public static func webSocket(
        subprotocol: String? = nil, _ script: @escaping @Sendable (MockWebSocket) async throws -> Void
    ) -> NetworkResponse {
        var response = NetworkResponse(status: 101)
        response.headers["Sec-WebSocket-Protocol"] = subprotocol
        response.socket = MockWebSocket().run(script)
        return response
    }
}
