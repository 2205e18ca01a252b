import LibrettoCore

/// Converts the text of a validated number. Each function gives `nil` where the type cannot hold the value.
enum Numbers {
    /// A number of at most 19 digits and no exponent: `digits / 10^decimals`.
    private typealias Plain = (isNegative: Bool, digits: UInt64, decimals: Int)

    /// For 10^1 to 10^18: the power, and its reciprocal, rounded down, as `fraction × 2^-64 × scale / 2`.
    private static let powers: [(value: Double, fraction: UInt64, scale: Double)] = (1...18).map { exponent in
        let power = (0..<exponent).reduce(UInt64(1)) { power, _ in power * 10 }
        let shift = power.leadingZeroBitCount
        let fraction = (power << shift).dividingFullWidth((1 << 63, 0)).quotient
        return (Double(power), fraction, Double(sign: .plus, exponent: shift - 62, significand: 1))
    }

    @inline(__always)
    static func integer<Integer: FixedWidthInteger>(_ text: Bytes) -> Integer? {
        guard let plain = plain(text), plain.decimals == 0, let value = Int64(exactly: plain.digits) else {
            return ExactNumber(text).integer()
        }
        return Integer(exactly: plain.isNegative ? 0 &- value : value)
    }

    /// The nearest `Double`.
    static func double(_ text: Bytes) -> Double? {
        guard let plain = plain(text), let magnitude = magnitude(of: plain) else { return general(text) }
        return plain.isNegative ? -magnitude : magnitude
    }

    static func float(_ text: Bytes) -> Float? {
        // Rounding twice goes wrong only where the first rounding lands halfway between two floats.
        if let double = double(text), double.bitPattern & 0x1FFF_FFFF != 0x1000_0000, Float(double).isNormal {
            return Float(double)
        }
        return general(text)
    }

    static func decimal(_ text: Bytes) -> Decimal? {
        guard var plain = plain(text) else { return ExactNumber(text).decimal }
        if plain.digits == 0 { return 0 }
        while plain.digits % 10 == 0 { (plain.digits, plain.decimals) = (plain.digits / 10, plain.decimals - 1) }
        let sign: FloatingPointSign = plain.isNegative ? .minus : .plus
        return Decimal(sign: sign, exponent: -plain.decimals, significand: Decimal(plain.digits))
    }

    /// Zero if all eight bytes are digits. Otherwise the lowest set bit is in the first byte that is not one.
    @inline(__always)
    static func nonDigits(in word: UInt64) -> UInt64 {
        let values = word ^ 0x3030_3030_3030_3030
        return (values | (values &+ 0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080
    }

    @inline(__always)
    private static func plain(_ text: Bytes) -> Plain? {
        let isNegative = text[0] == 0x2D
        let start = isNegative ? 1 : 0
        var digits: UInt64 = 0
        let point = append(text, from: start, to: &digits)
        if point == text.count { return point &- start <= 19 ? (isNegative, digits, 0) : nil }
        guard text[point] == 0x2E, text.count &- start <= 20, append(text, from: point &+ 1, to: &digits) == text.count
        else { return nil }
        return (isNegative, digits, text.count &- point &- 1)
    }

    /// Appends the run of digits at `start` to `value`, wrapping on overflow, and returns where the run ends.
    @inline(__always)
    private static func append(_ text: Bytes, from start: Int, to value: inout UInt64) -> Int {
        var position = start
        while position &+ 8 <= text.count, let word = text.baseAddress?.word(at: position), nonDigits(in: word) == 0 {
            // Neighbours are joined in pairs: eight digits, four numbers below 100, two below 10,000, then one.
            let ones = word & 0x0F0F_0F0F_0F0F_0F0F
            let twos = (ones &* 10 &+ ones &>> 8) & 0x00FF_00FF_00FF_00FF
            let fours = (twos &* 100 &+ twos &>> 16) & 0x0000_FFFF_0000_FFFF
            value = value &* 100_000_000 &+ (fours &* 10_000 &+ fours &>> 32) & 0xFFFF_FFFF
            position &+= 8
        }
        while position < text.count, text[position] &- 0x30 < 10 {
            value = value &* 10 &+ UInt64(text[position] &- 0x30)
            position &+= 1
        }
        return position
    }

    /// The correctly rounded value, or `nil` for the few that lie too near halfway between two doubles to tell.
    @inline(__always)
    private static func magnitude(of number: Plain) -> Double? {
        guard number.decimals > 0 else { return Double(number.digits) }
        let power = powers[number.decimals &- 1]
        // Both operands are exact here, so the one division rounds correctly.
        if number.digits < 1 << 53 { return Double(number.digits) / power.value }
        let shift = number.digits.leadingZeroBitCount
        let product = (number.digits &<< shift).multipliedFullWidth(by: power.fraction).high
        // The exact quotient, scaled, is at least `low` and less than `low + 2`.
        let low = Int64(truncatingIfNeeded: product &>> 1)
        guard Double(low) == Double(low &+ 2) else { return nil }
        return Double(low) * power.scale / Double(1 &<< shift)
    }

    @inline(never)
    private static func general<Real: BinaryFloatingPoint & LosslessStringConvertible>(_ text: Bytes) -> Real? {
        guard let value = Real(String(decoding: text, as: UTF8.self)), value.isFinite else { return nil }
        return value != 0 || ExactNumber(text).isZero ? value : nil
    }
}
