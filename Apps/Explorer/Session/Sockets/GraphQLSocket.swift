import Libretto
import LibrettoPlumbing

/// One operation over `graphql-transport-ws`.
struct GraphQLSocket: Sendable {
    static let subprotocol: String = "graphql-transport-ws"

    let socket: WebSocket
    /// The JSON with the query and its variables.
    let request: Data

    /// What a message of the server amounts to.
    enum Step {
        case result(SocketEntry)
        case acknowledgement
        /// With an entry, it is the `errors` that end it.
        case end(SocketEntry?)
        case other
    }

    /// Browsers cannot give a handshake headers, so many servers look for the sign-in here, in one of two places.
    func begin() async throws {
        guard socket.subprotocol != nil else {
            throw fault("The server opened a WebSocket, and does not speak \(Self.subprotocol) on it.")
        }
        let login = socket.response.request?.headers["Authorization"].map { JSON($0) }
        let payload: JSON = login.map { ["Authorization": $0, "headers": ["Authorization": $0]] } ?? [:]
        try await socket.send((["type": "connection_init", "payload": payload] as JSON).text())
    }

    /// Answers the message if it needs that, and says what it amounts to.
    func take(_ message: WebSocketMessage, isAcknowledged: Bool) async throws -> Step {
        guard let json = try? JSON(parsing: message.data), let type = json["type"].string else {
            throw fault("The server sent a message that is not one of \(Self.subprotocol).")
        }
        switch type {
        case "connection_ack" where !isAcknowledged:
            let payload = String(decoding: request, as: UTF8.self)
            try await socket.send(#"{"id":"1","type":"subscribe","payload":\#(payload)}"#)
            return .acknowledgement
        case "ping":
            try await socket.send(#"{"type":"pong"}"#)
            return .other
        case "pong": return .other
        case "next" where json["payload"].kind == .object: return .result(entry(for: json["payload"]))
        case "error":
            let errors = entry(for: ["errors": json["payload"]])
            guard errors.failure != nil else { throw fault("The server ended the subscription with an error.") }
            return .end(errors)
        case "complete": return .end(nil)
        default: throw fault("The server sent a message of the type '\(type.prefix(40))', which has no place here.")
        }
    }

    func fault(_ reason: String) -> NetworkError { NetworkError(.invalidResponse, reason, response: socket.response) }

    private func entry(for result: JSON) -> SocketEntry {
        var response = socket.response
        response.body = result.data
        response.headers["Content-Type"] = "application/json"
        return SocketEntry(
            message: WebSocketMessage(data: response.body, isBinary: false), failure: response.graphQLFailure)
    }
}
