extension String {
    package init(latin1 bytes: some Sequence<UInt8>) {
        self.init(String.UnicodeScalarView(bytes.lazy.map(Unicode.Scalar.init)))
    }

    /// Decodes a body by its byte order mark, else by `charset`, else as UTF-8. `nil` if the bytes do not fit.
    package init?(body: Data, charset: String?) {
        let text: String?
        if body.starts(with: [0xEF, 0xBB, 0xBF]) {
            text = String(validating: body.dropFirst(3), as: UTF8.self)
        } else if body.starts(with: [0xFF, 0xFE]) || body.starts(with: [0xFE, 0xFF]) {
            text = String(utf16: body.dropFirst(2), bigEndian: body.first == 0xFE)
        } else {
            switch charset {
            case "utf-16", "utf-16be": text = String(utf16: body, bigEndian: charset != "utf-16" || body.first == 0)
            case "utf-16le": text = String(utf16: body, bigEndian: false)
            case "iso-8859-1", "iso_8859-1", "iso8859-1", "latin1", "latin-1", "windows-1252", "cp1252":
                text = String(windows1252: body)
            case nil, "utf-8", "utf8", "us-ascii", "ascii": text = String(validating: body, as: UTF8.self)
            default: text = body.allSatisfy { $0 < 0x80 } ? String(decoding: body, as: UTF8.self) : nil
            }
        }
        guard let text else { return nil }
        self = text
    }

    private init?(utf16 bytes: Data, bigEndian: Bool) {
        guard bytes.count.isMultiple(of: 2) else { return nil }
        let units = stride(from: bytes.startIndex, to: bytes.endIndex, by: 2).map {
            UInt16(bytes[$0 + (bigEndian ? 0 : 1)]) << 8 | UInt16(bytes[$0 + (bigEndian ? 1 : 0)])
        }
        self.init(validating: units, as: UTF16.self)
    }

    /// Servers that say Latin-1 mostly send Windows-1252, which differs only where Latin-1 has control codes.
    private init(windows1252 bytes: Data) {
        let upper = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)
        let scalars = bytes.lazy.map { (0x80..<0xA0).contains($0) ? upper[Int($0) - 0x80] : Unicode.Scalar($0) }
        self.init(String.UnicodeScalarView(scalars))
    }
}
