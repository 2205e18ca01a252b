import LibrettoPipeline

/// A token that is fixed, or one that an `OAuthScheme` renews.
public struct BearerToken: Sendable, ExpressibleByStringLiteral {
    /// What sends it.
    public let interceptor: any Interceptor

    /// A fixed token.
    public init(_ token: String) { interceptor = BearerAuthenticator(token: token) }
    /// A fixed token.
    public init(stringLiteral token: String) { self.init(token) }
    /// A token that `source` fetches and renews.
    public init(_ source: TokenRefreshInterceptor) { interceptor = source }
}
