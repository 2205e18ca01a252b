import ExplorerCatalog
import Libretto

extension PreparedCall {
    /// What to do about a failure that has to do with a WebSocket, or `nil` if the usual advice holds.
    func socketAdvice(for error: NetworkError) -> [String]? {
        guard let response = error.response else { return nil }
        guard let socket else {
            let isSocket = response.status == 426 && response.headers["Upgrade"]?.lowercased() == "websocket"
            return isSocket ? ["This is a WebSocket. Write its address with ws:// or wss://."] : nil
        }
        guard response.status == 101, error.kind != .timeout else { return nil }
        if socket.graphQLRequest != nil, response.headers["Sec-WebSocket-Protocol"] != GraphQLSocket.subprotocol {
            return ["Subscriptions need \(GraphQLSocket.subprotocol). The server may speak only the older graphql-ws."]
        }
        if error.kind == .tooLarge { return ["--max-body raises the limit."] }
        // A close says why by itself, and the cause need not be anything that was entered.
        return error.kind == .rejected ? [] : nil
    }
}
