import LibrettoPlumbing

extension NetworkResponse {
    var contentRange: ContentRange? { ContentRange(header: headers["Content-Range"]) }

    /// Whether it holds only a part of its resource. Some servers send such a part with status 200.
    var isPart: Bool { contentRange.map { !$0.isWhole } ?? (status == 206) }

    func requireWhole() throws {
        guard isPart else { return }
        throw NetworkError(.invalidResponse, "The server sent a part, where the whole was wanted.", response: self)
    }
}
