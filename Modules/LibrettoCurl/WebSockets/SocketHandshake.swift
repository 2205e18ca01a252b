import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing

/// The HTTP exchange that opens a WebSocket (RFC 6455, section 4.1), or that is refused. It does no I/O.
struct SocketHandshake {
    private static let ownHeaders: [String] = [
        "Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version", "Sec-WebSocket-Extensions",
        "Accept-Encoding", "Content-Length", "Transfer-Encoding",
    ]
    /// The body of a refusal is only read to explain it.
    private static let maxBodySize: Int = 1 << 20

    private let request: NetworkRequest
    private let key: WebSocketKey = WebSocketKey()
    private var head: HeadParser = HeadParser()
    private var hasHead: Bool = false
    /// What has come and is no part of the head. After a 101, these are the first frames.
    private(set) var rest: [UInt8] = []

    init(_ request: NetworkRequest) { self.request = request }

    var requestBytes: [UInt8] {
        let url = request.url
        let (login, host) = URLParts(url).root.cut(at: "://").tail?.cut(at: "@") ?? ("", nil)
        var headers = HTTPHeaders(request.headers.filter { !Self.ownHeaders.contains(where: $0.isNamed) })
        headers["User-Agent"] = headers["User-Agent"] ?? NetworkRequest.defaultUserAgent
        if headers["Authorization"] == nil, let pair = SecretSpellings.login(of: url).last {
            headers["Authorization"] = "Basic " + Data(pair.utf8).base64EncodedString()
        }
        let path = url.pathText(escaped: true)
        let query = url.absoluteString.cut(at: "#").head.cut(at: "?").tail.map { "?" + $0 } ?? ""
        let lines = [
            "GET \(path.isEmpty ? "/" : path)\(query) HTTP/1.1", "Host: " + (headers["Host"].take() ?? host ?? login),
            "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: " + key.text,
        ]
        return Array(((lines + headers.map { "\($0.name): \($0.value)" }).joined(separator: "\r\n") + "\r\n\r\n").utf8)
    }

    /// Takes the next piece, which is empty at the end of the connection, and gives the response once that is whole.
    mutating func take(_ piece: ArraySlice<UInt8>) throws -> NetworkResponse? {
        rest += piece
        var start = 0
        while !hasHead, let end = rest[start...].firstIndex(of: UInt8(ascii: "\n")) {
            hasHead = try rest[start...end].withUnsafeBytes { try head.take($0) }
            start = end + 1
        }
        rest.removeFirst(start)
        guard hasHead else {
            if rest.count > Self.maxBodySize { throw NetworkError(.tooLarge, cause: TransportFault.headersTooLarge) }
            guard piece.isEmpty else { return nil }
            throw NetworkError(.connectionLost, "The connection closed before the headers were complete.")
        }
        var response = NetworkResponse(status: head.status, headers: head.headers)
        response.request = request
        guard head.status != 101 else { return try checked(response) }
        let (body, isWhole) = head.isChunked ? chunkedBody : plainBody
        response.body = body
        return isWhole || piece.isEmpty || rest.count > Self.maxBodySize ? response : nil
    }

    private func checked(_ response: NetworkResponse) throws -> NetworkResponse {
        let headers = response.headers
        let options = headers["Connection"]?.lowercased().pieces(between: ",").map(\.trimmed) ?? []
        let fault: String? =
            if headers["Upgrade"]?.lowercased() != "websocket" || !options.contains("upgrade") {
                "does not switch to the WebSocket protocol"
            } else if headers["Sec-WebSocket-Accept"] != key.answer {
                "has the wrong Sec-WebSocket-Accept"
            } else if headers["Sec-WebSocket-Extensions"]?.isEmpty == false {
                "names an extension that was not offered"
            } else {
                nil
            }
        guard let fault else { return response }
        throw NetworkError(.invalidResponse, "The server's answer to the handshake \(fault).", response: response)
    }

    private var plainBody: (Data, isWhole: Bool) {
        guard let length = [204, 304].contains(head.status) ? 0 : head.contentLength else { return (Data(rest), false) }
        return (Data(rest.prefix(Int(length))), rest.count >= length)
    }

    /// A chunk with no valid size ends it.
    private var chunkedBody: (Data, isWhole: Bool) {
        var body = Data()
        var unread = rest[...]
        while let end = unread.firstIndex(of: UInt8(ascii: "\n")) {
            let digits = String(decoding: unread[..<end], as: UTF8.self).cut(at: ";").head.trimmed
            guard let size = UInt32(digits, radix: 16).map(Int.init), size > 0 else { return (body, true) }
            body += unread[(end + 1)...].prefix(size)
            unread = unread[(end + 1)...].dropFirst(size + "\r\n".utf8.count)
        }
        return (body, false)
    }
}
