/// Which characters stand for themselves in a part of a request. All others are percent-encoded.
struct Escaping: Sendable {
    private let keeps: @Sendable (UInt8) -> Bool

    /// One path segment, query name or query value.
    static let strict: Escaping = keeping("")
    /// A query value with `allowReserved`. What would end the value or change its meaning is still escaped.
    static let reserved: Escaping = keeping(":/?@!$'()*,;=%")
    /// The fixed text of a path, whose delimiters and escapes are meant.
    static let literal: Escaping = keeping(":/?@!$&'()*+,;=%")
    /// A cookie's value: the `cookie-octet` of RFC 6265.
    static let cookie: Escaping = keeping("!#$%&'()*+/:<=>?@[]^`{|}")
    /// A header's value or a multipart field.
    static let verbatim: Escaping = Escaping { _ in true }

    private static func keeping(_ marks: String) -> Escaping {
        Escaping { byte in
            (0x61...0x7A).contains(byte | 0x20) || (0x30...0x39).contains(byte) || "-._~".utf8.contains(byte)
                || marks.utf8.contains(byte)
        }
    }

    func apply(to text: String) -> String {
        let bytes = Array(text.utf8)
        var result: [UInt8] = []
        for (index, byte) in bytes.enumerated() {
            let isStrayPercent = byte == 0x25 && !keeps(0x20) && Self.escapedByte(in: bytes, at: index) == nil
            if keeps(byte), !isStrayPercent {
                result.append(byte)
            } else {
                result += ((byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)).utf8
            }
        }
        return String(decoding: result, as: UTF8.self)
    }

    /// `text` with its percent escapes undone.
    static func undo(_ text: String) -> String {
        guard text.utf8.contains(0x25) else { return text }
        let bytes = Array(text.utf8)
        var (result, index) = ([UInt8](), 0)
        while index < bytes.count {
            let escaped = escapedByte(in: bytes, at: index)
            result.append(escaped ?? bytes[index])
            index += escaped == nil ? 1 : 3
        }
        return String(validating: result, as: UTF8.self) ?? text
    }

    private static func escapedByte(in bytes: [UInt8], at index: Int) -> UInt8? {
        guard bytes[index] == 0x25, index + 2 < bytes.count, bytes[index + 1] >= 0x30 else { return nil }
        return UInt8(String(decoding: bytes[(index + 1)...(index + 2)], as: UTF8.self), radix: 16)
    }
}
