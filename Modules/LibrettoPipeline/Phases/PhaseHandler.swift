/// Takes part in one or more of the five phases of a call. Conform to the protocols of those phases.
///
/// List handlers in a `PhaseInterceptor` to run them in the order added. One can also stand alone as an interceptor.
/// Throwing from a phase completes the call with that error.
public protocol PhaseHandler: Interceptor {}

/// The phase before the request is sent.
public protocol ExecutionInterceptor: PhaseHandler {
    /// Completing here answers the call without sending anything.
    func intercept(request: NetworkRequest, context: RequestContext) async throws -> Verdict
}

/// The phase after an exchange that threw.
public protocol FailureInterceptor: PhaseHandler {
    /// Cancellation is no failure, and does not come here.
    func intercept(error: NetworkError, context: RequestContext) async throws -> Verdict
}

/// The phase after an exchange that brought a response.
public protocol SuccessInterceptor: PhaseHandler {
    /// The status may be any, a 4xx or 5xx included.
    func intercept(response: NetworkResponse, context: RequestContext) async throws -> Verdict
}

/// The phase that sees what the earlier ones made of the call.
public protocol CompletionInterceptor: PhaseHandler {
    /// A status outside 2xx arrives as a failure that holds the response.
    func intercept(result: Result<NetworkResponse, NetworkError>, context: RequestContext) async throws -> Verdict
}

/// The phase after the body of a 2xx was decoded, or failed to be. A streamed call has none.
public protocol SerializationInterceptor: PhaseHandler {
    /// Completing with a response decodes that one instead.
    func intercept<Value: Sendable>(
        decoded: Result<Value, NetworkError>, from response: NetworkResponse, context: RequestContext
    ) async throws -> Verdict
}

extension PhaseHandler {
    /// Acts as a `PhaseInterceptor` with this handler alone.
    public func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws
        -> NetworkResponse
    {
        try await PhaseInterceptor([self]).intercept(request, context: context, next: next)
    }

    /// Acts as a `PhaseInterceptor` with this handler alone.
    public func intercept<Value: Sendable>(
        decoding response: NetworkResponse, context: RequestContext,
        decode: @Sendable (NetworkResponse) async throws -> Value
    ) async throws -> Value {
        try await PhaseInterceptor([self]).intercept(decoding: response, context: context, decode: decode)
    }
}
