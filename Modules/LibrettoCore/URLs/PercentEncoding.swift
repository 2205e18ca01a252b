/// Percent-encoding as RFC 3986 defines it.
package enum PercentEncoding {
    static func isUnreserved(_ byte: UInt8) -> Bool {
        switch byte {
        case 0x30...0x39, 0x41...0x5A, 0x61...0x7A, 0x2D, 0x2E, 0x5F, 0x7E: true
        default: false
        }
    }

    /// Escapes all but letters, digits and `-._~`, so that the text is one path segment, name or value.
    package static func escape(_ text: String) -> String { encode(text) { _, _ in false } }

    /// Escapes only what cannot stand in a path or query. Delimiters and existing escapes stay as they are.
    package static func repair(_ text: String) -> String {
        encode(text) { bytes, index in
            "/?:@!$&'()*+,;=".utf8.contains(bytes[index]) || escapedByte(in: bytes, at: index) != nil
        }
    }

    /// Undoes escapes, and reads `+` as a space, as queries and forms do.
    package static func unescape(_ text: String) -> String {
        let bytes = Array(text.utf8)
        var result: [UInt8] = []
        var index = 0
        while index < bytes.count {
            let escaped = escapedByte(in: bytes, at: index)
            result.append(escaped ?? (bytes[index] == UInt8(ascii: "+") ? 0x20 : bytes[index]))
            index += escaped == nil ? 1 : 3
        }
        return String(decoding: result, as: UTF8.self)
    }

    private static func encode(_ text: String, keeping: ([UInt8], Int) -> Bool) -> String {
        if text.utf8.allSatisfy(isUnreserved) { return text }
        let bytes = Array(text.utf8)
        var result: [UInt8] = []
        result.reserveCapacity(bytes.count)
        for (index, byte) in bytes.enumerated() {
            if isUnreserved(byte) || keeping(bytes, index) {
                result.append(byte)
            } else {
                result += [UInt8(ascii: "%"), hexDigit(byte >> 4), hexDigit(byte & 15)]
            }
        }
        return String(decoding: result, as: UTF8.self)
    }

    private static func hexDigit(_ value: UInt8) -> UInt8 { value + (value < 10 ? 0x30 : 0x37) }

    private static func escapedByte(in bytes: [UInt8], at index: Int) -> UInt8? {
        guard bytes[index] == UInt8(ascii: "%"), index + 2 < bytes.count,
            let high = Character(Unicode.Scalar(bytes[index + 1])).hexDigitValue,
            let low = Character(Unicode.Scalar(bytes[index + 2])).hexDigitValue
        else { return nil }
        return UInt8(high << 4 | low)
    }
}
