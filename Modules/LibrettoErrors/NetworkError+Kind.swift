extension NetworkError {
    /// A sort of failure. Later releases and your own interceptors may add more, so a `switch` needs a `default`.
    public struct Kind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        /// A name that stays the same between releases, for logs and metrics.
        public let rawValue: String

        /// A kind of your own. `MessageCatalog` can give it a message.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// The same as `rawValue`.
        public var description: String { rawValue }
    }
}

extension NetworkError.Kind {
    /// There is no route to the network.
    public static let offline: NetworkError.Kind = Self(rawValue: "offline")
    /// The host name could not be resolved.
    public static let nameLookup: NetworkError.Kind = Self(rawValue: "nameLookup")
    /// Nothing accepted the connection.
    public static let refused: NetworkError.Kind = Self(rawValue: "refused")
    /// The secure connection failed, or the certificate is not trusted.
    public static let tls: NetworkError.Kind = Self(rawValue: "tls")
    /// The deadline or the idle limit passed.
    public static let timeout: NetworkError.Kind = Self(rawValue: "timeout")
    /// The connection ended before the response did. The server may have acted on the request.
    public static let connectionLost: NetworkError.Kind = Self(rawValue: "connectionLost")
    /// The reply is not valid HTTP, or its compression is damaged.
    public static let invalidResponse: NetworkError.Kind = Self(rawValue: "invalidResponse")
    /// A redirect was not followed: there were too many, it was unsafe, or the body cannot be sent again.
    public static let redirect: NetworkError.Kind = Self(rawValue: "redirect")
    /// The response is past the size limit.
    public static let tooLarge: NetworkError.Kind = Self(rawValue: "tooLarge")
    /// The request could not be built, so nothing was sent.
    public static let encoding: NetworkError.Kind = Self(rawValue: "encoding")
    /// The body is not what the route expects.
    public static let decoding: NetworkError.Kind = Self(rawValue: "decoding")
    /// A local file could not be read or written.
    public static let file: NetworkError.Kind = Self(rawValue: "file")
    /// The list could not be followed to its end.
    public static let paging: NetworkError.Kind = Self(rawValue: "paging")
    /// The server reported a failure inside a 2xx response.
    public static let rejected: NetworkError.Kind = Self(rawValue: "rejected")
    /// Anything else, such as an error from an adapter. `cause` has it.
    public static let other: NetworkError.Kind = Self(rawValue: "other")

    /// Status 400.
    public static let badRequest: NetworkError.Kind = Self(rawValue: "badRequest")
    /// Status 401. Also a token that could not be refreshed.
    public static let unauthorized: NetworkError.Kind = Self(rawValue: "unauthorized")
    /// Status 403.
    public static let forbidden: NetworkError.Kind = Self(rawValue: "forbidden")
    /// Status 404.
    public static let notFound: NetworkError.Kind = Self(rawValue: "notFound")
    /// Status 405.
    public static let methodNotAllowed: NetworkError.Kind = Self(rawValue: "methodNotAllowed")
    /// Status 408.
    public static let requestTimeout: NetworkError.Kind = Self(rawValue: "requestTimeout")
    /// Status 409.
    public static let conflict: NetworkError.Kind = Self(rawValue: "conflict")
    /// Status 410.
    public static let gone: NetworkError.Kind = Self(rawValue: "gone")
    /// Status 413.
    public static let contentTooLarge: NetworkError.Kind = Self(rawValue: "contentTooLarge")
    /// Status 422.
    public static let unprocessableContent: NetworkError.Kind = Self(rawValue: "unprocessableContent")
    /// Status 429.
    public static let tooManyRequests: NetworkError.Kind = Self(rawValue: "tooManyRequests")
    /// Status 500.
    public static let internalServerError: NetworkError.Kind = Self(rawValue: "internalServerError")
    /// Status 502.
    public static let badGateway: NetworkError.Kind = Self(rawValue: "badGateway")
    /// Status 503.
    public static let serviceUnavailable: NetworkError.Kind = Self(rawValue: "serviceUnavailable")
    /// Status 504.
    public static let gatewayTimeout: NetworkError.Kind = Self(rawValue: "gatewayTimeout")
    /// Any other 4xx status.
    public static let clientError: NetworkError.Kind = Self(rawValue: "clientError")
    /// Any other 5xx status.
    public static let serverError: NetworkError.Kind = Self(rawValue: "serverError")
    /// A status that is neither success nor failure, such as a 3xx that was not followed.
    public static let unexpectedStatus: NetworkError.Kind = Self(rawValue: "unexpectedStatus")

    /// The kind that a status outside 2xx stands for.
    public init(status: Int) {
        self =
            switch status {
            case 400: .badRequest
            case 401: .unauthorized
            case 403: .forbidden
            case 404: .notFound
            case 405: .methodNotAllowed
            case 408: .requestTimeout
            case 409: .conflict
            case 410: .gone
            case 413: .contentTooLarge
            case 422: .unprocessableContent
            case 429: .tooManyRequests
            case 500: .internalServerError
            case 502: .badGateway
            case 503: .serviceUnavailable
            case 504: .gatewayTimeout
            case 400..<500: .clientError
            case 500..<600: .serverError
            default: .unexpectedStatus
            }
    }
}
