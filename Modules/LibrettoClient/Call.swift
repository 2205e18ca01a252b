/// A built request with all that is needed to run it. Every way of sending goes through here.
package struct Call: Sendable {
    package var request: NetworkRequest
    package var context: RequestContext
    package let parser: any BodyParser
    /// The route's own, which is also where its pages have their items.
    package let declaredKeyPath: JSONPath?
    let isGraphQL: Bool
    let interceptors: [any Interceptor]
    let transport: any Transport
    /// Whether `read` sees a GraphQL reply that has errors, and judges it by itself.
    package var leavesErrorsToReader: Bool = false

    /// Where in the body the output is.
    package var keyPath: JSONPath? { declaredKeyPath ?? (isGraphQL ? "data" : nil) }

    /// Sends, checks the status, and decodes with `read`.
    package func run<Value: Sendable>(_ read: @Sendable (NetworkResponse) async throws -> Value) async throws -> Value {
        try await finish(exchange(), with: read)
    }

    /// As `run`, with the response, whose own `decode` reads at `keyPath`.
    func runWithResponse<Value: Sendable>(
        at keyPath: JSONPath?, _ read: @Sendable (NetworkResponse) async throws -> Value
    ) async throws -> (value: Value, response: NetworkResponse) {
        let (value, response) = try await run { (try await read($0), $0.reading(with: parser, at: keyPath)) }
        return (value, withFinalTrace(response))
    }

    /// Checks the status of a response that `exchange` gave, and decodes with `read`.
    package func finish<Value: Sendable>(
        _ response: NetworkResponse, with read: @Sendable (NetworkResponse) async throws -> Value
    ) async throws -> Value {
        // An app decodes its API's own error type from `error.response`, with the same parser.
        if !response.isSuccess, let error = response.reading(with: parser, at: nil).error { throw error }
        guard isGraphQL, !leavesErrorsToReader else { return try await decode(response, with: read) }
        return try await decode(response) { response in
            if let failure = response.reading(with: parser, at: nil).graphQLFailure { throw failure }
            return try await read(response)
        }
    }

    /// Runs the chain. Any status is a response.
    package func exchange() async throws -> NetworkResponse {
        let foreign = context.attachments[ForeignOrigin.self]
        let end = foreign.map { AnonymousTransport(url: $0.url, base: transport) } ?? transport
        do {
            var response = try await Next(interceptors: interceptors, transport: end)(request, context: context)
            if response.request == nil { response.request = request }
            response.trace = context.trace
            return response
        } catch {
            throw readable(NetworkError.wrapping(error, request: request, trace: context.trace))
        }
    }

    /// Runs `read` inside the interceptors' decoding hooks.
    func decode<Value: Sendable>(
        _ response: NetworkResponse, with read: @Sendable (NetworkResponse) async throws -> Value
    ) async throws -> Value {
        do {
            let value = try await decode(response, inside: interceptors[...], with: read)
            guard Value.self == NetworkResponse.self, let decoded = value as? NetworkResponse else { return value }
            return withFinalTrace(decoded) as? Value ?? value
        } catch {
            throw NetworkError.wrapping(error, as: .decoding, response: response, trace: context.trace)
        }
    }

    /// The decoding hooks add to the trace too, as when the cache cannot store a response.
    func withFinalTrace(_ response: NetworkResponse) -> NetworkResponse {
        var response = response
        response.trace = context.trace
        return response
    }

    func output<Request: Route>(of route: Request, from response: NetworkResponse) async throws -> Request.Output {
        try await route.process(response: response.decode(Request.ProcessInput.self, at: keyPath, parser: parser))
    }

    /// Lets the caller decode the body of an interceptor's error with this call's parser.
    private func readable(_ error: any Error) -> any Error {
        guard var error = error as? NetworkError else { return error }
        error.response = error.response?.reading(with: parser, at: nil)
        return error
    }

    private func decode<Value: Sendable>(
        _ response: NetworkResponse, inside layers: ArraySlice<any Interceptor>,
        with read: @Sendable (NetworkResponse) async throws -> Value
    ) async throws -> Value {
        guard let layer = layers.first else { return try await read(response) }
        return try await layer.intercept(decoding: response, context: context) {
            try await decode($0, inside: layers.dropFirst(), with: read)
        }
    }
}

/// Sits beneath every adapter, so that it removes whatever credentials they added.
private struct AnonymousTransport: Transport {
    let url: URL
    let base: any Transport

    func send(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse {
        var request = request.withoutCredentials()
        request.url = url
        var response = try await base.send(request, context: context)
        if response.request == nil { response.request = request }
        return response
    }
}
