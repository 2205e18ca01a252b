import LibrettoPipeline

/// The flows of an OAuth 2 or OpenID Connect scheme, for one registered client.
///
/// Each gives a token for the client's `Credentials`. With a store that has tokens already, nobody is asked to
/// sign in. A flow that the scheme lacks throws.
public struct OAuthScheme: Sendable, CustomReflectable {
    /// A way to get a token.
    public enum Grant: String, Sendable {
        case browser = "authorization code"
        case device, password
        case client = "client credentials"
    }

    /// A grant and its addresses, as the description writes them.
    public struct Flow: Sendable {
        fileprivate let grant: Grant
        fileprivate let start: String
        fileprivate let token: String
        fileprivate let refresh: String?

        /// - Parameter start: Where the user or the device begins, for the grants that have such a place.
        public init(grant: Grant, start: String = "", token: String, refresh: String? = nil) {
            self.grant = grant
            self.start = start
            self.token = token
            self.refresh = refresh
        }
    }

    /// The scopes that the description lists.
    public let scopes: [String]
    /// Whether the client's secret goes in the form, rather than in a Basic header.
    public var sendsSecretInBody: Bool = false
    private let flows: [Flow]
    private let metadata: String?
    private let server: URL?
    private let baseURL: URL?
    private let clientID: String
    private let secret: String?
    private let transport: any Transport

    /// - Parameters:
    ///   - metadata: The address at which to discover a flow that is not among `flows`.
    ///   - server: The description's server.
    ///   - baseURL: What replaces that server, if anything.
    public init(
        scopes: [String], flows: [Flow], metadata: String?, server: URL?, baseURL: URL?, clientID: String,
        secret: String?, transport: any Transport
    ) {
        self.scopes = scopes
        self.flows = flows
        self.metadata = metadata
        self.server = server
        self.baseURL = baseURL
        self.clientID = clientID
        self.secret = secret
        self.transport = transport
    }

    /// Leaves out the secret.
    public var customMirror: Mirror { Mirror(self, children: [], displayStyle: .struct) }

    /// Client credentials. The token is fetched with the first call.
    public func signInAsClient(scopes: [String] = [], parameters: [String: String] = [:]) async throws -> BearerToken {
        let flow = try await flow(.client)
        return BearerToken(.clientCredentials(try client(at: flow.token), scopes: scopes, parameters: parameters))
    }

    /// The user's password.
    public func signIn(username: String, password: String, scopes: [String] = [], store: (any TokenStore)? = nil)
        async throws -> BearerToken
    {
        try await token(by: .password, store: store) { client, _ in
            try await client.signIn(username: username, password: password, scopes: scopes)
        }
    }

    /// An authorization code, with PKCE. `open` shows the page, which redirects to a port of this machine.
    public func signInWithBrowser(
        scopes: [String] = [], store: (any TokenStore)? = nil, loopbackURL: URL? = nil,
        open: @Sendable (URL) async throws -> Void
    ) async throws -> BearerToken {
        try await token(by: .browser, store: store) { client, flow in
            try await client.signIn(at: url(flow.start), loopbackURL: loopbackURL, scopes: scopes, open: open)
        }
    }

    /// The same for an app that shows the page itself. `browse` returns the address that it redirected to.
    public func signInWithBrowser(
        scopes: [String] = [], store: (any TokenStore)? = nil, redirectURL: URL,
        browse: @Sendable (URL) async throws -> URL
    ) async throws -> BearerToken {
        try await token(by: .browser, store: store) { client, flow in
            try await client.signIn(at: url(flow.start), redirectURL: redirectURL, scopes: scopes, browse: browse)
        }
    }

    /// A code that the user enters on another device. `show` gets the code and the page.
    public func signInWithDevice(
        scopes: [String] = [], store: (any TokenStore)? = nil, show: @Sendable (OAuthDeviceCode) async throws -> Void
    ) async throws -> BearerToken {
        try await token(by: .device, store: store) { client, flow in
            try await client.signIn(deviceURL: url(flow.start), scopes: scopes, show: show)
        }
    }

    private func token(
        by grant: Grant, store: (any TokenStore)?, signIn: (OAuthClient, Flow) async throws -> OAuthTokens
    ) async throws -> BearerToken {
        let flow = try await flow(grant)
        let renewer = try client(at: flow.refresh ?? flow.token)
        guard let store else {
            return BearerToken(.refreshToken(renewer, tokens: try await signIn(client(at: flow.token), flow)))
        }
        if try await store.load() == nil { try await store.save(signIn(client(at: flow.token), flow)) }
        return BearerToken(.refreshToken(renewer, store: store))
    }

    private func flow(_ grant: Grant) async throws -> Flow {
        if let flow = flows.first(where: { $0.grant == grant }) { return flow }
        let missing = InvalidRequest("The scheme has no \(grant.rawValue) flow.")
        guard let metadata else { throw missing }
        let found = try await OAuthServer.discover(metadataURL: url(metadata), transport: transport)
        let starts = [Grant.browser: found.authorizationURL, .device: found.deviceURL]
        guard let start = starts[grant] ?? found.tokenURL else { throw missing }
        return Flow(grant: grant, start: start.absoluteString, token: found.tokenURL.absoluteString)
    }

    private func client(at address: String) throws -> OAuthClient {
        OAuthClient(
            tokenURL: try url(address), id: clientID, secret: secret, sendsSecretInBody: sendsSecretInBody,
            transport: transport)
    }

    /// An address on the description's server moves to the base URL that was given, as the routes do.
    private func url(_ address: String) throws -> URL {
        guard let url = URL(string: address, relativeTo: baseURL ?? server)?.absoluteURL, url.host != nil else {
            throw InvalidRequest("The scheme's address \(address) is not a whole one.")
        }
        guard let baseURL, let server, url.scheme == server.scheme, url.host == server.host,
            url.port == server.port
        else { return url }
        let query = url.query.map { "?" + $0 } ?? ""
        let path = URLComponents(url: url, resolvingAgainstBaseURL: false)?.percentEncodedPath ?? ""
        return URL(string: path + query, relativeTo: baseURL)?.absoluteURL ?? url
    }
}
