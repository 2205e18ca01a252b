import Libretto

/// The flags and the environment that every call of a session goes by.
public struct SessionSettings: Sendable {
    /// What the flags say about how lists are paged. The rest is detected.
    public struct ListOptions: Sendable {
        /// Where in a page the items are.
        public var itemsPath: JSONPath?
        /// Where in a page the next URL or cursor is.
        public var nextPath: JSONPath?
        /// The parameter that takes the cursor.
        public var cursorParameter: String?
    }

    /// Where variables, secrets and the user's folders are looked up.
    public var environment: [String: String]
    /// Replaces the profile's and the description's server.
    public var baseURL: URL?
    /// From `-H`.
    public var headers: HTTPHeaders = HTTPHeaders()
    /// The profile to start with.
    public var profileName: String?
    /// Certificates and the proxy.
    public var connection: ConnectionOptions = ConnectionOptions()
    /// The deadline and the largest body.
    public var limits: CallLimits = CallLimits()
    /// How often a safe request is tried again.
    public var retries: Int = 3
    /// The parser that each page has to pass.
    public var parser: any BodyParser = FastJSONParser()
    /// How lists are paged.
    public var list: ListOptions = ListOptions()
    /// Told of each exchange, with secrets redacted.
    public var log: (@Sendable (String) -> Void)?

    /// The defaults.
    public init(environment: [String: String]) { self.environment = environment }
}
