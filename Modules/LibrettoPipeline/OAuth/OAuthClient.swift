import LibrettoPlumbing

/// An app as an OAuth 2 token endpoint knows it (RFC 6749).
public struct OAuthClient: Sendable, CustomReflectable {
    /// Whether the secret goes in the form instead of a Basic header. Some servers accept only that.
    public var sendsSecretInBody: Bool

    private let tokenURL: URL
    private let id: String
    private let secret: String?
    private let transport: any Transport
    package var time: Timekeeper = Timekeeper()

    /// A public client has no `secret`. Token requests go straight to `transport`, past all interceptors.
    public init(
        tokenURL: URL, id: String, secret: String? = nil, sendsSecretInBody: Bool = false, transport: any Transport
    ) {
        self.tokenURL = tokenURL
        self.id = id
        self.secret = secret
        self.sendsSecretInBody = sendsSecretInBody
        self.transport = transport
    }

    /// Shows nothing, so that `dump` cannot reach the secret.
    public var customMirror: Mirror { Mirror(self, children: [], displayStyle: .struct) }

    /// Trades a grant for tokens. The grant's own fields win over `parameters`.
    func tokens(for grant: [String: String], scopes: [String], parameters: [String: String]) async throws -> OAuthTokens
    {
        var fields = parameters.merging(grant) { $1 }
        if !scopes.isEmpty { fields["scope"] = scopes.joined(separator: " ") }
        let request = try await request(with: fields)
        // A redirect could carry the form, and the secrets in it, to another origin.
        let context = RequestContext(limits: CallLimits(maxBodySize: 1 << 20, maxRedirects: 0))
        let sent = time.now()
        let outcome = try await Outcome(request: request) {
            try await Next(transport: transport)(request, context: context)
        }
        return try OAuthTokens(response: outcome.get(), requestedAt: sent)
    }

    private func request(with fields: [String: String]) async throws -> NetworkRequest {
        var fields = fields
        var request = NetworkRequest(
            method: .post, url: tokenURL,
            headers: ["Accept": "application/json", "Content-Type": FormEncoding.mediaType])
        if let secret, !sendsSecretInBody {
            // Section 2.3.1 has both escaped before they are joined.
            let login = BasicAuthenticator(
                username: PercentEncoding.strict.escape(id), password: PercentEncoding.strict.escape(secret))
            request = try await login.adapt(request)
        } else {
            fields["client_id"] = id
            fields["client_secret"] = secret ?? fields["client_secret"]
        }
        let pairs = fields.map { PercentEncoding.strict.escape($0.key) + "=" + PercentEncoding.strict.escape($0.value) }
        request.body = .text(pairs.sorted().joined(separator: "&"))
        return request
    }
}
