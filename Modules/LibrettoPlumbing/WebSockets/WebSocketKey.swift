/// The `Sec-WebSocket-Key` of a handshake, by which a server proves that it has understood (RFC 6455, section 4).
public struct WebSocketKey: Sendable {
    /// The header's value.
    public let text: String

    /// A random one, unless it is given.
    public init(_ text: String? = nil) {
        self.text = text ?? Data((0..<16).map { _ in UInt8.random(in: 0...255) }).base64EncodedString()
    }

    /// The `Sec-WebSocket-Accept` that answers it.
    public var answer: String {
        Data(Self.sha1(of: Array((text + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").utf8))).base64EncodedString()
    }

    /// By FIPS 180-4. It guards no secret here.
    private static func sha1(of message: [UInt8]) -> [UInt8] {
        func rotated(_ word: UInt32, _ count: UInt32) -> UInt32 { word << count | word >> (32 - count) }
        func bytes(of word: UInt32) -> [UInt8] { [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: word >> $0) } }
        let zeros = [UInt8](repeating: 0, count: (119 - message.count % 64) % 64 + 4)
        let padded = message + [0x80] + zeros + bytes(of: UInt32(truncatingIfNeeded: message.count * 8))
        var state: [UInt32] = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476, 0xC3D2_E1F0]
        for block in stride(from: 0, to: padded.count, by: 64) {
            var words = stride(from: block, to: block + 64, by: 4).map { start in
                padded[start..<start + 4].reduce(UInt32(0)) { $0 << 8 | UInt32($1) }
            }
            for t in 16..<80 { words.append(rotated(words[t - 3] ^ words[t - 8] ^ words[t - 14] ^ words[t - 16], 1)) }
            var (a, b, c, d, e) = (state[0], state[1], state[2], state[3], state[4])
            for t in 0..<80 {
                let mixed: UInt32 =
                    switch t / 20 {
                    case 0: (b & c ^ ~b & d) &+ 0x5A82_7999
                    case 1: (b ^ c ^ d) &+ 0x6ED9_EBA1
                    case 2: (b & c ^ b & d ^ c & d) &+ 0x8F1B_BCDC
                    default: (b ^ c ^ d) &+ 0xCA62_C1D6
                    }
                (a, b, c, d, e) = (rotated(a, 5) &+ mixed &+ e &+ words[t], a, rotated(b, 30), c, d)
            }
            state = zip(state, [a, b, c, d, e]).map(&+)
        }
        return state.flatMap(bytes)
    }
}
