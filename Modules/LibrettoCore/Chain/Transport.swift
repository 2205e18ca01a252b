/// The end of the chain: takes a request and brings back a response, whatever its status.
public protocol Transport: Sendable {
    /// Sends `request` within the limits of `context`. Throws `CancellationError` when the task is cancelled.
    func send(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse
}
