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
        let count = days(year: year, month: month, day: day)
        guard month == 12 || count < days(year: year, month: month + 1, day: 1) else { return nil }
        let seconds = count * 86_400 + time[0] * 3600 + time[1] * 60 + time[2]
        return Date(timeIntervalSince1970: Double(seconds))
    }

    /// Days since 1970, counting years from March so that the leap day comes last.
    private static func days(year: Int, month: Int, day: Int) -> Int {
        let years = month <= 2 ? year - 1 : year
        let dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + day - 1
        return years * 365 + years / 4 - years / 100 + years / 400 + dayOfYear - 719_468
    }
}
