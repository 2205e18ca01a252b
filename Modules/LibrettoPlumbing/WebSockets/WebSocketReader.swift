/// Reads the frames of RFC 6455 from pieces that are cut anywhere. It does no I/O, and knows no extension.
public struct WebSocketReader: Sendable {
    /// What whole frames amount to.
    public enum Event: Equatable, Sendable {
        /// Its bytes are UTF-8.
        case text(Data)
        case binary(Data)
        case ping(Data)
        case pong
        case close(code: Int, reason: String)
    }

    /// A breach of the protocol, or of the size limit. Nothing can be read after it.
    public struct Fault: Error, Equatable {
        /// The code to close with.
        public let code: Int
        /// What the other side sent, such as `a masked frame`.
        public let what: String

        /// Whether a message is larger than the limit.
        public var isTooLarge: Bool { code == 1009 }
    }

    private struct Head {
        let frame: WebSocketFrame
        let isFinal: Bool
        let mask: UInt32?
        let payload: Range<Int>
    }

    private let limit: Int
    private let readsClient: Bool
    private var bytes: [UInt8] = []
    /// The bytes before it have been read.
    private var position: Int = 0
    /// The fragments so far of a message that has not ended.
    private var unfinished: (frame: WebSocketFrame, data: Data)?

    /// `limit` is the most bytes of one message. A client's frames are masked, and a server's are not.
    public init(limit: Int, readsClient: Bool = false) {
        self.limit = min(limit, .max / 2)
        self.readsClient = readsClient
    }

    /// Whether the bytes so far end inside a frame or a message, once `next` has given `nil`.
    public var isInsideMessage: Bool { position < bytes.count || unfinished != nil }

    /// Adds the next piece.
    public mutating func append(_ piece: some Collection<UInt8>) {
        if position > 0 {
            // A copy, so that an idle socket keeps no room for its largest message.
            bytes = Array(bytes[position...])
            position = 0
        }
        bytes += piece
    }

    /// The next event, or `nil` if the pieces so far hold no more.
    public mutating func next() throws(Fault) -> Event? {
        while let head = try nextHead(), head.payload.upperBound <= bytes.count {
            var payload = bytes.data(in: head.payload)
            position = head.payload.upperBound
            if let mask = head.mask {
                var masked = [UInt8](payload)
                WebSocketFrame.apply(mask, to: &masked, from: 0)
                payload = Data(masked)
            }
            if let event = try event(of: head, payload) { return event }
        }
        if position == bytes.count { (bytes, position) = ([], 0) }
        return nil
    }

    /// It is judged as soon as it has come, so that a frame that is too large is never waited for.
    private func nextHead() throws(Fault) -> Head? {
        guard position + 2 <= bytes.count else { return nil }
        let (first, second) = (bytes[position], bytes[position + 1])
        guard first & 0x70 == 0 else { throw Self.breach("a frame of an extension that was not agreed") }
        guard let frame = WebSocketFrame(rawValue: first & 0x0F) else {
            throw Self.breach("a frame of an unknown kind")
        }
        let (isFinal, isMasked, shortLength) = (first & 0x80 != 0, second & 0x80 != 0, Int(second & 0x7F))
        guard isMasked == readsClient else { throw Self.breach(isMasked ? "a masked frame" : "an unmasked frame") }
        if frame.isControl, !isFinal || shortLength > WebSocketFrame.maxControlSize {
            throw Self.breach("a control frame that is long or in fragments")
        }
        if !frame.isControl, (frame == .continuation) == (unfinished == nil) {
            throw Self.breach(unfinished == nil ? "a fragment of no message" : "a message inside another")
        }
        let lengthEnd = position + 2 + (shortLength == 127 ? 8 : shortLength == 126 ? 2 : 0)
        let start = lengthEnd + (isMasked ? 4 : 0)
        guard start <= bytes.count else { return nil }
        let length = shortLength < 126 ? UInt64(shortLength) : number(in: position + 2..<lengthEnd)
        guard frame.isControl || length <= max(limit - (unfinished?.data.count ?? 0), 0) else {
            throw Fault(code: 1009, what: "a message that is larger than the limit of \(ByteSize.exact(limit))")
        }
        let mask = isMasked ? UInt32(number(in: lengthEnd..<start)) : nil
        return Head(frame: frame, isFinal: isFinal, mask: mask, payload: start..<start + Int(length))
    }

    private mutating func event(of head: Head, _ payload: Data) throws(Fault) -> Event? {
        switch head.frame {
        case .ping: return .ping(payload)
        case .pong: return .pong
        case .close: return try Self.close(payload)
        case .text, .binary: unfinished = (head.frame, payload)
        case .continuation: unfinished?.data.append(payload)
        }
        guard head.isFinal, let (frame, data) = unfinished.take() else { return nil }
        guard frame == .text else { return .binary(data) }
        guard data.withUnsafeBytes({ String(validUTF8: $0.assumingMemoryBound(to: UInt8.self)) }) != nil else {
            throw Fault(code: 1007, what: "text that is not UTF-8")
        }
        return .text(data)
    }

    private static func close(_ payload: Data) throws(Fault) -> Event {
        if payload.isEmpty { return .close(code: WebSocketFrame.noCode, reason: "") }
        let code = payload.prefix(2).reduce(0) { $0 << 8 | Int($1) }
        guard WebSocketFrame.isSendable(code: code) else { throw breach("a close with no valid code") }
        guard let reason = String(validUTF8: payload.dropFirst(2)) else {
            throw Fault(code: 1007, what: "a close whose reason is not UTF-8")
        }
        return .close(code: code, reason: reason)
    }

    private func number(in range: Range<Int>) -> UInt64 { range.reduce(0) { $0 << 8 | UInt64(bytes[$1]) } }

    private static func breach(_ what: String) -> Fault { Fault(code: 1002, what: what) }
}
