import LibrettoPlumbing

/// The bytes that a 206 holds (RFC 9110, section 14.4).
struct ContentRange {
    let bytes: Range<Int64>
    /// The size of the whole.
    let total: Int64

    /// `nil` unless the response states one valid range of a known total.
    init?(_ response: NetworkResponse) {
        guard case (let unit, let rest?)? = response.headers["Content-Range"]?.cut(at: " "),
            unit.equalsIgnoringASCIICase("bytes"), case (let span, let size?) = rest.trimmed.cut(at: "/"),
            case (let start, let end?) = span.cut(at: "-"), let first = Int64(start), let last = Int64(end),
            let total = Int64(size), 0 <= first, first <= last, last < total
        else { return nil }
        bytes = first..<last + 1
        self.total = total
    }

    var isWhole: Bool { bytes == 0..<total }
}

extension NetworkResponse {
    /// Whether it holds only a part of its resource. Some servers send such a part with status 200.
    var isPart: Bool { ContentRange(self).map { !$0.isWhole } ?? (status == 206) }

    func requireWhole() throws {
        guard isPart else { return }
        throw NetworkError(.invalidResponse, "The server sent a part, where the whole was wanted.", response: self)
    }
}
