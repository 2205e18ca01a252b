/// One request that the cache takes part in: answers it from an entry or from the server, and marks which.
struct CacheExchange {
    let cache: ResponseCache
    let policy: CachePolicy
    let ignoredHeaders: Set<String>
    let time: Timekeeper
    /// The request as the server would see it, with the transport's cookies.
    let request: NetworkRequest
    let key: CacheKey
    let context: RequestContext

    func serve(_ entry: CacheEntry, as result: CacheResult) -> NetworkResponse {
        mark(entry.response(to: request, at: time.now()), as: result, pending: nil)
    }

    /// Asks the server, conditionally if there is an entry. `version` is the resource's at the time of the lookup.
    func fetch(_ outgoing: NetworkRequest, validating entry: CacheEntry?, version: Int, next: Next) async throws
        -> NetworkResponse
    {
        let sent = time.now()
        var response = try await next(entry?.validation(of: outgoing) ?? outgoing, context: context)
        let isOwn = answersOwnRequest(response)
        var result = CacheResult.miss
        if let entry, response.status == 304 {
            guard isOwn, let confirmed = entry.confirmed(by: response) else {
                await cache.remove(key)
                return try await fetch(outgoing, validating: nil, version: version, next: next)
            }
            (response, result) = (confirmed, .revalidated)
        }
        guard isOwn, let fresh = CacheEntry(response, to: request, sent: sent, received: time.now()),
            fresh.isReusable || policy != .standard || entry != nil
        else {
            if entry != nil, response.error?.isOutage != true { await cache.remove(key) }
            return mark(response, as: result, pending: nil)
        }
        let secrets = SecretSearch(request: request, response: response, ignoredHeaders: ignoredHeaders)
        return mark(response, as: result, pending: .init(entry: fresh, version: version, secrets: secrets))
    }

    func mark(_ response: NetworkResponse, as result: CacheResult, pending: ResponseCache.Pending?) -> NetworkResponse {
        context.record(.cache, result.description)
        var response = response
        response.attachments[CacheResult.self] = result
        response.attachments[CacheTicket.self] = CacheTicket(
            cache: cache, key: key, pending: pending, isFromCache: result != .miss)
        return response
    }

    /// False after a redirect, or when the transport added credentials that the key knows nothing of.
    private func answersOwnRequest(_ response: NetworkResponse) -> Bool {
        guard let sent = response.request else { return true }
        return sent.url == request.url
            && (Array(sent.headers) + request.headers).allSatisfy { field in
                sent.headers[field.name] == request.headers[field.name] || !sent.isCredential(header: field.name)
                    || ignoredHeaders.contains(field.name.lowercased())
            }
    }
}
