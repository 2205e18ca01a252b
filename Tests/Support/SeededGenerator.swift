/// A repeatable source of randomness (SplitMix64), so that a failing property test fails again.
public struct SeededGenerator: RandomNumberGenerator, Sendable {
    private var state: UInt64

    public init(seed: UInt64) { state = seed }

    public mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var value = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
        value = (value ^ (value >> 27)) &* 0x94D0_49BB_1331_11EB
        return value ^ (value >> 31)
    }

    /// Up to `length` scalars, drawn from those that trouble parsers and encoders.
    public mutating func awkwardText(length: Int = 12) -> String {
        let pool = Array("abZ09 /?#&=+%;:@,.[]{}<>\"'\\~-_\t\r\n\u{1B}é\u{301}日😀".unicodeScalars)
        let count = Int.random(in: 0...length, using: &self)
        return String(String.UnicodeScalarView((0..<count).compactMap { _ in pool.randomElement(using: &self) }))
    }
}
