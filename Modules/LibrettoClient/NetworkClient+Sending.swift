extension NetworkClient {
    /// Sends `route` and returns its output. Throws `NetworkError`, or `CancellationError` if the task is cancelled.
    @discardableResult
    public func send<Request: Route>(_ route: Request) async throws -> Request.Output {
        let call = try prepare(route)
        return try await call.run { try await call.output(of: route, from: $0) }
    }

    /// Sends `route` and decodes the body as `type`, in place of the route's own output and `process`.
    ///
    /// `type` may be anything that a route's `Output` can be. `keyPath` replaces the route's.
    public func send<Value: Sendable>(
        _ route: some Route, as type: Value.Type, at keyPath: JSONPath? = nil
    ) async throws -> Value {
        let call = try prepare(route)
        return try await call.run { try $0.decode(type, at: keyPath ?? call.keyPath, parser: call.parser) }
    }

    /// Sends `route` and returns its output beside the response that it came from.
    public func sendWithResponse<Request: Route>(
        _ route: Request
    ) async throws -> (value: Request.Output, response: NetworkResponse) {
        let call = try prepare(route)
        return try await call.runWithResponse(at: call.keyPath) { try await call.output(of: route, from: $0) }
    }

    /// As `send(_:as:at:)`, with the response that the value came from.
    public func sendWithResponse<Value: Sendable>(
        _ route: some Route, as type: Value.Type, at keyPath: JSONPath? = nil
    ) async throws -> (value: Value, response: NetworkResponse) {
        let call = try prepare(route)
        let keyPath = keyPath ?? call.keyPath
        return try await call.runWithResponse(at: keyPath) { try $0.decode(type, at: keyPath, parser: call.parser) }
    }

    /// Sends `route` and returns the response whatever its status. A 4xx or 5xx has an `error`.
    public func response(for route: some Route) async throws -> NetworkResponse {
        let call = try prepare(route)
        let response = try await call.exchange().reading(with: call.parser, at: call.keyPath)
        return response.isSuccess ? try await call.decode(response) { $0 } : response
    }

    /// The request that `route` builds, before any interceptor has seen it. Nothing is sent.
    public func request(for route: some Route) throws -> NetworkRequest { try prepare(route).checkedRequest() }

    /// `edit` changes the parameters after the route has.
    package func prepare(
        _ route: some Route, isStreaming: Bool = false, edit: ((inout RouteParameters) throws -> Void)? = nil
    ) throws -> Call {
        do {
            let request = try builder.request(for: route, edit: edit)
            try request.validate()
            var limits = limits
            if let timeout = try route.declaredTimeout() { limits.timeout = timeout }
            var context = RequestContext(
                limits: limits, isStreaming: isStreaming, streamsUpload: request.body?.isInMemory == false)
            context.route = route
            context.uploadProgress = uploadProgress
            context.downloadProgress = downloadProgress
            let unsent = UnsentProperty.candidates(of: route).filter { $0.isMissing(from: request) }
            let layers = unsent.isEmpty ? interceptors : interceptors + [UnsentPropertyCheck(properties: unsent)]
            return Call(
                request: request, context: context, parser: try route.declaredParser() ?? parser,
                keyPath: try route.declaredKeyPath(), interceptors: layers, transport: transport)
        } catch {
            throw NetworkError.wrapping(error, as: .encoding)
        }
    }
}
