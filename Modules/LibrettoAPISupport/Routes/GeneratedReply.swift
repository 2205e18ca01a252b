/// A generated enum with a case for each described reply. The case goes by the status and the media type, never by
/// what the body looks like.
public protocol GeneratedReply: ResponseDecodable, Equatable, Sendable {
    /// `nil` if the description has no such reply. It throws if the body does not fit.
    init?(described response: NetworkResponse) throws

    /// A reply that is not described.
    static func unknown(status: Int, body: Data) -> Self
}

extension GeneratedReply {
    /// Throws if the body does not fit the case.
    public init(response: NetworkResponse) throws {
        self = try Self(described: response) ?? .unknown(status: response.status, body: response.body)
    }

    /// Compares the cases and what they hold.
    public static func == (left: Self, right: Self) -> Bool { haveEqualParts(left, right) }
}

/// The same for an operation's failures.
public protocol GeneratedFailure: GeneratedReply, Error {}

extension GeneratedFailure {
    /// A body that does not fit its case, such as a gateway's HTML page, gives `unknown`.
    public init(response: NetworkResponse) {
        self = (try? Self(described: response)) ?? .unknown(status: response.status, body: response.body)
    }
}

extension NetworkResponse {
    /// Whether the body is of this type. `text/*` stands for every kind of text.
    public func hasMediaType(_ type: String) -> Bool {
        guard let own = headers.mediaType else { return false }
        return type.hasSuffix("/*") ? own.hasPrefix(type.dropLast()) : own == type
    }
}
