/// One value, or one object key, in a document's index.
///
/// The children of a container lie side by side (key, value, key, value in an object), so an element is reached in
/// constant time and a key search reads memory in order.
@usableFromInline
struct Node {
    enum Tag: UInt8 {
        case null, `false`, `true`, number, string, array, object, missing
    }

    /// What the scanner noticed in a string, and for an object in any of its keys.
    enum Flag {
        static var escaped: UInt8 { 1 }
        static var nonASCII: UInt8 { 2 }
        static var loneSurrogate: UInt8 { 4 }
    }

    /// The offset of the first byte, which for a string is its quote.
    var start: UInt32
    /// The offset after the last byte.
    var end: UInt32
    /// For a container, the position of its first child in the index. For a key, its fingerprint.
    var link: UInt32
    /// The tag in the low three bits, then the flags of a string or the count of a container.
    private var packed: UInt32

    static var maxCount: Int { 1 << 28 - 1 }

    @inline(__always)
    init(_ tag: Tag, start: Int, end: Int, link: UInt32 = 0, flags: UInt8 = 0) {
        self.start = UInt32(truncatingIfNeeded: start)
        self.end = UInt32(truncatingIfNeeded: end)
        self.link = link
        packed = UInt32(tag.rawValue) | UInt32(flags) &<< 3
    }

    @inline(__always) var tag: Tag { unsafeBitCast(UInt8(truncatingIfNeeded: packed & 7), to: Tag.self) }
    @inline(__always) var flags: UInt8 { UInt8(truncatingIfNeeded: packed &>> 3) }
    @inline(__always) var count: Int { Int(truncatingIfNeeded: packed &>> 4) }

    /// Whether every key of this object is ASCII with no escapes.
    @inline(__always) var hasPlainKeys: Bool { packed & 8 == 0 }

    @inline(__always)
    mutating func setCount(_ count: Int, plainKeys: Bool) {
        packed = packed & 7 | (plainKeys ? 0 : 8) | UInt32(truncatingIfNeeded: count) &<< 4
    }
}

extension Node {
    /// The value as it was written.
    @inline(__always)
    func text(in source: UnsafePointer<UInt8>) -> Bytes { Bytes(start: source + Int(start), count: Int(end &- start)) }

    /// What lies between a string's quotes, escapes and all.
    @inline(__always)
    func content(in source: UnsafePointer<UInt8>) -> Bytes {
        Bytes(start: source + Int(start) + 1, count: Int(end &- start &- 2))
    }

    /// Lends a string's UTF-8, with escapes resolved.
    @inline(__always)
    func withUTF8<Result>(in source: UnsafePointer<UInt8>, _ body: (Bytes) -> Result) -> Result {
        if flags & Flag.escaped == 0 { return body(content(in: source)) }
        var text = string(in: source)
        return text.withUTF8(body)
    }

    @inline(__always)
    func string(in source: UnsafePointer<UInt8>) -> String {
        let content = content(in: source)
        let isASCII = flags & Flag.nonASCII == 0
        return flags & Flag.escaped == 0 ? content.string(isASCII: isASCII) : Escapes.resolve(content, isASCII: isASCII)
    }
}
