/// For a client that only encodes requests or reads replies. Sending fails as if the machine were offline.
public struct UnconnectedTransport: Transport {
    /// It holds nothing, so making one costs nothing.
    public init() {}

    /// Always throws.
    public func send(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse {
        throw NetworkError(.offline)
    }
}
