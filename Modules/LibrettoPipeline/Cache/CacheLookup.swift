import LibrettoPlumbing

/// The cache's part in one call. It stands just before the transport, where the request is final.
final class CacheLookup: Interceptor {
    private struct State {
        var fallback: (key: CacheKey, entry: CacheEntry)?
        var isFallingBack: Bool = false
    }

    /// With any of these, the caller manages validation or ranges itself.
    private static let ownHeaders: [String] = [
        "If-None-Match", "If-Modified-Since", "If-Match", "If-Unmodified-Since", "If-Range", "Range",
    ]

    private let cache: ResponseCache
    private let policy: CachePolicy
    private let ignoredHeaders: Set<String>
    private let time: Timekeeper
    private let state: Lock<State> = Lock(State())

    init(cache: ResponseCache, policy: CachePolicy, ignoredHeaders: Set<String>, time: Timekeeper) {
        self.cache = cache
        self.policy = policy
        self.ignoredHeaders = ignoredHeaders
        self.time = time
    }

    /// From now on answers only with the entry that the last attempt found. Returns whether there is one.
    func turnToFallback() -> Bool {
        state.withLock { state in
            state.isFallingBack = true
            return state.fallback != nil
        }
    }

    func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
        let asked = CacheControl(of: request)
        guard request.method == .get, request.body == nil, policy != .bypass, !context.isStreaming,
            context.streamedMediaTypes.isEmpty, !context.opensWebSocket,
            !asked.has("no-store"), context.attachments[ForeignOrigin.self] == nil,
            Self.ownHeaders.allSatisfy({ request.headers[$0] == nil })
        else { return try await next(request, context: context) }
        try Task.checkCancellation()

        let sender = next.sender(of: request) ?? Sender(request: request)
        let exchange = CacheExchange(
            cache: cache, policy: policy, ignoredHeaders: ignoredHeaders, time: time, request: sender.request,
            key: CacheKey(sender.request, connection: sender.connection, ignoring: ignoredHeaders), context: context)
        if let found = state.withLock({ $0.isFallingBack ? $0.fallback : nil }) {
            guard found.key == exchange.key, found.entry.suits(sender.request) else { throw NetworkError(.other) }
            return exchange.serve(found.entry, as: .fallback)
        }

        let (stored, version) = await cache.entry(for: exchange.key)
        let entry = stored.flatMap {
            $0.suits(sender.request) && $0.body.count <= context.limits.maxBodySize ? $0 : nil
        }
        let early = policy == .cachedThenRenewed ? context.deliverEarly : nil
        let isOffline = asked.has("only-if-cached")
        if let entry, isOffline || (policy != .onlyOnError && early == nil), entry.satisfies(asked, at: time.now()) {
            return exchange.serve(entry, as: .hit)
        }
        guard !isOffline else { return exchange.mark(NetworkResponse(status: 504), as: .miss, pending: nil) }

        let fallback = entry.flatMap { $0.coversOutage(policy: policy, asked: asked, at: time.now()) ? $0 : nil }
        state.withLock { $0.fallback = fallback.map { (exchange.key, $0) } }
        // The trace is the one thing that all attempts of a call share.
        if let entry, let early, !context.trace.events.contains(where: { $0.note == CacheResult.early.description }) {
            await early(exchange.serve(entry, as: .early))
        }
        let response = try await exchange.fetch(request, validating: entry, version: version, next: next)
        // The server has answered for this entry. It must not come back if a later step, such as a refresh, fails.
        if response.error?.isOutage != true { state.withLock { $0.fallback = nil } }
        return response
    }
}
