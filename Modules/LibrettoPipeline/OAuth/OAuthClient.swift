import LibrettoPlumbing

/// An app as an OAuth 2 token endpoint knows it (RFC 6749).
public struct OAuthClient: Sendable, CustomReflectable {
    /// Whether the secret goes in the form instead of a Basic header. Some servers accept only that.
    public var sendsSecretInBody: Bool

    private let tokenURL: URL
    let id: String
    private let secret: String?
    private let transport: any Transport
    package var time: Timekeeper = Timekeeper()

    /// A public client has no `secret`, and an empty `id` is not sent. Token requests go straight to `transport`, past all interceptors.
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

    /// Signs a user in by the password grant. It shows the password to the app, so prefer a browser where there is one.
    public func signIn(username: String, password: String, scopes: [String] = [], parameters: [String: String] = [:])
        async throws -> OAuthTokens
    {
        let grant = ["grant_type": "password", "username": username, "password": password]
        return try await tokens(for: grant, scopes: scopes, parameters: parameters)
    }

    /// Gets tokens for the app itself, by the client-credentials grant.
    public func signInAsClient(scopes: [String] = [], parameters: [String: String] = [:]) async throws -> OAuthTokens {
        try await tokens(for: ["grant_type": "client_credentials"], scopes: scopes, parameters: parameters)
    }

    /// The refresh-token grant. A server that sends no new refresh token keeps the old one valid.
    func renewing(_ token: String, scopes: [String], parameters: [String: String]) async throws -> OAuthTokens {
        let grant = ["grant_type": "refresh_token", "refresh_token": token]
        var renewed = try await tokens(for: grant, scopes: scopes, parameters: parameters)
        renewed.refreshToken = renewed.refreshToken ?? token
        return renewed
    }

    /// Trades a grant for tokens. The grant's own fields win over `parameters`.
    func tokens(for grant: [String: String], scopes: [String], parameters: [String: String]) async throws -> OAuthTokens
    {
        let sent = time.now()
        let response = try await post(parameters.merging(grant) { $1 }, scopes: scopes, to: tokenURL)
        return try OAuthTokens(response: response, requestedAt: sent)
    }

    /// Sends a form as this client.
    func post(_ fields: [String: String], scopes: [String], to url: URL) async throws -> NetworkResponse {
        var fields = fields
        if !scopes.isEmpty { fields["scope"] = scopes.joined(separator: " ") }
        let request = try await request(with: fields, to: url)
        // A redirect could carry the form, and the secrets in it, to another origin.
        let context = RequestContext(limits: CallLimits(maxBodySize: 1 << 20, maxRedirects: 0))
        let outcome = try await Outcome(request: request) {
            try await Next(transport: transport)(request, context: context)
        }
        return try outcome.get()
    }

    private func request(with fields: [String: String], to url: URL) async throws -> NetworkRequest {
        var fields = fields
        var request = NetworkRequest(
            method: .post, url: url, headers: ["Accept": "application/json", "Content-Type": FormEncoding.mediaType])
        request.secretNames = ["code", "code_verifier", "device_code"]
        if let secret, !sendsSecretInBody {
            // Section 2.3.1 has both escaped before they are joined.
            let login = BasicAuthenticator(
                username: PercentEncoding.strict.escape(id), password: PercentEncoding.strict.escape(secret))
            request = try await login.adapt(request)
        } else {
            fields["client_id"] = id.isEmpty ? nil : id
            fields["client_secret"] = secret ?? fields["client_secret"]
        }
        let pairs = fields.map { PercentEncoding.strict.escape($0.key) + "=" + PercentEncoding.strict.escape($0.value) }
        request.body = .text(pairs.sorted().joined(separator: "&"))
        return request
    }
}
