/// One layer that runs its handlers phase by phase, and within each phase in the order they were added.
///
/// The phases are execution, then failure or success, then completion, then serialization.
public struct PhaseInterceptor: Interceptor {
    /// How many times the handlers may retry one call. Asking for more fails it.
    public var maxRetries: Int

    private var handlers: [any PhaseHandler]
    package var time: Timekeeper = Timekeeper()

    /// A handler that conforms to several phases takes part in each.
    public init(_ handlers: [any PhaseHandler] = [], maxRetries: Int = 3) {
        self.handlers = handlers
        self.maxRetries = maxRetries
    }

    /// Adds a handler after the others.
    public mutating func append(_ handler: some PhaseHandler) { handlers.append(handler) }

    /// Runs the phases up to completion.
    public func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws
        -> NetworkResponse
    {
        let call = PhasedCall(
            handlers: handlers, maxRetries: maxRetries, time: time, request: request, context: context, next: next)
        var response = try await call.run()
        if handlers.contains(where: { $0 is any SerializationInterceptor }) {
            response.attachments[Concealed<PhasedCall>.self] = Concealed(call)
        }
        return response
    }

    /// Runs the serialization phase.
    public func intercept<Value: Sendable>(
        decoding response: NetworkResponse, context: RequestContext,
        decode: @Sendable (NetworkResponse) async throws -> Value
    ) async throws -> Value {
        let call = response.attachments[Concealed<PhasedCall>.self]?.value
        var response = response
        while true {
            let result = try await Result(as: .decoding, response: response) {
                try await Self.value(of: response, decode: decode)
            }
            let action = try await Verdict.first(of: handlers, for: response.request, context: context) {
                try await ($0 as? any SerializationInterceptor)?
                    .intercept(decoded: result, from: response, context: context)
            }
            if case .proceed = action { return try result.get() }
            // Whatever follows, a cache must not take it as proof that this body is good.
            await response.attachments[CacheTicket.self]?.reject()
            switch action {
            case .proceed: return try result.get()
            case .complete(let replacement): return try await Self.value(of: replacement, decode: decode)
            case .fail(let error): throw NetworkError.wrapping(error.value, as: .rejected, response: response)
            case .retry(let delay):
                guard let call else {
                    let detail = "The call cannot be retried, because an outer interceptor made its response."
                    throw NetworkError(
                        result.failure?.kind ?? .other, detail, cause: result.failure, response: response)
                }
                try await call.prepareRetry(after: delay, outcome: result.map { _ in response })
                response = try await call.run()
            }
        }
    }

    private static func value<Value: Sendable>(
        of response: NetworkResponse, decode: (NetworkResponse) async throws -> Value
    ) async throws -> Value {
        if let error = response.error { throw error }
        guard let ready = response.attachments[Verdict.ReadyValue.self]?.value.value else {
            return try await decode(response)
        }
        if let value = ready as? Value { return value }
        throw NetworkError(
            .decoding, "A phase completed the call with \(type(of: ready)), where \(Value.self) was expected.")
    }
}
