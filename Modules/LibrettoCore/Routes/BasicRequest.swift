/// A route made on the spot. Its output is the bytes of the body; `send(_:as:)` decodes them into any type.
public struct BasicRequest: Route {
    public typealias Output = Data

    public var method: HTTPMethod
    public var path: RoutePath
    public var parameters: (any Sendable)?
    public var queryParameters: (any Sendable)?
    public var encoding: (any ParameterEncoding)?
    public var headers: HTTPHeaders
    public var baseURL: URL?
    public var keyPath: JSONPath?
    public var timeout: Duration?
    public var isRepeatable = false
    /// As `NetworkRequest.secretNames`.
    public var secretNames: Set<String> = []

    /// A request for a path under the client's base URL.
    public init(
        method: HTTPMethod = .get, path: RoutePath, parameters: (any Sendable)? = nil,
        encoding: (any ParameterEncoding)? = nil, headers: HTTPHeaders = [:]
    ) {
        self.method = method
        self.path = path
        self.parameters = parameters
        self.encoding = encoding
        self.headers = headers
    }

    /// A request for a whole address.
    public init(
        method: HTTPMethod = .get, url: URL, parameters: (any Sendable)? = nil,
        encoding: (any ParameterEncoding)? = nil, headers: HTTPHeaders = [:]
    ) {
        self.init(method: method, path: "", parameters: parameters, encoding: encoding, headers: headers)
        baseURL = url
    }

    /// A route that builds exactly `request`.
    public init(_ request: NetworkRequest) {
        self.init(method: request.method, url: request.url, parameters: request.body, headers: request.headers)
        isRepeatable = request.isRepeatable
        secretNames = request.secretNames
    }
}
