import LibrettoCore

/// Reads timestamps such as `2020-01-02T03:04:05.678901+01:00`.
package enum RFC3339 {
    static var expectation: String { "Expected an RFC 3339 date, such as 2020-01-02T03:04:05Z." }

    package static func date(_ text: String) -> Date? {
        var text = text
        return text.withUTF8(date)
    }

    static func date(_ text: Bytes) -> Date? {
        guard text.count >= 20, text[4] == 0x2D, text[7] == 0x2D, text[10] | 0x20 == 0x74 || text[10] == 0x20,
            text[13] == 0x3A, text[16] == 0x3A,
            let century = pair(text, at: 0, upTo: 99), let years = pair(text, at: 2, upTo: 99),
            let month = pair(text, at: 5, upTo: 12), let day = pair(text, at: 8, upTo: 31),
            let hour = pair(text, at: 11, upTo: 23), let minute = pair(text, at: 14, upTo: 59),
            let second = pair(text, at: 17, upTo: 60),
            let days = daysSince2001(year: century * 100 + years, month: month, day: day)
        else { return nil }
        var position = 19
        var (numerator, denominator) = (0.0, 1.0)
        if text[position] == 0x2E {
            position += 1
            while position < text.count, text[position] &- 0x30 < 10 {
                if position < 35 {
                    (numerator, denominator) = (numerator * 10 + Double(text[position] - 0x30), denominator * 10)
                }
                position += 1
            }
            guard position > 20 else { return nil }
        }
        guard let offset = offset(text, at: position) else { return nil }
        let seconds = Double(days) * 86_400 + Double(hour * 3600 + minute * 60 + second - offset)
        return Date(timeIntervalSinceReferenceDate: seconds + numerator / denominator)
    }

    /// The zone that ends the text, in seconds. ISO 8601's `+0100` and `+01` are common enough to accept too.
    private static func offset(_ text: Bytes, at start: Int) -> Int? {
        let length = text.count - start
        if length == 1 { return text[start] | 0x20 == 0x7A ? 0 : nil }
        guard length == 3 || length == 5 || (length == 6 && text[start + 3] == 0x3A),
            text[start] == 0x2B || text[start] == 0x2D, let hours = pair(text, at: start + 1, upTo: 23),
            let minutes = length == 3 ? 0 : pair(text, at: text.count - 2, upTo: 59)
        else { return nil }
        return (hours * 3600 + minutes * 60) * (text[start] == 0x2D ? -1 : 1)
    }

    @inline(__always)
    private static func pair(_ text: Bytes, at start: Int, upTo limit: Int) -> Int? {
        let (tens, units) = (Int(text[start] &- 0x30), Int(text[start + 1] &- 0x30))
        return tens < 10 && units < 10 && tens * 10 + units <= limit ? tens * 10 + units : nil
    }

    /// Not `timegm`, which takes a lock that every decoding thread would share.
    private static func daysSince2001(year: Int, month: Int, day: Int) -> Int? {
        let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
        let length = month == 2 ? (isLeap ? 29 : 28) : 30 + (month + month / 8) % 2
        guard month >= 1, day >= 1, day <= length else { return nil }
        // Years are counted from March, so that a leap day comes last, and from -400, so that none is negative.
        let years = year + 400 - (month < 3 ? 1 : 0)
        let dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + day - 1
        return years * 365 + years / 4 - years / 100 + years / 400 + dayOfYear - 876_888
    }
}
