/// Sends a request again after a failure that may pass, with backoff and jitter, or as `Retry-After` says.
///
/// It repeats only the `methods`, a request with an `Idempotency-Key`, and one that `isRepeatable`. When the retries
/// are used up, or the next wait would end past the call's deadline, the last failure stands at once.
public struct RetryInterceptor: Interceptor {
    /// How many times a request may be sent after the first.
    public var maxRetries: Int
    /// The longest first wait. It doubles with each retry, and each wait is drawn from its upper half.
    public var baseDelay: Duration
    /// Where the doubling stops. `Retry-After` may ask for more.
    public var maxDelay: Duration
    /// The statuses worth another try.
    public var statuses: Set<Int>
    /// The methods that are repeated without opting in.
    public var methods: Set<HTTPMethod>

    package var time: Timekeeper = Timekeeper()
    /// Told of each wait before it begins, and of the status that led to it.
    package var willWait: (@Sendable (Duration, _ status: Int?) -> Void)?

    /// The default `methods` are the safe ones. Add `.put` and `.delete` where the server makes them idempotent.
    public init(
        maxRetries: Int = 3, baseDelay: Duration = .milliseconds(250), maxDelay: Duration = .seconds(10),
        statuses: Set<Int> = [408, 429, 500, 502, 503, 504],
        methods: Set<HTTPMethod> = [.get, .head, .options, .trace, "QUERY"]
    ) {
        self.maxRetries = maxRetries
        self.baseDelay = baseDelay
        self.maxDelay = maxDelay
        self.statuses = statuses
        self.methods = methods
    }

    /// Returns or throws what the last attempt did.
    public func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws
        -> NetworkResponse
    {
        for retry in 0..<(mayRepeat(request) ? max(maxRetries, 0) : 0) {
            do {
                let response = try await next(request, context: context)
                guard statuses.contains(response.status),
                    try await wait(before: retry, after: response, context: context)
                else { return response }
                response.stream?.cancel()
            } catch let error as NetworkError where isWorthRetrying(error) {
                guard try await wait(before: retry, after: error.response, error.kind, context: context) else {
                    throw error
                }
            }
        }
        return try await next(request, context: context)
    }

    private func mayRepeat(_ request: NetworkRequest) -> Bool {
        // Its 504 comes from the cache, and would come again.
        guard !CacheControl(request.headers).has("only-if-cached") else { return false }
        let optsIn = request.isRepeatable || request.headers["Idempotency-Key"]?.isEmpty == false
        return (optsIn || methods.contains(request.method)) && request.body?.isReplayable != false
    }

    /// An error with a 401 comes from a refresh that failed, which each waiting call reports once.
    private func isWorthRetrying(_ error: NetworkError) -> Bool {
        error.statusCode != 401 && (error.isUnreachable || error.statusCode.map(statuses.contains) == true)
    }

    /// Returns `false`, without waiting, if there is no time for it.
    private func wait(
        before retry: Int, after response: NetworkResponse?, _ kind: NetworkError.Kind? = nil, context: RequestContext
    ) async throws -> Bool {
        let asked = response.flatMap { RetryAfter.delay(in: $0.headers, now: time.now()) }
        let delay = max(asked ?? .zero, backoff(before: retry))
        guard delay < context.remainingTime ?? context.limits.idleTimeout else { return false }
        let cause = kind.map { " after \($0)" } ?? (asked == nil ? "" : ", as Retry-After asks")
        context.record(
            .retry, "\(retry + 1) of \(maxRetries) in \(delay.secondsText)\(cause)", status: response?.status)
        willWait?(delay, response?.status)
        try await time.sleep(delay)
        return true
    }

    private func backoff(before retry: Int) -> Duration {
        let doubled = baseDelay / .seconds(1) * Double(UInt64(1) << min(retry, 62))
        return .seconds(max(0, min(doubled, maxDelay / .seconds(1), 1e9)) * Double.random(in: 0.5...1))
    }
}
