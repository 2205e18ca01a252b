import LibrettoPlumbing

extension Calendar {
    /// For dates after 1582. It stands in for `timegm` and `gmtime_r`, whose `time_t` ends in 2038 on watchOS.
    static let utc: Calendar = {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = .gmt
        return calendar
    }()
}
