/// Narrows the statuses that count as success, or gives statuses errors of your own.
///
/// A client fails any status outside 2xx with or without it.
public struct StatusValidator: SuccessInterceptor {
    private let error: @Sendable (Int) -> (any Error)?

    /// Fails a 2xx that is not among `statuses`, as `unexpectedStatus`.
    public init(accepting statuses: Set<Int>) {
        self.init { status in
            guard (200..<300).contains(status), !statuses.contains(status) else { return nil }
            return NetworkError(.unexpectedStatus, "Status \(status) is not one of \(statuses.sorted()).")
        }
    }

    /// Fails the call when `error` returns one for the status. It becomes the `cause` of the `NetworkError`.
    public init(error: @escaping @Sendable (_ status: Int) -> (any Error)?) { self.error = error }

    /// Checks the status.
    public func intercept(response: NetworkResponse, context: RequestContext) -> Verdict {
        error(response.status).map(Verdict.fail) ?? .proceed
    }
}
