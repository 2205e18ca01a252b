import LibrettoPlumbing

/// JSON's scalars as text.
extension GrowingBuffer<UInt8> {
    @inline(__always)
    mutating func append(_ text: StaticString) { append(text.utf8Start, count: text.utf8CodeUnitCount) }

    @inline(__always)
    mutating func append(verbatim text: String) {
        text.withBytes { bytes in
            if let start = bytes.baseAddress { append(start, count: bytes.count) }
        }
    }

    @inline(__always)
    mutating func append(string text: String) { text.withBytes { append(string: $0) } }

    @inline(never)
    private mutating func append(string bytes: UnsafeBufferPointer<UInt8>) { _ = append(quoting: bytes) }

    /// Says whether the bytes went in unchanged.
    @inline(__always)
    mutating func append(quoting bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        let copy = room(for: bytes.count &+ 9) + 1
        copy[-1] = UInt8(ascii: "\"")
        // Most text needs no escape, so it is copied as it is looked at, and written again if that was wrong.
        var marks: UInt64 = 0
        if let source = UnsafeRawPointer(bytes.baseAddress), bytes.count >= 8 {
            var offset = 0
            while marks == 0, offset < bytes.count {
                offset = min(offset, bytes.count &- 8)
                let word = source.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
                UnsafeMutableRawPointer(copy + offset).storeBytes(of: word, as: UInt64.self)
                marks = Self.escapeMarks(in: word.littleEndian)
                offset &+= 8
            }
        } else {
            let word = bytes.firstWord
            UnsafeMutableRawPointer(copy).storeBytes(of: word.littleEndian, as: UInt64.self)
            marks = Self.escapeMarks(in: word) & ~(UInt64.max &<< UInt64(truncatingIfNeeded: 8 &* bytes.count))
        }
        guard marks == 0 else {
            append(escaping: bytes)
            return false
        }
        copy[bytes.count] = UInt8(ascii: "\"")
        count &+= bytes.count &+ 2
        return true
    }

    mutating func append(integer value: Int64) {
        if value < 0 { append(UInt8(ascii: "-")) }
        append(integer: value.magnitude)
    }

    mutating func append(integer value: UInt64) {
        // The digits are made from the end of the room, and then moved to its start.
        let start = room(for: 40)
        var (first, rest) = (start + 20, value)
        repeat {
            first -= 1
            first.pointee = UInt8(ascii: "0") &+ UInt8(truncatingIfNeeded: rest % 10)
            rest /= 10
        } while rest > 0
        UnsafeMutableRawPointer(start).copyMemory(from: first, byteCount: 20)
        count &+= 20 &- (first - start)
    }

    /// The shortest text that reads back the same, without a final `.0`.
    mutating func append(finite value: some BinaryFloatingPoint & CustomStringConvertible) {
        append(verbatim: value.description)
        if self[count - 1] == UInt8(ascii: "0"), self[count - 2] == UInt8(ascii: ".") { count -= 2 }
    }

    /// The lowest bit that is set is in the first of eight bytes that is a quote, a backslash or a control character.
    @inline(__always)
    private static func escapeMarks(in word: UInt64) -> UInt64 {
        let ones: UInt64 = 0x0101_0101_0101_0101
        // Subtracting from a byte that is too small sets its top bit.
        let borrows = (word &- ones &* 0x20) | ((word ^ (ones &* 0x22)) &- ones) | ((word ^ (ones &* 0x5C)) &- ones)
        return borrows & ~word & (ones &* 0x80)
    }

    @inline(never)
    private mutating func append(escaping bytes: UnsafeBufferPointer<UInt8>) {
        append(UInt8(ascii: "\""))
        defer { append(UInt8(ascii: "\"")) }
        var position = 0
        while let start = bytes.baseAddress, position < bytes.count {
            if position &+ 8 <= bytes.count {
                // All eight are copied, and those before the first escape are kept.
                let word = UnsafeRawPointer(start + position).loadUnaligned(as: UInt64.self).littleEndian
                let plain = Self.escapeMarks(in: word).trailingZeroBitCount &>> 3
                room(for: 8).initialize(from: start + position, count: 8)
                count &+= plain
                position &+= plain
                if plain == 8 { continue }
            }
            append(escaping: start[position])
            position &+= 1
        }
    }

    private mutating func append(escaping byte: UInt8) {
        switch byte {
        case 0x22: append(#"\""#)
        case 0x5C: append(#"\\"#)
        case 0x08: append(#"\b"#)
        case 0x09: append(#"\t"#)
        case 0x0A: append(#"\n"#)
        case 0x0C: append(#"\f"#)
        case 0x0D: append(#"\r"#)
        case 0x20...: append(byte)
        default: append(verbatim: (byte < 0x10 ? #"\u000"# : #"\u00"#) + String(byte, radix: 16))
        }
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// The first eight bytes, the first of them lowest, with zeros for those that are lacking.
    @inline(__always)
    var firstWord: UInt64 {
        guard let start = UnsafeRawPointer(baseAddress), count > 0 else { return 0 }
        if count >= 8 { return start.loadUnaligned(as: UInt64.self).littleEndian }
        func placed(_ value: some FixedWidthInteger, at offset: Int) -> UInt64 {
            UInt64(truncatingIfNeeded: value.littleEndian) &<< UInt64(truncatingIfNeeded: 8 &* offset)
        }
        guard count >= 4 else {
            return placed(self[0], at: 0) | placed(self[count / 2], at: count / 2)
                | placed(self[count &- 1], at: count &- 1)
        }
        return placed(start.loadUnaligned(as: UInt32.self), at: 0)
            | placed(start.loadUnaligned(fromByteOffset: count &- 4, as: UInt32.self), at: count &- 4)
    }
}
