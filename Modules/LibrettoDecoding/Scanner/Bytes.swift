/// A borrowed run of UTF-8.
typealias Bytes = UnsafeBufferPointer<UInt8>

extension Bytes {
    /// The bytes must be valid UTF-8, since they are not checked again where the system allows.
    @inline(__always)
    func string(isASCII: Bool) -> String {
        guard #available(macOS 26, iOS 26, tvOS 26, watchOS 26, visionOS 26, *) else {
            return String(decoding: self, as: UTF8.self)
        }
        return String(copying: UTF8Span(unchecked: span, isKnownASCII: isASCII))
    }

    /// Keys are short, so a few overlapping loads beat both a loop and a call to `memcmp`.
    @inline(__always)
    func hasSameBytes(as other: Bytes) -> Bool {
        guard count == other.count else { return false }
        guard let left = baseAddress, let right = other.baseAddress, count > 0 else { return true }
        if count < 4 {
            return left[0] == right[0] && left[count &>> 1] == right[count &>> 1]
                && left[count &- 1] == right[count &- 1]
        }
        if count < 8 {
            return left.halfWord(at: 0) == right.halfWord(at: 0)
                && left.halfWord(at: count &- 4) == right.halfWord(at: count &- 4)
        }
        var offset = 0
        while offset &+ 8 < count {
            if left.word(at: offset) != right.word(at: offset) { return false }
            offset &+= 8
        }
        return left.word(at: count &- 8) == right.word(at: count &- 8)
    }
}

extension UnsafePointer<UInt8> {
    /// Eight bytes, the first of them lowest.
    @inline(__always)
    func word(at offset: Int) -> UInt64 {
        UnsafeRawPointer(self).loadUnaligned(fromByteOffset: offset, as: UInt64.self).littleEndian
    }

    @inline(__always)
    fileprivate func halfWord(at offset: Int) -> UInt32 {
        UnsafeRawPointer(self).loadUnaligned(fromByteOffset: offset, as: UInt32.self)
    }
}
