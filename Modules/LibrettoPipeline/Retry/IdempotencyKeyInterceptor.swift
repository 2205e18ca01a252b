/// Gives each call one random key, which all of its attempts carry, so that the server can tell a retry from a new call.
///
/// Put it before a `RetryInterceptor`, which then retries these methods too. Use it only with a server that honours the key.
public struct IdempotencyKeyInterceptor: Interceptor {
    private let header: String
    private let methods: Set<HTTPMethod>

    /// An interceptor that sends the key in `header`, on requests of these `methods`.
    public init(header: String = "Idempotency-Key", methods: Set<HTTPMethod> = [.post, .patch]) {
        self.header = header
        self.methods = methods
    }

    /// Keeps a key that the request has already.
    public func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws
        -> NetworkResponse
    {
        var request = request
        if methods.contains(request.method) {
            if request.headers[header] == nil { request.headers[header] = context.callID.uuidString }
            request.isRepeatable = true
        }
        return try await next(request, context: context)
    }
}
