/// What the compiler holds a route's declarations to. You meet these names only in its errors.
///
/// The error `type 'X' does not conform to protocol 'RouteCheck.RenameThisToQuery'` means that a property of type `X`
/// would not be sent under its name. Give it the name that the protocol says, or any other if it is your own data.
public enum RouteCheck {
    /// The type of a property that a route does not declare.
    public struct Undeclared: Sendable {
        package init() {}
    }

    /// For `queryItems`, `queryParams`, `queryString` and `urlParameters`.
    @_marker public protocol RenameThisToQuery {}
    /// For `httpBody`, `requestBody`, `bodyParameters`, `bodyParams`, `jsonBody` and `payload`.
    @_marker public protocol RenameThisToBody {}
    /// For `params` and `parameter`.
    @_marker public protocol RenameThisToParameters {}
    /// For `header`, `httpHeaders` and `headerFields`.
    @_marker public protocol RenameThisToHeaders {}
    /// For `baseUrl` and `host`.
    @_marker public protocol RenameThisToBaseURL {}
    /// For `httpMethod`.
    @_marker public protocol RenameThisToMethod {}
    /// For `parameterEncoding` and `bodyEncoding`.
    @_marker public protocol RenameThisToEncoding {}
    /// For `timeoutInterval`.
    @_marker public protocol RenameThisToTimeout {}
    /// For `ResponseType`.
    @_marker public protocol RenameThisToOutput {}
    /// For `process(_:)`.
    @_marker public protocol LabelTheArgumentOfProcessResponse {}
    /// For `asURLRequest()`.
    @_marker public protocol ReplaceAsURLRequestWithQueryAndBody {}
    /// For `query()`, `body()`, `headers()` and the like.
    @_marker public protocol MakeThisFunctionAProperty {}
    /// For a property whose type ends in `!`.
    @_marker public protocol RemoveTheExclamationMark {}

    /// What `method` may be.
    @_marker public protocol MethodIsAnHTTPMethod {}
    /// What `isRepeatable` may be.
    @_marker public protocol IsRepeatableIsABool {}
    /// What `headers` may be.
    @_marker public protocol HeadersAreADictionaryOrHTTPHeaders {}
    /// What `keyPath` may be.
    @_marker public protocol KeyPathIsAStringOrJSONPath {}
    /// What `timeout` may be.
    @_marker public protocol TimeoutIsADurationOrSeconds {}
    /// What `secretNames` may be.
    @_marker public protocol SecretNamesAreASetOrArrayOfStrings {}
}

extension RouteCheck.Undeclared: RouteCheck.RenameThisToQuery, RouteCheck.RenameThisToBody,
    RouteCheck.RenameThisToParameters, RouteCheck.RenameThisToHeaders, RouteCheck.RenameThisToBaseURL,
    RouteCheck.RenameThisToMethod, RouteCheck.RenameThisToEncoding, RouteCheck.RenameThisToTimeout,
    RouteCheck.RenameThisToOutput, RouteCheck.LabelTheArgumentOfProcessResponse,
    RouteCheck.ReplaceAsURLRequestWithQueryAndBody, RouteCheck.MakeThisFunctionAProperty, RouteCheck
        .RemoveTheExclamationMark
{}

extension HTTPMethod: RouteCheck.MethodIsAnHTTPMethod {}
extension Bool: RouteCheck.IsRepeatableIsABool {}

extension RouteCheck.Undeclared: RouteCheck.HeadersAreADictionaryOrHTTPHeaders {}
extension HTTPHeaders: RouteCheck.HeadersAreADictionaryOrHTTPHeaders {}
extension Dictionary: RouteCheck.HeadersAreADictionaryOrHTTPHeaders where Key == String {}
extension Optional: RouteCheck.HeadersAreADictionaryOrHTTPHeaders
where Wrapped: RouteCheck.HeadersAreADictionaryOrHTTPHeaders {}

extension RouteCheck.Undeclared: RouteCheck.KeyPathIsAStringOrJSONPath {}
extension JSONPath: RouteCheck.KeyPathIsAStringOrJSONPath {}
extension String: RouteCheck.KeyPathIsAStringOrJSONPath {}
extension Optional: RouteCheck.KeyPathIsAStringOrJSONPath where Wrapped: RouteCheck.KeyPathIsAStringOrJSONPath {}

extension RouteCheck.Undeclared: RouteCheck.TimeoutIsADurationOrSeconds {}
extension Duration: RouteCheck.TimeoutIsADurationOrSeconds {}
extension Double: RouteCheck.TimeoutIsADurationOrSeconds {}
extension Int: RouteCheck.TimeoutIsADurationOrSeconds {}
extension Optional: RouteCheck.TimeoutIsADurationOrSeconds where Wrapped: RouteCheck.TimeoutIsADurationOrSeconds {}

extension RouteCheck.Undeclared: RouteCheck.SecretNamesAreASetOrArrayOfStrings {}
extension Set<String>: RouteCheck.SecretNamesAreASetOrArrayOfStrings {}
extension [String]: RouteCheck.SecretNamesAreASetOrArrayOfStrings {}
extension Optional: RouteCheck.SecretNamesAreASetOrArrayOfStrings
where Wrapped: RouteCheck.SecretNamesAreASetOrArrayOfStrings {}
