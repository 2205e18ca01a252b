import LibrettoCore

/// Brings a document to UTF-8.
enum TextEncoding {
    /// UTF-8 is returned without a copy, less its byte order mark. UTF-16 and UTF-32 are known by their mark, or by
    /// the zeros around the first character, which in JSON is ASCII.
    static func utf8(_ data: Data) throws -> Data {
        let head = data.withUnsafeBytes { bytes in
            func byte(_ offset: Int) -> UInt8 { offset < bytes.count ? bytes[offset] : 1 }
            return (byte(0), byte(1), byte(2), byte(3))
        }
        return switch head {
        case (0xEF, 0xBB, 0xBF, _): data.dropFirst(3)
        case (0, 0, 0xFE, 0xFF): try transcode(data.dropFirst(4), from: UTF32.self, bigEndian: true)
        case (0xFF, 0xFE, 0, 0): try transcode(data.dropFirst(4), from: UTF32.self, bigEndian: false)
        case (0xFE, 0xFF, _, _): try transcode(data.dropFirst(2), from: UTF16.self, bigEndian: true)
        case (0xFF, 0xFE, _, _): try transcode(data.dropFirst(2), from: UTF16.self, bigEndian: false)
        case (0, 0, 0, _): try transcode(data, from: UTF32.self, bigEndian: true)
        case (_, 0, 0, 0): try transcode(data, from: UTF32.self, bigEndian: false)
        case (0, _, _, _): try transcode(data, from: UTF16.self, bigEndian: true)
        case (_, 0, _, _): try transcode(data, from: UTF16.self, bigEndian: false)
        default: data
        }
    }

    private static func transcode<Encoding: Unicode.Encoding>(
        _ data: Data, from encoding: Encoding.Type, bigEndian: Bool
    ) throws -> Data {
        let width = MemoryLayout<Encoding.CodeUnit>.size
        var output: [UInt8] = []
        output.reserveCapacity(data.count / width)
        let failed = data.withUnsafeBytes { bytes in
            let units = (0..<bytes.count / width).lazy.map { index in
                let unit = bytes.loadUnaligned(fromByteOffset: index * width, as: Encoding.CodeUnit.self)
                return bigEndian ? unit.bigEndian : unit.littleEndian
            }
            return Swift.transcode(units.makeIterator(), from: encoding, to: UTF8.self, stoppingOnError: true) {
                output.append($0)
            }
        }
        guard !failed, data.count.isMultiple(of: width) else {
            let flaw = Flaw(.badEncoding(width == 2 ? "UTF-16" : "UTF-32"), at: output.count)
            throw output.withUnsafeBufferPointer(flaw.error)
        }
        return Data(output)
    }
}
