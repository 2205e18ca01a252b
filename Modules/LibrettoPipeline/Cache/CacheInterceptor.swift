/// A private HTTP cache (RFC 9111) for GET requests. It stores a response only once its body has decoded.
///
/// Wherever it stands in the list, it looks a request up after every adapter has run, so a response is only ever given
/// to a request with the same credentials. Put it before a `RetryInterceptor` to fall back only once that gives up.
public struct CacheInterceptor: Interceptor {
    /// Where the responses are kept.
    public let cache: ResponseCache
    /// The policy for routes that are not a `CachedRoute`.
    public var policy: CachePolicy
    /// Request headers that change from call to call and say nothing of who is asking. All others must match.
    public var ignoredHeaders: Set<String> = [
        "X-Request-ID", "X-Correlation-ID", "traceparent", "tracestate", "sentry-trace",
    ]

    package var time: Timekeeper = Timekeeper()

    /// Without a `cache`, responses are kept in memory.
    public init(cache: ResponseCache = ResponseCache(), policy: CachePolicy = .standard) {
        self.cache = cache
        self.policy = policy
    }

    /// Answers from the cache where the policy allows, and removes what a write makes outdated.
    public func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws
        -> NetworkResponse
    {
        let lookup = CacheLookup(
            cache: cache, policy: (context.route as? any CachedRoute)?.cachePolicy ?? policy,
            ignoredHeaders: Set(ignoredHeaders.map { $0.lowercased() }), time: time)
        let chain = next.appending(CacheInvalidation(cache: cache)).appending(lookup)
        let outcome = try await Outcome { try await chain(request, context: context) }
        guard outcome.error?.isOutage == true, lookup.turnToFallback() else { return try outcome.get() }
        // Through the inner layers again, so that they treat the stored response as they would the server's.
        let fallback = try await Outcome { try await chain(request, context: context) }
        return try (fallback.error == nil ? fallback : outcome).get()
    }

    /// Stores a response that decodes, and removes a stored one that does not.
    public func intercept<Value: Sendable>(
        decoding response: NetworkResponse, context: RequestContext,
        decode: @Sendable (NetworkResponse) async throws -> Value
    ) async throws -> Value {
        let ticket = response.attachments[CacheTicket.self]
        let result = try await Result(as: .decoding, response: response) { try await decode(response) }
        if result.failure == nil { await ticket?.accept(context: context) } else { await ticket?.reject() }
        return try result.get()
    }
}
