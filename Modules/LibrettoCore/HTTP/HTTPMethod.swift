/// A request method. Any token works: `HTTPMethod(rawValue: "PROPFIND")`.
public struct HTTPMethod: RawRepresentable, Hashable, Sendable, ExpressibleByStringLiteral, CustomStringConvertible {
    /// The name as it goes on the wire. Case matters.
    public let rawValue: String

    /// A method of any name. It is checked when its request is sent.
    public init(rawValue: String) { self.rawValue = rawValue }
    /// The same as `init(rawValue:)`.
    public init(stringLiteral name: String) { rawValue = name }

    /// Reads a resource.
    public static var get: HTTPMethod { "GET" }
    /// Reads a resource's headers.
    public static var head: HTTPMethod { "HEAD" }
    /// Submits data. Never repeated unless the request opts in.
    public static var post: HTTPMethod { "POST" }
    /// Replaces a resource.
    public static var put: HTTPMethod { "PUT" }
    /// Changes part of a resource. Never repeated unless the request opts in.
    public static var patch: HTTPMethod { "PATCH" }
    /// Removes a resource.
    public static var delete: HTTPMethod { "DELETE" }
    /// Asks what a resource supports.
    public static var options: HTTPMethod { "OPTIONS" }
    /// Asks for the request to be echoed.
    public static var trace: HTTPMethod { "TRACE" }
    /// Asks for a tunnel.
    public static var connect: HTTPMethod { "CONNECT" }

    /// Whether the method only reads (RFC 9110, section 9.2.1, and QUERY).
    public var isSafe: Bool { self == .get || self == .head || self == .options || self == .trace || self == "QUERY" }

    /// Whether sending it twice has the effect of sending it once: the safe methods, PUT and DELETE.
    public var isIdempotent: Bool { isSafe || self == .put || self == .delete }

    /// The name as it goes on the wire.
    public var description: String { rawValue }
}
