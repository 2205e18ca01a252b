extension NetworkError {
    /// Whether the network or the server is in trouble, as opposed to the request being wrong.
    var isOutage: Bool { isUnreachable || statusCode.map { $0 >= 500 || $0 == 408 || $0 == 429 } == true }
}
