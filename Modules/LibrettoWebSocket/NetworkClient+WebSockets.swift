import LibrettoPlumbing

extension NetworkClient {
    /// Opens a WebSocket, runs `body` with it, and closes it once what was sent has gone out.
    ///
    /// The handshake is a call like any other, through the interceptors, and a refusal is its `NetworkError`. The address
    /// may start with `ws` or `http`. If `body` throws or the task is cancelled, the socket is dropped at once.
    /// - Parameters:
    ///   - route: A GET with no body. Its `Output` and `process` are not used.
    ///   - subprotocols: Those to offer, the best first.
    ///   - isolation: The caller's actor, on which `body` runs.
    ///   - body: What to do with the socket.
    public func withWebSocket<Result>(
        _ route: some Route, subprotocols: [String] = [], isolation: isolated (any Actor)? = #isolation,
        _ body: (WebSocket) async throws -> Result
    ) async throws -> Result {
        let socket = try await openWebSocket(route, subprotocols: subprotocols)
        defer { socket.abort() }
        let result = try await body(socket)
        try await socket.finish()
        return result
    }

    /// The caller has to `finish` or `abort` it.
    package func openWebSocket(_ route: some Route, subprotocols: [String] = []) async throws -> WebSocket {
        do {
            var client = self
            client.builder.opensWebSocket = true
            var call = try client.prepare(route)
            guard call.request.method == .get, call.request.body == nil else {
                throw NetworkError(.encoding, "A WebSocket's handshake is a GET with no body.", request: call.request)
            }
            call.context.opensWebSocket = true
            if !subprotocols.isEmpty {
                call.request.headers[WebSocket.subprotocolHeader] = subprotocols.joined(separator: ", ")
            }
            return try await WebSocket(call.exchange().reading(with: call.parser, at: nil), of: call, by: self)
        } catch {
            throw mapped(error)
        }
    }
}
