extension Date {
    /// The time since 1970 in whole units of `microseconds`, rounded down.
    func wholeUnits(of microseconds: Int64) throws -> Int64 {
        guard (-62_135_596_800..<253_402_300_800).contains(timeIntervalSince1970) else {
            throw InvalidRequest("A date in the request is outside the years 1 to 9999.")
        }
        let seconds = timeIntervalSince1970.rounded(.down)
        let total = Int64(seconds) * 1_000_000 + Int64(((timeIntervalSince1970 - seconds) * 1e6).rounded())
        return total / microseconds - (total % microseconds < 0 ? 1 : 0)
    }

    /// The date in UTC, to the microsecond, with no more of a fraction than it needs.
    ///
    /// Foundation's formatter turns to the Julian calendar before 1582, which RFC 3339 does not.
    func rfc3339() throws -> String {
        let days = try wholeUnits(of: 86_400_000_000)
        let time = try wholeUnits(of: 1) - days * 86_400_000_000
        // Years are counted from March, so that the leap day comes last, in cycles of 400.
        let (cycle, dayOfCycle) = (days + 719_468).quotientAndRemainder(dividingBy: 146_097)
        let leapDays: Int64 = dayOfCycle / 1460 - dayOfCycle / 36_524 + dayOfCycle / 146_096
        let years: Int64 = (dayOfCycle - leapDays) / 365
        let dayOfYear: Int64 = dayOfCycle - 365 * years - years / 4 + years / 100
        let months: Int64 = (5 * dayOfYear + 2) / 153
        let year: Int64 = cycle * 400 + years + (months < 10 ? 0 : 1)
        let day: Int64 = dayOfYear - (153 * months + 2) / 5 + 1

        func digits(_ value: Int64, _ count: Int = 2) -> Substring { String(value + 1_000_000).suffix(count) }
        let (seconds, micros) = time.quotientAndRemainder(dividingBy: 1_000_000)
        let fraction = micros == 0 ? "" : micros % 1000 == 0 ? ".\(digits(micros / 1000, 3))" : ".\(digits(micros, 6))"
        let clock = "\(digits(seconds / 3600)):\(digits(seconds / 60 % 60)):\(digits(seconds % 60))"
        return "\(digits(year, 4))-\(digits((months + 2) % 12 + 1))-\(digits(day))T\(clock)\(fraction)Z"
    }
}
