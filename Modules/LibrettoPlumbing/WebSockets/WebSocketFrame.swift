/// The kinds of frame of RFC 6455, section 5.2, by their opcodes.
public enum WebSocketFrame: UInt8, Sendable {
    case continuation = 0
    case text = 1
    case binary = 2
    case close = 8
    case ping = 9
    case pong = 10

    /// The most bytes that a close, a ping or a pong may carry.
    public static let maxControlSize: Int = 125
    /// Stands for the code of a close that has none. It is never sent.
    public static let noCode: Int = 1005

    var isControl: Bool { rawValue >= Self.close.rawValue }

    /// Whether a close may carry the code (section 7.4, and IANA's registry).
    public static func isSendable(code: Int) -> Bool {
        (1000...1003).contains(code) || (1007...1014).contains(code) || (3000...4999).contains(code)
    }

    /// What a close carries.
    public static func closePayload(code: Int, reason: String) -> Data {
        code == noCode ? Data() : Data([UInt8(code >> 8), UInt8(code & 0xFF)] + reason.utf8)
    }

    /// Adds one whole frame to `output`. A client has to give a `mask` that cannot be foreseen, and a server none.
    public func write(_ payload: Data, mask: UInt32?, to output: inout [UInt8]) {
        let maskBit: UInt8 = mask == nil ? 0 : 0x80
        let lengthSize = payload.count < 126 ? 0 : payload.count <= 0xFFFF ? 2 : 8
        output.append(0x80 | rawValue)
        output.append(maskBit | (lengthSize == 0 ? UInt8(payload.count) : lengthSize == 2 ? 126 : 127))
        Self.append(UInt64(payload.count), size: lengthSize, to: &output)
        if let mask { Self.append(UInt64(mask), size: 4, to: &output) }
        let start = output.count
        output += payload
        if let mask { Self.apply(mask, to: &output, from: start) }
    }

    /// Masks or unmasks a payload that runs from `start` to the end.
    static func apply(_ mask: UInt32, to bytes: inout [UInt8], from start: Int) {
        var key = SIMD16<UInt8>()
        for lane in key.indices { key[lane] = UInt8(truncatingIfNeeded: mask >> (24 - 8 * (lane % 4))) }
        var index = start
        while index + key.scalarCount <= bytes.count {
            for lane in key.indices { bytes[index + lane] ^= key[lane] }
            index += key.scalarCount
        }
        for lane in 0..<bytes.count - index { bytes[index + lane] ^= key[lane] }
    }

    private static func append(_ number: UInt64, size: Int, to output: inout [UInt8]) {
        for place in (0..<size).reversed() { output.append(UInt8(truncatingIfNeeded: number >> (8 * place))) }
    }
}
