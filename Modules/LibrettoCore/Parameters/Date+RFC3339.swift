import LibrettoPlumbing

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
        let seconds = try wholeUnits(of: 1_000_000)
        let micros = try wholeUnits(of: 1) - seconds * 1_000_000
        let sinceYearOne = seconds + 62_135_596_800
        let (days, clock) = (Int(sinceYearOne / 86_400), Int(sinceYearOne % 86_400))
        let (year, month, day) = Self.calendarDay(afterYearOne: days)

        return String(unsafeUninitializedCapacity: 27) { text in
            var count = 0
            func append(_ value: Int, digits: Int, then separator: Unicode.Scalar) {
                var rest = value
                for place in (count..<count + digits).reversed() {
                    text[place] = UInt8(ascii: "0") + UInt8(rest % 10)
                    rest /= 10
                }
                text[count + digits] = UInt8(ascii: separator)
                count += digits + 1
            }
            append(year, digits: 4, then: "-")
            append(month, digits: 2, then: "-")
            append(day, digits: 2, then: "T")
            append(clock / 3600, digits: 2, then: ":")
            append(clock / 60 % 60, digits: 2, then: ":")
            append(clock % 60, digits: 2, then: micros == 0 ? "Z" : ".")
            if !micros.isMultiple(of: 1000) {
                append(Int(micros), digits: 6, then: "Z")
            } else if micros != 0 {
                append(Int(micros) / 1000, digits: 3, then: "Z")
            }
            return count
        }
    }

    /// Years are counted from March here, so that a leap day is the last of its year, century and 400 years.
    private static func calendarDay(afterYearOne days: Int) -> (year: Int, month: Int, day: Int) {
        let (cycles, inCycle) = (days + 306).quotientAndRemainder(dividingBy: 146_097)
        let centuries = min(inCycle / 36_524, 3)
        let (quads, inQuad) = (inCycle - centuries * 36_524).quotientAndRemainder(dividingBy: 1461)
        let years = min(inQuad / 365, 3)
        let inYear = inQuad - years * 365
        // From March on, each five months have 153 days.
        let months = (5 * inYear + 2) / 153
        let year = 400 * cycles + 100 * centuries + 4 * quads + years
        let day = inYear - (153 * months + 2) / 5 + 1
        return months < 10 ? (year, months + 3, day) : (year + 1, months - 9, day)
    }
}
