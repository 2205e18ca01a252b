extension NetworkClient {
    /// Fetches one page: the one at the request's marker, or the first.
    public func page<Element>(_ request: PaginationRequest<Element>) async throws -> Page<Element> {
        var marker = request.startingMarker
        var tried: [String] = []
        var refusal: NetworkError?
        while true {
            let reader = try PageReader(request, at: marker, client: self)
            do {
                return try await reader.call.run(reader.read)
            } catch let error as NetworkError {
                if marker.isTentative, let response = error.response, [404, 416].contains(response.status) {
                    return reader.emptyPage(response)
                }
                let isRefused = error.kind == .badRequest || error.kind == .unprocessableContent
                guard marker.guess != nil, isRefused || (error.cause as? PagingError)?.kind == .repeated else {
                    throw error
                }
                if let name = marker.rule?.parameter?.description, !tried.contains(name) { tried.append(name) }
                if isRefused { refusal = refusal ?? error }
                guard let other = marker.nextGuess else {
                    if marker.guess?.isProbe == true, let response = error.response {
                        return reader.emptyPage(response)
                    }
                    throw Self.failedGuesses(tried, last: error, refusal: refusal)
                }
                marker = other
            }
        }
    }

    /// Reads a response that you already have as the request's page. Nothing is sent.
    public func page<Element>(_ request: PaginationRequest<Element>, from response: NetworkResponse) throws -> Page<
        Element
    > {
        if let error = response.error { throw error }
        do {
            return try PageReader(request, at: request.startingMarker, client: self).read(response)
        } catch {
            throw NetworkError.wrapping(error, as: .decoding, response: response)
        }
    }

    /// Every page from the request's marker on. Each is fetched when the loop asks for it, as a call of its own.
    public func pages<Element>(_ request: PaginationRequest<Element>) -> PageSequence<Element> {
        PageSequence(client: self, request: request)
    }

    /// Every item from the request's marker on. The loop ends only at the true end of the list, and otherwise throws.
    public func items<Element>(_ request: PaginationRequest<Element>) -> ItemSequence<Element> {
        ItemSequence(pages: pages(request))
    }

    /// A refusal keeps its status, since it may have nothing to do with the parameter.
    private static func failedGuesses(_ names: [String], last: NetworkError, refusal: NetworkError?) -> NetworkError {
        let outcome = refusal == nil ? "repeated the first page or sent nothing" : "refused it"
        let cause = PagingError(
            refusal == nil && names.count < 2 ? .repeated : .unknownStyle,
            "The next page was asked for with \(names.joined(separator: ", ")), and the server \(outcome).")
        return NetworkError(refusal?.kind ?? .paging, cause: cause, response: (refusal ?? last).response)
    }
}

extension PaginationRequest {
    var startingMarker: PageMarker {
        if let marker { return marker }
        var first = PageMarker(.first)
        first.number = min(page ?? firstPage ?? 1, 1 << 52)
        return first
    }
}
