import CCurl

/// The two ends of a TCP connection, which are all that libcurl tells of the one that a request goes out on.
struct ConnectionEnds: Equatable {
    let localPort: Int32
    /// The peer's numeric address.
    let host: String
    let port: Int32
}

extension ConnectionEnds {
    init?(socket: Int32) {
        var localPort: Int32 = 0
        var port: Int32 = 0
        var text = [CChar](repeating: 0, count: 128)
        guard libretto_socket_ends(socket, &localPort, &text, socklen_t(text.count), &port) != 0 else { return nil }
        let host = String(decoding: text.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
        self.init(localPort: localPort, host: host, port: port)
    }
}
