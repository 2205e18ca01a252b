/// A route made on the spot. Its output is the bytes of the body; `send(_:as:)` decodes them into any type.
public struct BasicRequest: Route {
    /// The bytes of the body.
    public typealias Output = Data

    /// What is asked of the resource.
    public var method: HTTPMethod
    /// Joined to the base URL. It may end in a query.
    public var path: RoutePath
    /// The query for GET, HEAD and DELETE, and otherwise the body.
    public var parameters: (any Sendable)?
    /// Goes in the query whatever the method.
    public var queryParameters: (any Sendable)?
    /// Writes `parameters`, in place of the method's default.
    public var encoding: (any ParameterEncoding)?
    /// These replace the headers that an encoding sets.
    public var headers: HTTPHeaders
    /// In place of the client's.
    public var baseURL: URL?
    /// Where in the body the value is.
    public var keyPath: JSONPath?
    /// The time for the whole call, in place of the client's.
    public var timeout: Duration?
    /// Whether a retry does no harm even though the method is not safe.
    public var isRepeatable: Bool = false
    /// Names of headers, query items and body fields to redact, beyond the usual ones.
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

    /// A route that builds `request`. A body without a `Content-Type` goes as `application/octet-stream`.
    public init(_ request: NetworkRequest) {
        self.init(method: request.method, url: request.url, parameters: request.body, headers: request.headers)
        isRepeatable = request.isRepeatable
        secretNames = request.secretNames
    }

    /// Encodes `value` now and makes it the body. Unlike `parameters`, it takes a `[String: Any]`.
    public mutating func setJSONBody(_ value: Any, encoding: JSONEncoding = JSONEncoding()) throws {
        parameters = RequestBody.data(try encoding.data(of: RouteParameters(value)))
        self.encoding = encoding
    }
}
