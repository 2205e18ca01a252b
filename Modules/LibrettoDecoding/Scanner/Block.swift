/// Sixteen bytes of a document, which are compared at once. They are signed, so what is not ASCII is negative.
typealias Block = SIMD16<Int8>

extension Block {
    @inline(__always)
    init(at pointer: UnsafePointer<UInt8>) { self = UnsafeRawPointer(pointer).loadUnaligned(as: Block.self) }

    @inline(__always)
    init(_ byte: UInt8) { self.init(repeating: Int8(truncatingIfNeeded: byte)) }

    @inline(__always) var quotesAndBackslashes: SIMDMask<Block> { (self .== Block(0x22)) .| (self .== Block(0x5C)) }

    /// Where UTF-8 goes wrong by RFC 3629. The three bytes before `pointer` are read too.
    @inline(__always)
    static func encodingFaults(at pointer: UnsafePointer<UInt8>) -> SIMDMask<Block> {
        let (bytes, previous) = (Block(at: pointer), Block(at: pointer - 1))
        let mustContinue =
            previous.from(0xC0) .| Block(at: pointer - 2).from(0xE0) .| Block(at: pointer - 3).from(0xF0)
        var faults = mustContinue .^ (bytes .< Block(0xC0))
        faults .|= bytes.from(0xF5) .| ((bytes & Block(0xFE)) .== Block(0xC0))
        // Overlong forms, surrogates, and values past U+10FFFF show in the second byte.
        faults .|= (previous .== Block(0xE0)) .& (bytes .< Block(0xA0))
        faults .|= (previous .== Block(0xED)) .& (bytes .> Block(0x9F))
        faults .|= (previous .== Block(0xF0)) .& (bytes .< Block(0x90))
        faults .|= (previous .== Block(0xF4)) .& (bytes .> Block(0x8F))
        return faults
    }

    /// The bytes from `lowest` to 0xFF.
    @inline(__always)
    private func from(_ lowest: UInt8) -> SIMDMask<Block> { (self ^ Block(0x80)) .> Block((lowest &- 1) ^ 0x80) }
}

extension SIMDMask<Block> {
    /// The first lane that is set.
    @inline(__always) var first: Int? {
        let halves = unsafeBitCast(self, to: SIMD2<UInt64>.self)
        if halves.x != 0 { return halves.x.littleEndian.trailingZeroBitCount &>> 3 }
        if halves.y != 0 { return 8 &+ halves.y.littleEndian.trailingZeroBitCount &>> 3 }
        return nil
    }
}
