/// Where a response came from, as far as the cache is concerned.
public struct CacheResult: Hashable, Sendable, CustomStringConvertible {
    /// The word that starts the event in the call's trace.
    public let description: String

    /// From the server.
    public static let miss: CacheResult = CacheResult(description: "miss")
    /// From the cache, without asking the server.
    public static let hit: CacheResult = CacheResult(description: "hit")
    /// From the cache, after the server confirmed it with a 304.
    public static let revalidated: CacheResult = CacheResult(description: "revalidated")
    /// From the cache, ahead of the server's answer.
    public static let early: CacheResult = CacheResult(description: "early")
    /// From the cache, because the server failed.
    public static let fallback: CacheResult = CacheResult(description: "fallback")
}

extension NetworkResponse {
    /// What the cache did, or `nil` if the call went past it.
    public var cacheResult: CacheResult? { attachments[CacheResult.self] }
}
