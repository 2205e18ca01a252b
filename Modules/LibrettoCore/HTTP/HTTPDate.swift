import LibrettoPlumbing

/// Reads the dates of HTTP headers: the three forms of RFC 9110, section 5.6.7, and the looser one of cookies.
package enum HTTPDate {
    private static let months: [String] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ]

    package static func parse(_ text: String) -> Date? {
        var time: [Int]?
        var day: Int?
        var month: Int?
        var year: Int?
        for token in text.lowercased().split(whereSeparator: { $0 == " " || $0 == "," || $0 == "-" }) {
            let clock = token.split(separator: ":").compactMap { UInt8($0).map(Int.init) }
            if time == nil, clock.count == 3 {
                time = clock
            } else if month == nil, let index = months.firstIndex(where: token.hasPrefix) {
                month = index + 1
            } else if day == nil, token.count <= 2, let number = Int(token) {
                day = number
            } else if year == nil, token.count <= 4, let number = Int(token) {
                year = token.count > 2 ? number : number + (number < 70 ? 2000 : 1900)
            }
        }
        guard let time, let day, let month, let year, (1...31).contains(day), year > 1600,
            time[0] < 24, time[1] < 60, time[2] <= 60
        else { return nil }
        var fields = tm()
        fields.tm_year = Int32(year - 1900)
        fields.tm_mon = Int32(month - 1)
        fields.tm_mday = Int32(day)
        let midnight = timegm(&fields)
        // `timegm` moves a day such as 31 April on to the next month.
        guard fields.tm_mday == day else { return nil }
        return Date(timeIntervalSince1970: Double(midnight) + Double(time[0] * 3600 + time[1] * 60 + time[2]))
    }
}
