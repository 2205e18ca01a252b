extension NetworkError {
    private static let unreachableKinds: Set<Kind> = [.offline, .nameLookup, .refused, .timeout, .connectionLost]

    /// Whether the exchange broke down in a way that may pass.
    var isUnreachable: Bool { Self.unreachableKinds.contains(kind) }

    /// Whether the network or the server is in trouble, as opposed to the request being wrong.
    var isOutage: Bool { isUnreachable || statusCode.map { $0 >= 500 || $0 == 408 || $0 == 429 } == true }
}
