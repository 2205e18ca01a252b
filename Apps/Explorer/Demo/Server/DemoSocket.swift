import LibrettoPlumbing

/// The demo's WebSocket. It starts with a few readings, answers a number with that many more, and echoes anything else.
struct DemoSocket: Sendable {
    private var reader: WebSocketReader = WebSocketReader(limit: 1 << 20, readsClient: true)
    private var readingCount: Int = 0
    private var hasGreeted: Bool = false
    private(set) var isClosed: Bool = false

    /// The answer to a handshake.
    static func opening(_ request: DemoRequest) -> DemoResponse {
        guard request[header: "upgrade"]?.lowercased() == "websocket", let key = request[header: "sec-websocket-key"]
        else {
            return DemoResponse.failure(426, "This is a WebSocket. Open it with ws://.").adding("Upgrade", "websocket")
        }
        let accept = WebSocketKey(key).answer
        return DemoResponse(
            status: 101,
            headers: [("Upgrade", "websocket"), ("Connection", "Upgrade"), ("Sec-WebSocket-Accept", accept)])
    }

    mutating func append(_ bytes: some Collection<UInt8>) { reader.append(bytes) }

    /// The frames that answer the next one of the client, or `nil` if that has yet to come.
    mutating func nextAnswer() -> [UInt8]? {
        guard exchange(&hasGreeted, with: true) else { return readings(3) }
        do {
            switch try reader.next() {
            case nil: return nil
            case .text(let text):
                let count = Int(String(decoding: text, as: UTF8.self)).flatMap { (1...10_000).contains($0) ? $0 : nil }
                return count.map { readings($0) } ?? Self.frame(.text, text)
            case .binary(let data): return Self.frame(.binary, data)
            case .ping(let data): return Self.frame(.pong, data)
            case .pong: return []
            case .close(let code, _): return close(with: code)
            }
        } catch {
            return close(with: error.code)
        }
    }

    private mutating func readings(_ count: Int) -> [UInt8] {
        readingCount += count
        return (readingCount - count + 1...readingCount).flatMap {
            Self.frame(.text, Data(LiveEndpoints.reading($0).utf8))
        }
    }

    private mutating func close(with code: Int) -> [UInt8] {
        isClosed = true
        return Self.frame(.close, WebSocketFrame.closePayload(code: code, reason: ""))
    }

    private static func frame(_ kind: WebSocketFrame, _ payload: Data) -> [UInt8] {
        var bytes: [UInt8] = []
        kind.write(payload, mask: nil, to: &bytes)
        return bytes
    }
}
