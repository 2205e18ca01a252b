extension Date {
    func microsecondsSince1970() throws -> Int64 {
        guard (-62_135_769_600...253_402_300_799).contains(timeIntervalSince1970) else {
            throw InvalidRequest("A date in the parameters is outside the years 1 to 9999.")
        }
        return Int64((timeIntervalSince1970 * 1e6).rounded())
    }

    /// The date in UTC, to the microsecond, with no more of a fraction than it needs.
    func rfc3339() throws -> String {
        let total = try microsecondsSince1970()
        let fraction = (total % 1_000_000 + 1_000_000) % 1_000_000
        let whole = Date(timeIntervalSince1970: Double((total - fraction) / 1_000_000)).formatted(.iso8601)
        guard fraction != 0 else { return whole }
        let digits = String(fraction + 1_000_000).dropFirst()
        return "\(whole.dropLast()).\(digits.hasSuffix("000") ? digits.prefix(3) : digits)Z"
    }
}
