import LibrettoPlumbing

extension NetworkClient {
    /// Sends `route` and returns once the headers of a 2xx have come, with the body still to be read.
    ///
    /// The size limit does not apply, and the route's `process` is not called. Any other status throws.
    public func stream(_ route: some Route) async throws -> (body: BodyStream, response: NetworkResponse) {
        let call = try prepare(route, isStreaming: true)
        var response = try await call.exchange()
        if let error = response.reading(with: call.parser, at: nil).error { throw error }
        // A mock or an interceptor may have answered from memory.
        var body = response.stream.take() ?? BodyStream(response.body)
        response.body = Data()
        body.maxLineLength = limits.maxBodySize
        body.wrapError = { [response] in NetworkError.wrapping($0, response: response) }
        return (body, response)
    }

    /// Writes the body of a 2xx to `file`, which is replaced only once all of it has arrived.
    @discardableResult
    public func download(_ route: some Route, to file: URL) async throws -> NetworkResponse {
        do {
            guard file.isFileURL else { throw InvalidRequest("A download needs a file URL.") }
            // Opened first, so that nothing is sent when the file cannot be written.
            let output = try AtomicFile(path: file.path(percentEncoded: false))
            let (body, response) = try await stream(route)
            for try await chunk in body { try output.append(chunk) }
            try output.commit()
            return response
        } catch {
            throw NetworkError.wrapping(error, as: .file)
        }
    }
}
