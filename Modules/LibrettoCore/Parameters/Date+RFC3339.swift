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
        // The Gregorian calendar repeats every 400 years, so the same day is looked up 2,000 years on.
        let later = Date(timeIntervalSince1970: Double(seconds) + 5 * 146_097 * 86_400)
        func field(_ component: Calendar.Component) -> Int { Calendar.utc.component(component, from: later) }

        func digits(_ value: some BinaryInteger, _ count: Int = 2) -> Substring {
            String(Int(value) + 1_000_000).suffix(count)
        }
        let day = "\(digits(field(.year) - 2000, 4))-\(digits(field(.month)))-\(digits(field(.day)))"
        let clock = "\(digits(field(.hour))):\(digits(field(.minute))):\(digits(field(.second)))"
        let fraction = micros.isMultiple(of: 1000) ? digits(micros / 1000, 3) : digits(micros, 6)
        return "\(day)T\(clock)\(micros == 0 ? "" : "." + fraction)Z"
    }
}
