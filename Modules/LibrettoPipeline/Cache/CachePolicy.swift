/// When a stored response is used in place of the server's.
public struct CachePolicy: Hashable, Sendable {
    private let name: String

    /// As RFC 9111 has it: a fresh response is used, and a stale one is revalidated.
    public static let standard: CachePolicy = CachePolicy(name: "standard")
    /// Through `updates`, the stored response comes first, however old, and then the server's. Otherwise `standard`.
    public static let cachedThenRenewed: CachePolicy = CachePolicy(name: "cachedThenRenewed")
    /// The server is always asked. The stored response stands in when it is out of reach or answers 408, 429 or 5xx.
    public static let onlyOnError: CachePolicy = CachePolicy(name: "onlyOnError")
    /// Nothing is read or stored. Writes still invalidate.
    public static let bypass: CachePolicy = CachePolicy(name: "bypass")
}

/// A route with a cache policy of its own, in place of the interceptor's.
public protocol CachedRoute: Route {
    /// The policy for calls of this route.
    var cachePolicy: CachePolicy { get }
}
