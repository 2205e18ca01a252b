/// An interceptor that only changes the request. An error from it stops the call before anything is sent.
public protocol RequestAdapter: Interceptor {
    /// The request to send in place of `request`. Inside a layer that retries, it runs again for each attempt.
    func adapt(_ request: NetworkRequest) async throws -> NetworkRequest
}

extension RequestAdapter {
    /// Sends the adapted request. One that a server pointed at another origin gains only harmless headers.
    public func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws
        -> NetworkResponse
    {
        var adapted = try await adapt(request)
        if context.attachments[ForeignOrigin.self] != nil {
            adapted = adapted.withoutCredentials()
            adapted.url = request.url
            adapted.body = request.body
        }
        do {
            return try await next(adapted, context: context)
        } catch {
            // Only the adapted request knows the secrets that the error has to hide.
            throw NetworkError.wrapping(error, request: adapted)
        }
    }
}
