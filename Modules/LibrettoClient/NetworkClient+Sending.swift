extension NetworkClient {
    /// Sends `route` and returns its output. Throws `NetworkError`, or `CancellationError` if the task is cancelled.
    @discardableResult
    public func send<Request: Route>(_ route: Request) async throws -> Request.Output {
        do {
            let call = try prepare(route)
            return try await call.run { try await call.output(of: route, from: $0) }
        } catch {
            throw mapped(error)
        }
    }

    /// Sends `route` and returns its output beside the response that it came from.
    public func sendWithResponse<Request: Route>(
        _ route: Request
    ) async throws -> (value: Request.Output, response: NetworkResponse) {
        do {
            let call = try prepare(route)
            return try await call.runWithResponse(at: call.keyPath) { try await call.output(of: route, from: $0) }
        } catch {
            throw mapped(error)
        }
    }

    /// Sends `route` and returns the response whatever its status. A 4xx or 5xx has an `error`.
    public func response(for route: some Route) async throws -> NetworkResponse {
        do {
            let call = try prepare(route)
            let response = try await call.exchange().reading(with: call.parser, at: call.keyPath)
            return response.isSuccess ? try await call.decode(response) { $0 } : response
        } catch {
            throw mapped(error)
        }
    }

    /// The request that `route` builds, before any interceptor has seen it. Nothing is sent.
    public func request(for route: some Route) throws -> NetworkRequest {
        do { return try prepare(route).request } catch { throw mapped(error) }
    }

    /// `edit` changes the parameters after the route has.
    package func prepare<Request: Route>(
        _ route: Request, isStreaming: Bool = false, edit: ((inout RouteParameters) throws -> Void)? = nil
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
            // Comparing the types first spares every other route the cast.
            let isGraphQL = Request.DeclaredQuery.self == String.self && route is any GraphQLRoute
            return Call(
                request: request, context: context, parser: try route.declaredParser() ?? parser,
                declaredKeyPath: try route.declaredKeyPath(), isGraphQL: isGraphQL, interceptors: interceptors,
                transport: transport)
        } catch {
            throw NetworkError.wrapping(error, as: .encoding)
        }
    }
}
