import LibrettoPlumbing

/// Reads the dates of HTTP headers: the three forms of RFC 9110, section 5.6.7, and the looser one of cookies.
package enum HTTPDate {
    private static let months: [String] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ]

    /// By the rules of RFC 6265, section 5.1.1, which take in the other three. A leap second is allowed too.
    package static func parse(_ text: String) -> Date? {
        var time: [Int]?
        var day: Int?
        var month: Int?
        var year: Int?
        for token in Array(text.lowercased().utf8).split(whereSeparator: isDelimiter) {
            if time == nil, let clock = clock(startOf: token) {
                time = clock
            } else if day == nil, let number = number(startOf: token, digits: 1...2) {
                day = number
            } else if month == nil, let index = months.firstIndex(where: { token.starts(with: $0.utf8) }) {
                month = index + 1
            } else if year == nil, let number = number(startOf: token, digits: 2...4) {
                year = number < 100 ? number + (number < 70 ? 2000 : 1900) : number
            }
        }
        guard let time, let day, let month, let year, year > 1600, time[0] < 24, time[1] < 60, time[2] <= 60,
            let midnight = Calendar.utc.date(from: DateComponents(year: year, month: month, day: day)),
            // A day such as 31 April has been moved on to the next month.
            Calendar.utc.component(.day, from: midnight) == day
        else { return nil }
        return midnight + Double(time[0] * 3600 + time[1] * 60 + time[2])
    }

    private static func isDelimiter(_ byte: UInt8) -> Bool {
        byte == 0x09 || ((0x20..<0x7F).contains(byte) && !byte.isAlphanumeric && byte != UInt8(ascii: ":"))
    }

    private static func number(startOf token: ArraySlice<UInt8>, digits: ClosedRange<Int>) -> Int? {
        let run = token.prefix(while: \.isDigit)
        return digits.contains(run.count) ? Int(String(decoding: run, as: UTF8.self)) : nil
    }

    private static func clock(startOf token: ArraySlice<UInt8>) -> [Int]? {
        let fields = token.split(separator: UInt8(ascii: ":"), maxSplits: 2, omittingEmptySubsequences: false)
        let numbers = fields.compactMap { number(startOf: $0, digits: 1...2) }
        return numbers.count == 3 && fields.dropLast().joined().allSatisfy(\.isDigit) ? numbers : nil
    }
}
