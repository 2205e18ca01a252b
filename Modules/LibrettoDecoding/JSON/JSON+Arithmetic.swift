import LibrettoPlumbing

// Exact at any size: `Double` decides only where it cannot be wrong.
extension JSON {
    /// Whether it is a number with no fraction, however it is written.
    package var isInteger: Bool {
        if number({ $0.allSatisfy { $0.isDigit || $0 == UInt8(ascii: "-") } }) == true { return true }
        if let double, double != double.rounded() { return false }
        return number(ExactNumber.init)?.isWhole == true
    }

    /// Whether both are numbers, and this is the lesser.
    package func isNumber(below other: JSON) -> Bool {
        if let left = double, let right = other.double, left != right { return left < right }
        if let left = int, let right = other.int { return left < right }
        guard let left = number(ExactNumber.init), let right = other.number(ExactNumber.init) else { return false }
        return left.isLess(than: right)
    }

    /// `nil` unless both are numbers, and the divisor has 1 to 18 significant digits.
    package func isMultiple(of divisor: JSON) -> Bool? {
        if let value = int, let divisor = divisor.int, divisor > 0 { return value.isMultiple(of: divisor) }
        return divisor.number(ExactNumber.init).flatMap { number(ExactNumber.init)?.isMultiple(of: $0) }
    }
}
