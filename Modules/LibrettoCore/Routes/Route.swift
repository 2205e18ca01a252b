/// One API call as a value: where it goes, what it carries and what comes back.
///
/// Only `method` and `path` are required. The other properties have inferred types, so that however one is spelled it
/// is sent, stops the build, or fails the call with an error that names it. `nil` always means "not set".
/// A getter may throw, but not be `async`: what has to be awaited, such as a token, belongs in an interceptor.
public protocol Route: RouteDeclarations
where
    DeclaredMethod: RouteCheck.MethodIsAnHTTPMethod,
    DeclaredRepeatable: RouteCheck.IsRepeatableIsABool,
    DeclaredHeaders: RouteCheck.HeadersAreADictionaryOrHTTPHeaders,
    DeclaredKeyPath: RouteCheck.KeyPathIsAStringOrJSONPath,
    DeclaredTimeout: RouteCheck.TimeoutIsADurationOrSeconds,
    DeclaredSecretNames: RouteCheck.SecretNamesAreASetOrArrayOfStrings,
    _QueryItems: RouteCheck.RenameThisToQuery,
    _QueryParams: RouteCheck.RenameThisToQuery,
    _QueryString: RouteCheck.RenameThisToQuery,
    _URLParameters: RouteCheck.RenameThisToQuery,
    _HTTPBody: RouteCheck.RenameThisToBody,
    _RequestBody: RouteCheck.RenameThisToBody,
    _BodyParameters: RouteCheck.RenameThisToBody,
    _BodyParams: RouteCheck.RenameThisToBody,
    _JSONBody: RouteCheck.RenameThisToBody,
    _Payload: RouteCheck.RenameThisToBody,
    _Params: RouteCheck.RenameThisToParameters,
    _Parameter: RouteCheck.RenameThisToParameters,
    _Header: RouteCheck.RenameThisToHeaders,
    _HTTPHeaders: RouteCheck.RenameThisToHeaders,
    _HeaderFields: RouteCheck.RenameThisToHeaders,
    _BaseUrl: RouteCheck.RenameThisToBaseURL,
    _Host: RouteCheck.RenameThisToBaseURL,
    _HTTPMethod: RouteCheck.RenameThisToMethod,
    _ParameterEncoding: RouteCheck.RenameThisToEncoding,
    _BodyEncoding: RouteCheck.RenameThisToEncoding,
    _TimeoutInterval: RouteCheck.RenameThisToTimeout,
    ResponseType: RouteCheck.RenameThisToOutput,
    _UnlabelledInput: RouteCheck.LabelTheArgumentOfProcessResponse,
    _URLRequest: RouteCheck.ReplaceAsURLRequestWithQueryAndBody,
    _QueryFunction: RouteCheck.MakeThisFunctionAProperty,
    _QueryItemsFunction: RouteCheck.MakeThisFunctionAProperty,
    _BodyFunction: RouteCheck.MakeThisFunctionAProperty,
    _PartsFunction: RouteCheck.MakeThisFunctionAProperty,
    _ParametersFunction: RouteCheck.MakeThisFunctionAProperty,
    _QueryParametersFunction: RouteCheck.MakeThisFunctionAProperty,
    _HeadersFunction: RouteCheck.MakeThisFunctionAProperty,
    _BaseURLFunction: RouteCheck.MakeThisFunctionAProperty,
    _UnwrappedMethod: RouteCheck.RemoveTheExclamationMark,
    _UnwrappedQuery: RouteCheck.RemoveTheExclamationMark,
    _UnwrappedBody: RouteCheck.RemoveTheExclamationMark,
    _UnwrappedParts: RouteCheck.RemoveTheExclamationMark,
    _UnwrappedParameters: RouteCheck.RemoveTheExclamationMark,
    _UnwrappedQueryParameters: RouteCheck.RemoveTheExclamationMark,
    _UnwrappedEncoding: RouteCheck.RemoveTheExclamationMark,
    _UnwrappedHeaders: RouteCheck.RemoveTheExclamationMark,
    _UnwrappedBaseURL: RouteCheck.RemoveTheExclamationMark,
    _UnwrappedAPIVersion: RouteCheck.RemoveTheExclamationMark
{
    /// What the call returns: a `Decodable`, `OperaDecodable` or `ResponseDecodable` type, `JSON`, `Data`, `String` or `Void`.
    associatedtype Output: Sendable = Void
    /// What `process` takes: any type that `Output` can be, or `NetworkResponse`.
    associatedtype ProcessInput: Sendable = Output
    /// The type of `path`.
    associatedtype DeclaredPath: RoutePathConvertible = RoutePath

    /// Supplied by `GetRoute`, `PostRoute` and the other method protocols.
    @_nonoverride var method: HTTPMethod { get }
    /// A `RoutePath` or a `String`, joined to the base URL. It may end in a query.
    var path: DeclaredPath { get }
    /// A dictionary, an `Encodable` value or a list of pairs, for the query.
    @_nonoverride var query: DeclaredQuery { get throws }
    /// A dictionary or an `Encodable` value, for a JSON body. `Data`, a `RequestBody` and the file at a `URL` are sent
    /// as they are.
    @_nonoverride var body: DeclaredBody { get throws }
    /// An array of `MultipartPart` makes the body multipart, with the members of `body` first.
    @_nonoverride var parts: DeclaredParts { get throws }
    /// Stands for `query` in a GET, HEAD or DELETE, and otherwise for `body`.
    @_nonoverride var parameters: DeclaredParameters { get throws }
    /// Stands for `query`, in a route that has that name for its own text.
    @_nonoverride var queryParameters: DeclaredQueryParameters { get throws }
    /// A `ParameterEncoding` for `body` or `parameters`, in place of the default.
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

    /// The last chance to change `parameters`, or the `query` or `body` that it stands for, before the encoding.
    @_nonoverride func edit(parameters: inout RouteParameters) throws
    /// Makes the output from a successful response. The default returns the decoded body as it is.
    @_nonoverride func process(response: ProcessInput) async throws -> Output
}
