/// One API call as a value: where it goes, what it carries and what comes back.
///
/// Only `method` and `path` are required. The other properties have inferred types, so that however one is spelled it
/// reaches the client, which either uses it or throws an error that names it. `nil` always means "not set".
/// A getter may throw, but not be `async`: what has to be awaited, such as a token, belongs in an interceptor.
public protocol Route: RouteDeclarations {
    /// What the call returns: a `Decodable` or `OperaDecodable` type, `JSON`, `Data`, `String` or `Void`.
    associatedtype Output: Sendable = Void
    /// What `process` takes: any type that `Output` can be, or `NetworkResponse`.
    associatedtype ProcessInput: Sendable = Output
    /// The type of `path`.
    associatedtype DeclaredPath: RoutePathConvertible

    /// Supplied by `GetRoute`, `PostRoute` and the other method protocols.
    @_nonoverride var method: HTTPMethod { get }
    /// A `RoutePath` or a `String`, joined to the base URL. It may end in a query.
    var path: DeclaredPath { get }
    /// A dictionary or an `Encodable` value: the query for GET, HEAD and DELETE, and otherwise a JSON body.
    /// `Data`, a `RequestBody` and the file at a `URL` are sent as they are.
    @_nonoverride var parameters: DeclaredParameters { get throws }
    /// A dictionary or an `Encodable` value that goes in the query whatever the method.
    @_nonoverride var queryParameters: DeclaredQueryParameters { get throws }
    /// A `ParameterEncoding` for `parameters`, in place of the method's default.
    @_nonoverride var encoding: DeclaredEncoding { get throws }
    /// A dictionary or `HTTPHeaders`. These replace the headers that an encoding sets.
    @_nonoverride var headers: DeclaredHeaders { get throws }
    /// A `URL`, `String` or `ServerProvider`, in place of the client's.
    @_nonoverride var baseURL: DeclaredBaseURL { get throws }
    /// A prefix between the base URL and the path: a `String` as it is, or an `Int`, where 2 gives `v2`.
    @_nonoverride var apiVersion: DeclaredAPIVersion { get throws }
    /// A `BodyParser`, in place of the client's.
    @_nonoverride var parser: DeclaredParser { get throws }
    /// A `JSONPath` or `String`: where in the body the value is.
    @_nonoverride var keyPath: DeclaredKeyPath { get throws }
    /// A `Duration` or a number of seconds for the whole call, in place of the client's.
    @_nonoverride var timeout: DeclaredTimeout { get throws }
    /// A set or array of the names of headers, query items and body fields to redact, beyond the usual ones.
    @_nonoverride var secretNames: DeclaredSecretNames { get throws }
    /// Whether a retry does no harm even though the method is not safe. The default is `false`.
    @_nonoverride var isRepeatable: Bool { get }

    /// The last chance to change the parameters before they are encoded.
    func edit(parameters: inout RouteParameters) throws
    /// Makes the output from a successful response. The default returns the decoded body as it is.
    func process(response: ProcessInput) async throws -> Output
}
