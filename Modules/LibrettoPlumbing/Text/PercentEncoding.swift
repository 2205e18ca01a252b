/// Percent-encoding (RFC 3986) for one part of a request. Letters, digits and `-._~` always stand for themselves.
public struct PercentEncoding: Sendable {
    /// What is left alone. A `%` in it keeps existing escapes. `nil` leaves everything alone.
    private let kept: ASCIISet?

    private init(kept marks: String?) { kept = marks.map { ASCIISet(alphanumericsAnd: "-._~" + $0) } }

    /// One path segment, query name or query value.
    public static let strict: PercentEncoding = PercentEncoding(kept: "")
    /// The same for a value that may have its escapes already.
    public static let keepingEscapes: PercentEncoding = PercentEncoding(kept: "%")
    /// A query value with OpenAPI's `allowReserved`. What would end the value or change its meaning is still escaped.
    public static let reserved: PercentEncoding = PercentEncoding(kept: ":/?@!$'()*,;=%")
    /// A path or query that is written out already, whose delimiters and escapes are meant.
    public static let literal: PercentEncoding = PercentEncoding(kept: ":/?@!$&'()*+,;=%")
    /// The same for a form, where servers read brackets as they are.
    package static let form: PercentEncoding = PercentEncoding(kept: ":/?@!$&'()*+,;=%#[\\]^|")
    /// A cookie's value: the `cookie-octet` of RFC 6265.
    public static let cookie: PercentEncoding = PercentEncoding(kept: "!#$%&'()*+/:<=>?@[]^`{|}")
    /// A header's value or a multipart field, where nothing is escaped.
    public static let verbatim: PercentEncoding = PercentEncoding(kept: nil)

    /// Whether the byte never needs an escape.
    @inlinable public static func isUnreserved(_ byte: UInt8) -> Bool {
        byte.isAlphanumeric || byte == 0x2D || byte == 0x2E || byte == 0x5F || byte == 0x7E
    }

    /// `text` with an escape for each byte that may not stand here.
    public func escape(_ text: String) -> String {
        guard let kept else { return text }
        if text.withBytes({ $0.allSatisfy { kept.contains($0) && $0 != UInt8(ascii: "%") } }) { return text }
        return Self.escape(Array(text.utf8), keeping: kept)
    }

    /// Escaped `text` with the same bytes, and with exactly the escapes that this encoding gives them.
    public func respell(_ text: String, plusIsSpace: Bool) -> String {
        kept.map { Self.escape(Self.unescapedBytes(text, plusIsSpace: plusIsSpace), keeping: $0) } ?? text
    }

    private static func escape(_ bytes: [UInt8], keeping kept: ASCIISet) -> String {
        var result: [UInt8] = []
        result.reserveCapacity(bytes.count)
        for (index, byte) in bytes.enumerated() {
            let isStrayPercent = byte == UInt8(ascii: "%") && Self.escapedByte(in: bytes, at: index) == nil
            if kept.contains(byte), !isStrayPercent {
                result.append(byte)
            } else {
                result += [UInt8(ascii: "%"), Self.hexDigit(byte >> 4), Self.hexDigit(byte & 15)]
            }
        }
        return String(decoding: result, as: UTF8.self)
    }

    /// Undoes escapes, and reads `+` as a space, as queries and forms do. Bytes that are not UTF-8 become U+FFFD.
    public static func unescape(_ text: String) -> String {
        String(decoding: unescapedBytes(text, plusIsSpace: true), as: UTF8.self)
    }

    /// Undoes escapes, or gives `nil` if the result is not UTF-8.
    public static func unescapeExactly(_ text: String, plusIsSpace: Bool = false) -> String? {
        String(validUTF8: unescapedBytes(text, plusIsSpace: plusIsSpace))
    }

    private static func unescapedBytes(_ text: String, plusIsSpace: Bool) -> [UInt8] {
        let bytes = Array(text.utf8)
        var result: [UInt8] = []
        var index = 0
        while index < bytes.count {
            if let escaped = escapedByte(in: bytes, at: index) {
                result.append(escaped)
                index += 3
            } else {
                result.append(plusIsSpace && bytes[index] == UInt8(ascii: "+") ? 0x20 : bytes[index])
                index += 1
            }
        }
        return result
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
