/// A route that the description puts on another server than most.
public protocol OwnServerRoute: Route {
    /// The server's address.
    static var server: String { get }
}

/// Takes such a route to its server. It has no `baseURL` of its own, since that would win over the client's.
public struct OwnServerInterceptor: Interceptor {
    private let usual: URL

    /// - Parameter usual: The client's base URL.
    public init(usual: URL) { self.usual = usual }

    /// Moves the request from the usual server to the route's.
    public func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws
        -> NetworkResponse
    {
        guard let route = context.route as? any OwnServerRoute else {
            return try await next(request, context: context)
        }
        var request = request
        // A link that a server sent, such as that of the next page, leads where it should already.
        if try Self.place(of: request.url) == Self.place(of: address(of: route, at: usual)),
            let own = URL(string: type(of: route).server)
        {
            let query = request.url.query.map { "?" + $0 } ?? ""
            request.url = try URL(string: Self.place(of: address(of: route, at: own)) + query) ?? request.url
        }
        return try await next(request, context: context)
    }

    private func address(of route: some Route, at server: URL) throws -> URL {
        let base = Self.place(of: server)
        let path = route.path.routePath.description.drop { $0 == "/" }
        guard let url = URL(string: base + (base.hasSuffix("/") ? "" : "/") + path) else {
            throw InvalidRequest("The server and the path of \(type(of: route)) make no address.")
        }
        return url
    }

    private static func place(of url: URL) -> String { String(url.absoluteString.prefix { $0 != "?" }) }
}
