extension NetworkClient {
    /// Fetches one page: the one at the request's marker, or the first.
    public func page<Element>(_ request: PaginationRequest<Element>) async throws -> Page<Element> {
        try await PageFetcher(client: self, request: request).page(at: request.startingMarker)
    }

    /// The request for the page at the marker, or for the first, before any interceptor has seen it. Nothing is sent.
    public func request<Element>(for request: PaginationRequest<Element>) throws -> NetworkRequest {
        try PageReader(request, at: request.startingMarker, client: self).call.checkedRequest()
    }

    /// Reads a response that you already have as the request's page. Nothing is sent.
    public func page<Element>(_ request: PaginationRequest<Element>, from response: NetworkResponse) throws -> Page<
        Element
    > {
        if let error = response.error { throw error }
        do {
            return try PageFetcher(client: self, request: request).page(at: request.startingMarker, from: response)
        } catch {
            throw NetworkError.wrapping(error, as: .decoding, response: response)
        }
    }

    /// Every page from the request's marker on, each fetched as a call of its own. The last has the list's `ending`.
    public func pages<Element>(_ request: PaginationRequest<Element>) -> PageSequence<Element> {
        PageSequence(fetcher: PageFetcher(client: self, request: request))
    }

    /// Every item from the request's marker on. The loop throws if the list is known to be short. If its end can only
    /// be assumed, the iterator's `ending` says so, or the loop throws if the request `requiresProvenEnd`.
    public func items<Element>(_ request: PaginationRequest<Element>) -> ItemSequence<Element> {
        ItemSequence(pages: pages(request))
    }
}
