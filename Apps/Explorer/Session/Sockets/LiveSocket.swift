import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// The open WebSocket of a call, for the command line and the explorer alike. Releasing it drops the connection.
public final class LiveSocket: Sendable {
    private let talk: SocketTalk
    private let tasks: [Task<Void, Never>]

    private init(_ talk: SocketTalk) {
        self.talk = talk
        tasks = [Task { await talk.listen() }, Task { await talk.speak() }]
    }

    deinit { abort() }

    static func open(_ call: PreparedCall, script: SocketScript, with client: NetworkClient) async throws -> LiveSocket
    {
        let subprotocols = script.graphQLRequest == nil ? [] : [GraphQLSocket.subprotocol]
        // Whoever allows a call ten minutes allows it a wait of two.
        let patience = max(client.limits.idleTimeout, client.limits.timeout ?? .zero)
        let socket = try await client.openWebSocket(BasicRequest(call.request), subprotocols: subprotocols)
        return LiveSocket(SocketTalk(socket, of: call, script: script, patience: patience))
    }

    /// The reply to the handshake.
    public var head: NetworkResponse { talk.socket.response }

    /// Whether the user may send on it, as on a subscription's they may not.
    public var takesMessages: Bool { talk.script.graphQLRequest == nil }

    /// What the server closed it with, if that is more than a plain end.
    public var remark: String? {
        guard let closure = talk.socket.closure, takesMessages, closure.code == 1001 || !closure.reason.isEmpty else {
            return nil
        }
        let reason = closure.reason.isEmpty ? "." : ": " + talk.call.masking(closure.reason)
        return "The server closed the WebSocket with code \(closure.code)\(reason)"
    }

    /// All that has come or gone since the last time, once that is something. It is `nil` at a normal end.
    public func next() async throws -> [SocketEntry]? {
        try await talk.state.wait { $0.entries.isEmpty && !$0.isOver ? nil : () }
        let (entries, failure) = talk.state.update { (exchange(&$0.entries, with: []), $0.failure) }
        if entries.isEmpty, let failure { throw failure }
        return entries.isEmpty ? nil : entries
    }

    /// Sends a message, after all those of the call itself.
    public func send(_ message: SpannedText) async throws {
        try await talk.state.wait { $0.isSpeaking ? nil : () }
        try await talk.send(message)
    }

    /// Has `next` throw `error`, after the messages so far.
    public func fail(with error: any Error) { talk.fail(with: error) }

    /// Closes it after all that was sent. `next` still gives what the server sends before it answers that.
    public func close() async throws {
        try await talk.state.wait { $0.isSpeaking ? nil : () }
        try await talk.socket.close()
    }

    /// Closes it, once what was sent has gone out, and takes no more messages.
    public func finish() async throws { try await talk.socket.finish() }

    /// Drops it at once.
    public func abort() {
        for task in tasks { task.cancel() }
        talk.socket.abort()
    }

    /// The handshake's reply, with the array of the server's messages as its body.
    ///
    /// After the call's last step it listens until a second passes with no message, and for ten seconds at most. A
    /// subscription is read to its end, or for as many results as it has steps.
    func gathered(within limits: CallLimits) async throws -> NetworkResponse {
        defer { abort() }
        talk.state.update { $0.hasBoundedWaits = true }
        let wanted = takesMessages || talk.script.steps.isEmpty ? .max : talk.script.steps.count
        let clock = Task { [talk, takesMessages] in
            if takesMessages { return try await talk.endWhenQuiet(for: .seconds(1), atMost: 10) }
            if wanted == .max { try await talk.awaitCompletion() }
        }
        defer { clock.cancel() }
        var values: [JSON] = []
        var size = 0
        while values.count < wanted, let entries = try await next() {
            for entry in entries where !entry.isSent && values.count < wanted {
                size += entry.message.data.count + 1
                values.append(entry.value)
            }
            guard size <= limits.maxBodySize else {
                let reason = "The messages are larger than the limit of \(ByteSize.exact(limits.maxBodySize))."
                throw NetworkError(.tooLarge, reason, response: head)
            }
        }
        try await finish()
        var response = head
        response.body = JSON(values).data
        response.headers["Content-Type"] = "application/json"
        let count = values.count == 1 ? "1 message" : "\(values.count) messages"
        let cut = "Libretto closed the WebSocket after \(count). Each === wait-for-server waits for one more."
        let isCutOff = values.count == wanted || talk.state.withLock { $0.isCutOff }
        response.attachments[Ending.self] = (isCutOff ? cut : remark).map(Ending.init)
        return response
    }
}

extension LiveSocket {
    /// What a gathered reply carries if there is something to know about its end.
    struct Ending: Sendable {
        let note: String
    }
}
