import LibrettoCore

/// A number of any size in its one normal form, `digits × 10^exponent`, so that `1.0`, `1` and `10e-1` are equal.
struct ExactNumber: Hashable {
    private var isNegative: Bool = false
    /// ASCII, with no zeros at either end. Zero has none at all.
    private var digits: [UInt8] = []
    private var exponent: Int64 = 0
    /// The digits of an exponent too long to do sums with. Such numbers are equal only if they are written alike.
    private var hugeExponent: [UInt8] = []

    /// Reads a number that is known to be well formed.
    init(_ text: some Collection<UInt8>) {
        let mantissa = text.prefix { $0 | 0x20 != 0x65 }
        let significant = mantissa.filter { $0 >= 0x30 }.drop { $0 == 0x30 }
        guard !significant.isEmpty else { return }
        let zeros = significant.reversed().prefix { $0 == 0x30 }.count
        isNegative = text.first == 0x2D
        digits = significant.dropLast(zeros)
        let tail = text[mantissa.endIndex...].dropFirst()
        let written = tail.drop { $0 <= 0x30 }
        if written.count > 15 { hugeExponent = Array(written) }
        let power = written.prefix(15).reduce(Int64(0)) { $0 * 10 + Int64($1 - 0x30) }
        let decimals = mantissa.drop { $0 != 0x2E }.dropFirst().count
        exponent = (tail.first == 0x2D ? -power : power) + Int64(zeros - decimals)
    }

    var isZero: Bool { digits.isEmpty }

    var isWhole: Bool { exponent >= 0 }

    func isLess(than other: ExactNumber) -> Bool {
        guard isNegative == other.isNegative else { return isNegative }
        return isNegative ? other.isSmaller(than: self) : isSmaller(than: other)
    }

    /// `nil` if the divisor is zero, or has more than 18 digits.
    func isMultiple(of divisor: ExactNumber) -> Bool? {
        guard (1...18).contains(divisor.digits.count) else { return nil }
        if isZero { return true }
        guard exponent >= divisor.exponent else { return false }
        let modulus = divisor.digits.reduce(UInt64(0)) { $0 * 10 + UInt64($1 - 0x30) }
        // No modulus has more than 64 twos or fives for further zeros to supply.
        let zeros = repeatElement(UInt8(0x30), count: Int(min(exponent - divisor.exponent, 64)))
        return (digits + zeros).reduce(UInt64(0)) { ($0 * 10 + UInt64($1 - 0x30)) % modulus } == 0
    }

    /// Leaves the signs aside.
    private func isSmaller(than other: ExactNumber) -> Bool {
        if isZero || other.isZero { return !other.isZero }
        let excess = exponent + Int64(digits.count) - other.exponent - Int64(other.digits.count)
        return excess == 0 ? digits.lexicographicallyPrecedes(other.digits) : excess < 0
    }

    private var signedDigits: String { (isNegative ? "-" : "") + String(decoding: digits, as: UTF8.self) }

    /// The value, if it is whole and fits.
    func integer<Integer: FixedWidthInteger>() -> Integer? {
        if isZero { return 0 }
        guard (0...40).contains(exponent), digits.count <= 40 else { return nil }
        return Integer(signedDigits + String(repeating: "0", count: Int(exponent)))
    }

    /// The value to the 38 digits that `Decimal` holds, if it is in range.
    var decimal: Decimal? {
        if isZero { return 0 }
        var short = self
        short.digits = Array(digits.prefix(38))
        short.exponent += Int64(digits.count - short.digits.count)
        guard (-128...127).contains(short.exponent) else { return nil }
        return Decimal(string: "\(short.signedDigits)e\(short.exponent)")
    }
}
