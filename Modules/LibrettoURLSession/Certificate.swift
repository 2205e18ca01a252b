import LibrettoCore

/// An X.509 certificate, read only as far as pinning needs.
package struct Certificate {
    package let der: Data

    package init(der: Data) { self.der = der }

    package static func all(inPEM text: String) -> [Certificate] {
        let pieces = text.split(separator: "-----")
        return zip(pieces, pieces.dropFirst()).filter { $0.0 == "BEGIN CERTIFICATE" }
            .compactMap { Data(base64Encoded: String($0.1.filter { !$0.isWhitespace })) }.map(Certificate.init)
    }

    /// The encoded SubjectPublicKeyInfo (RFC 5280, section 4.1), which is what a pin is the digest of.
    package var publicKey: Data? {
        guard let outer = Self.element(at: der), var rest = Self.element(at: outer.content)?.content else { return nil }
        // Before the key come an optional version, the serial number, the algorithm, the issuer, dates and the subject.
        for _ in 0..<(rest.first == 0xA0 ? 6 : 5) {
            guard let skipped = Self.element(at: rest) else { return nil }
            rest = rest.dropFirst(skipped.whole.count)
        }
        return Self.element(at: rest).map { Data($0.whole) }
    }

    private static func element(at bytes: Data) -> (whole: Data, content: Data)? {
        guard let first = bytes.dropFirst().first else { return nil }
        let digits = first < 0x80 ? 0 : Int(first & 0x7F)
        guard digits <= 3 else { return nil }
        let size = digits == 0 ? Int(first) : bytes.dropFirst(2).prefix(digits).reduce(0) { $0 << 8 | Int($1) }
        guard bytes.count >= 2 + digits + size else { return nil }
        let whole = bytes.prefix(2 + digits + size)
        return (whole, whole.suffix(size))
    }
}
