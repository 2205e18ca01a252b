/// Runs several adapters as one, in the order they were appended.
public struct CompositeAdapter: RequestAdapter {
    private var adapters: [any RequestAdapter]

    /// Starts with `adapters`, first to run first.
    public init(_ adapters: [any RequestAdapter] = []) { self.adapters = adapters }

    /// Adds an adapter that sees the changes of all those before it.
    public mutating func append(adapter: some RequestAdapter) { adapters.append(adapter) }

    /// Stops at the first adapter that throws.
    public func adapt(_ request: NetworkRequest) async throws -> NetworkRequest {
        var request = request
        for adapter in adapters { request = try await adapter.adapt(request) }
        return request
    }
}
