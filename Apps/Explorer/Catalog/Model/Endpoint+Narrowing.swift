extension Endpoint {
    /// The same operation with one of its bodies alone.
    public func sending(_ body: Content) -> Endpoint {
        var narrowed = details.value
        narrowed.bodies = [body]
        return replacing(narrowed)
    }

    /// The same operation with one body of its success alone.
    public func receiving(_ content: Content) -> Endpoint {
        var narrowed = details.value
        let status = success?.status
        narrowed.responses = responses.map { response in
            guard response.status == status else { return response }
            return Response(status: response.status, docs: response.docs, contents: [content])
        }
        return replacing(narrowed)
    }

    private func replacing(_ details: Details) -> Endpoint {
        Endpoint(
            id: id, operationID: operationID, method: method, path: path, summary: summary, docs: docs, tags: tags,
            isDeprecated: isDeprecated, servers: servers, security: security, details: Deferred { details })
    }
}
