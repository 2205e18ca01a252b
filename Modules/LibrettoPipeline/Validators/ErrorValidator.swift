/// Replaces errors with your own: those of the network, of a status, and of the phases before completion.
public struct ErrorValidator: CompletionInterceptor {
    private let replacement: @Sendable (NetworkError) -> (any Error)?

    /// At `nil` the error stays. A `NetworkError` takes its place, and any other error becomes its `cause`.
    public init(replacement: @escaping @Sendable (NetworkError) -> (any Error)?) { self.replacement = replacement }

    /// Checks a failure.
    public func intercept(result: Result<NetworkResponse, NetworkError>, context: RequestContext) -> Verdict {
        result.failure.flatMap(replacement).map(Verdict.fail) ?? .proceed
    }
}
