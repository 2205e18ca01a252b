import LibrettoDecoding

/// One request and what came of it.
struct RecordedExchange: Sendable {
    enum Outcome: Sendable {
        case response(Reply)
        case failure(NetworkError.Kind)
    }

    struct Reply: Sendable {
        var status: Int
        var headers: HTTPHeaders
        var body: Data
        /// The address that answered, if a redirect led to it.
        var url: String?
        /// Whether the body is only the start of a stream that was not read to its end.
        var isPartial: Bool = false
    }

    var request: RecordedRequest
    var outcome: Outcome
}
