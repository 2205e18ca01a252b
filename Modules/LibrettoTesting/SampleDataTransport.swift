/// A route that carries an example of its reply.
public protocol SampleRoute: Route {
    /// The body that `SampleDataTransport` answers with.
    var sampleData: Data { get throws }
}

/// A transport that answers each `SampleRoute` with its own sample data, and fails any other route.
public struct SampleDataTransport: Transport {
    private let mock: MockTransport

    /// `delay` comes before each answer, and `status` is that of every answer.
    public init(status: Int = 200, delay: Duration = .zero) {
        mock = MockTransport(delay: delay) { _, context in
            guard let route = context.route as? any SampleRoute else {
                let name = context.route.map { "\(type(of: $0))" } ?? "The request"
                throw NetworkError(.other, "\(name) has no sample data: it does not conform to SampleRoute.")
            }
            return NetworkResponse(status: status, body: try route.sampleData)
        }
    }

    /// The requests so far, oldest first.
    public var requests: [NetworkRequest] { mock.requests }

    /// Records `request` and answers with its route's sample data.
    public func send(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse {
        try await mock.send(request, context: context)
    }
}
