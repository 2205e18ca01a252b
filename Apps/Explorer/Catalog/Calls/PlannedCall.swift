/// What a call is made in: the environment, and what the destination adds to it.
public struct CallContext {
    /// The values of `${NAME}`.
    public let environment: [String: String]
    /// Replaces the server of an operation.
    public var baseURL: URL?
    /// The profile that `baseURL` is from, unless the user gave that for this call.
    public var profileName: String?
    /// Other servers of the same API, which a saved request may be written for.
    public var knownServers: [URL] = []
    /// The headers of `-H` and of the profile.
    public var commonHeaders: [RequestPlan.Entry] = []
    /// Whether those are for the server of a typed address.
    public var sharesHeaders: (URL) -> Bool = { _ in true }
    /// The replies that requests of a `.http` file take values from, by name.
    public var exchanges: [String: Exchanged] = [:]
    /// What scripts have set so far.
    public var scriptValues: ScriptValues = ScriptValues()
    /// What the scripts of the other requests would set.
    public var scriptIndex: ScriptIndex = ScriptIndex()
    /// Whether a secret will be added for the scheme of a saved request, in the place of a header that it has saved.
    public var hasCredential: Bool = false

    /// With no destination.
    public init(environment: [String: String]) { self.environment = environment }
}

/// A call that has been checked and rendered, without credentials.
public struct PlannedCall: Sendable {
    /// A secret that a saved request has for its scheme. It is not in the request yet.
    public struct SavedCredential: Sendable {
        /// Where it goes.
        public let scheme: SecurityScheme
        /// The secret itself.
        public let secret: String
        /// Whether the user gave it for this call, so that it wins over a profile's or a variable's.
        public let isChosen: Bool
    }

    /// The request as spans.
    public let rendered: RenderedRequest
    /// The same for the SDK.
    public let request: NetworkRequest
    /// The secrets that were filled in.
    public let secrets: [Secret]
    /// What the saved request authenticates with.
    public let savedCredential: SavedCredential?
    /// The requests that have to be answered first. Until then it holds stand-ins, and can be exported but not sent.
    public let awaited: [String]
    /// Whether it holds a stand-in for what a reply or a script has yet to give.
    public let hasStandIns: Bool
    /// What its source asks for and it lacks, a sentence each.
    public let omissions: [String]
    /// How else it differs from what was described or typed, a sentence each.
    public let notes: [String]
    /// Set for a GraphQL operation.
    public let graphQL: GraphQLCall?
    /// Set if `request` is the handshake of a WebSocket.
    public let socket: SocketScript?
    /// Whether what goes over that socket may change data.
    public let sendsWrite: Bool
}
