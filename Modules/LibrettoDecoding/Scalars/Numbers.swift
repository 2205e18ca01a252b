/// Converts the text of a validated number. Each function gives `nil` where the type cannot hold the value.
enum Numbers {
    @inline(__always)
    static func integer<Integer: FixedWidthInteger>(_ text: Bytes) -> Integer? {
        let isNegative = text[0] == 0x2D
        var position = isNegative ? 1 : 0
        var value: Int64 = 0
        // Eighteen digits cannot overflow, and the nineteenth shows as a change of sign.
        guard text.count &- position <= 19 else { return ExactNumber(text).integer() }
        while position < text.count {
            let digit = text[position] &- 0x30
            guard digit < 10 else { return ExactNumber(text).integer() }
            value = value &* 10 &+ Int64(digit)
            position &+= 1
        }
        guard value >= 0 else { return ExactNumber(text).integer() }
        return Integer(exactly: isNegative ? 0 &- value : value)
    }

    /// The nearest `Double`.
    static func double(_ text: Bytes) -> Double? {
        let isNegative = text[0] == 0x2D
        var position = isNegative ? 1 : 0
        var mantissa: UInt64 = 0
        var point = text.count &- 1
        guard text.count &- position <= 20 else { return general(text) }
        while position < text.count {
            let digit = text[position] &- 0x30
            if digit < 10 {
                mantissa = mantissa &* 10 &+ UInt64(digit)
            } else {
                guard text[position] == 0x2E else { return general(text) }
                point = position
            }
            position &+= 1
        }
        let decimals = text.count &- 1 &- point
        guard decimals > 0 || text.count < 20 else { return general(text) }
        let magnitude = quotient(mantissa, overTenToThe: decimals)
        return isNegative ? -magnitude : magnitude
    }

    static func float(_ text: Bytes) -> Float? {
        // Rounding twice goes wrong only where the first rounding lands halfway between two floats.
        if let double = double(text), double.bitPattern & 0x1FFF_FFFF != 0x1000_0000, Float(double).isNormal {
            return Float(double)
        }
        return general(text)
    }

    /// `mantissa / 10^power`, correctly rounded, for a power of at most 18.
    @inline(__always)
    private static func quotient(_ mantissa: UInt64, overTenToThe power: Int) -> Double {
        var divisor: UInt64 = power & 1 == 0 ? 1 : 10
        if power & 2 != 0 { divisor &*= 100 }
        if power & 4 != 0 { divisor &*= 10_000 }
        if power & 8 != 0 { divisor &*= 100_000_000 }
        if power & 16 != 0 { divisor &*= 10_000_000_000_000_000 }
        // Both operands are exact here, so the one division rounds correctly.
        if mantissa < 1 << 53 { return Double(mantissa) / Double(divisor) }
        // Otherwise divide to 63 bits or more, and let the lowest bit record a remainder for the rounding.
        let (up, down) = (mantissa.leadingZeroBitCount, divisor.leadingZeroBitCount)
        let scaled = mantissa &<< up
        let (bits, remainder) = (divisor &<< down).dividingFullWidth((scaled &>> 1, scaled &<< 63))
        let scale = Double(bitPattern: UInt64(1023 - 63 - up + down) << 52)
        return Double(bits | (remainder == 0 ? 0 : 1)) * scale
    }

    @inline(never)
    private static func general<Real: BinaryFloatingPoint & LosslessStringConvertible>(_ text: Bytes) -> Real? {
        guard let value = Real(String(decoding: text, as: UTF8.self)), value.isFinite else { return nil }
        return value != 0 || ExactNumber(text).isZero ? value : nil
    }
}
