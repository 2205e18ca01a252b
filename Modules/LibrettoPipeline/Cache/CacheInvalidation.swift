import LibrettoPlumbing

/// Removes what a write may have changed (RFC 9111, section 4.4).
struct CacheInvalidation: Interceptor {
    let cache: ResponseCache

    private static let unsentKinds: Set<NetworkError.Kind> = [.offline, .nameLookup, .refused, .tls]

    func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
        guard !request.method.isSafe else { return try await next(request, context: context) }
        let earlierEvents = context.trace.events.count
        let response: NetworkResponse
        do {
            response = try await next(request, context: context)
        } catch {
            // The server may have acted on a write whose answer never came.
            let wasSent = (error as? NetworkError).map { !Self.unsentKinds.contains($0.kind) } ?? true
            // The error may be that of a later hop, after the write itself was answered.
            let hops = context.trace.events.dropFirst(earlierEvents).filter { $0.kind == .redirect }.compactMap(\.url)
            if wasSent || !hops.isEmpty { await invalidate(hops, after: request, context: context) }
            throw error
        }
        // After a redirect, a failing status belongs to the second request and not to the write.
        let answered = response.request ?? request
        guard response.status < 400 || answered.method != request.method else { return response }
        let named = ["Location", "Content-Location"].flatMap(response.headers.values)
            .compactMap { URL(address: $0, relativeTo: answered.url) }
        await invalidate(named + [answered.url], after: request, context: context)
        return response
    }

    private func invalidate(_ others: [URL], after request: NetworkRequest, context: RequestContext) async {
        for url in Set([request.url] + others) where url.origin == request.url.origin {
            let resource = CacheKey.resource(at: url, secretNames: request.secretNames)
            if let note = await cache.invalidate(resource) { context.record(.cache, note, url: url) }
        }
    }
}
