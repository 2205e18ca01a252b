/// Sends `Authorization: Bearer` with a token. For one that expires, use `TokenRefreshInterceptor`.
public struct BearerAuthenticator: Authenticator {
    private let token: @Sendable () async throws -> String?

    /// Sends the same token every time.
    public init(token: String) { self.token = { token } }

    /// Asks for the token on each request, and sends none at `nil`.
    public init(token: @escaping @Sendable () async throws -> String?) { self.token = token }

    /// Always `Authorization`.
    public var header: String { "Authorization" }

    /// `Bearer` and the token.
    public var authentication: String? {
        get async throws { try await token().map { "Bearer " + $0 } }
    }
}
