/// A route that accepts other schemes than most do.
public protocol SecuredRoute: Route {
    /// Their names in the description.
    static var schemeNames: [String] { get }
}

/// Sends a credential with the routes that accept its scheme.
public struct SchemeInterceptor: Interceptor {
    private let name: String
    private let isUsual: Bool
    private let inner: any Interceptor

    /// - Parameters:
    ///   - name: The scheme's name in the description.
    ///   - isUsual: Whether a route that names no schemes accepts it.
    ///   - inner: What sends the credential.
    public init(name: String, isUsual: Bool, inner: any Interceptor) {
        self.name = name
        self.isUsual = isUsual
        self.inner = inner
    }

    /// Runs the inner interceptor if the route accepts the scheme.
    public func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws
        -> NetworkResponse
    {
        let names = (context.route as? any SecuredRoute).map { type(of: $0).schemeNames }
        guard names?.contains(name) ?? isUsual else { return try await next(request, context: context) }
        return try await inner.intercept(request, context: context, next: next)
    }
}
