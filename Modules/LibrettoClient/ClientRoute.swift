/// A route that names its client, and so can send itself.
///
/// Give the client once, in an extension of a protocol of your own. Any other client can still send the route.
public protocol ClientRoute: Route {
    /// The client that `send()` uses, and whose base URL is the route's default.
    var client: NetworkClient { get }
}

extension ClientRoute {
    /// Sends this route on its `client`.
    @discardableResult
    public func send() async throws -> Output { try await client.send(self) }
}
