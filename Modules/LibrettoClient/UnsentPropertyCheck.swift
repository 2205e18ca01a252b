/// Refuses a request that lacks a misspelled property of its route.
///
/// It is the last interceptor, because any other may read `context.route` and send the property itself.
struct UnsentPropertyCheck: Interceptor {
    let properties: [UnsentProperty]

    func check(_ request: NetworkRequest) throws {
        guard let missing = properties.first(where: { $0.isMissing(from: request) }) else { return }
        throw NetworkError(.encoding, cause: missing.refusal, request: request)
    }

    func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
        try check(request)
        return try await next(request, context: context)
    }
}
