import LibrettoPlumbing

/// The made-up variables of `.http` files, which take arguments: `{{$randomInt 1 10}}`, `{{$datetime iso8601 -1 d}}`.
extension FreshValue {
    private static let units: [String: Int] = ["s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800]
    private static let days: [String] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]
    private static let months: [String] = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".pieces(between: " ")

    /// `nil` if there is no such variable, or if its arguments cannot be read.
    static func make(withArguments text: String) -> String? {
        let quoted = text.pieces(between: "'")
        let words = quoted.enumerated().flatMap { index, piece in
            index.isMultiple(of: 2) ? piece.split { " (,)".contains($0) }.map(String.init) : [piece]
        }
        let arguments = Array(words.dropFirst())
        let numbers = arguments.compactMap { Int($0) }
        switch (words.first ?? "", arguments.count) {
        case ("$uuid", 0), ("$random.uuid", 0): return make("$guid")
        case ("$random.email", 0): return make("$randomEmail")
        case ("$random.integer", 0): return make("$randomInt")
        case ("$randomInt", 2), ("$random.integer", 2):
            return numbers.count == 2 && numbers[0] < numbers[1] ? String(Int.random(in: numbers[0]..<numbers[1])) : nil
        case ("$random.alphabetic", 1): return random(numbers.first, of: letters)
        case ("$random.alphanumeric", 1): return random(numbers.first, of: letters + "0123456789")
        case ("$random.hexadecimal", 1): return random(numbers.first, of: "0123456789abcdef")
        case ("$timestamp", 2): return moment(offset: arguments).map { String(Int($0.timeIntervalSince1970)) }
        case ("$datetime", 1...), ("$localDatetime", 1...):
            return moment(offset: Array(arguments.dropFirst())).flatMap {
                spelled($0, as: arguments[0], isLocal: words[0] == "$localDatetime")
            }
        default: return nil
        }
    }

    private static func random(_ count: Int?, of alphabet: String) -> String? {
        count.flatMap { (1...10_000).contains($0) ? characters($0, of: alphabet) : nil }
    }

    private static func moment(offset: [String]) -> Date? {
        if offset.isEmpty { return Date() }
        guard offset.count == 2, let count = Int32(offset[0]).map(Int.init) else { return nil }
        if offset[1] == "ms" { return Date() + Double(count) / 1000 }
        if let seconds = units[offset[1]] { return Date() + Double(count * seconds) }
        guard ["y", "M"].contains(offset[1]), abs(count) < 100_000 else { return nil }
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = .gmt
        return calendar.date(byAdding: offset[1] == "y" ? .year : .month, value: count, to: Date())
    }

    private static func spelled(_ date: Date, as format: String, isLocal: Bool) -> String? {
        var seconds = time_t(date.timeIntervalSince1970)
        var time = tm()
        guard (isLocal ? localtime_r(&seconds, &time) : gmtime_r(&seconds, &time)) != nil else { return nil }
        func padded(_ number: some BinaryInteger, to width: Int = 2) -> String {
            String(repeating: "0", count: max(0, width - String(number).count)) + String(number)
        }
        let milliseconds = padded(Int(date.timeIntervalSince1970 * 1000).magnitude % 1000, to: 3)
        let year = padded(time.tm_year + 1900, to: 4)
        let month = padded(time.tm_mon + 1)
        let day = padded(time.tm_mday)
        let clock = [time.tm_hour, time.tm_min, time.tm_sec].map { padded($0) }
        let hours = (time.tm_gmtoff < 0 ? "-" : "+") + padded(abs(time.tm_gmtoff) / 3600)
        let minutes = padded(abs(time.tm_gmtoff) / 60 % 60)
        if format == "iso8601" {
            let zone = isLocal ? "\(hours):\(minutes)" : ".\(milliseconds)Z"
            return "\(year)-\(month)-\(day)T\(clock.joined(separator: ":"))\(zone)"
        }
        if format == "rfc1123" {
            let date = "\(days[Int(time.tm_wday)]), \(day) \(months[Int(time.tm_mon)]) \(year)"
            return "\(date) \(clock.joined(separator: ":")) \(isLocal ? hours + minutes : "GMT")"
        }
        // In longer runs of a letter, the editors mean the name of a month or a day.
        guard !["MMM", "ddd", "DDD"].contains(where: format.containsBytes) else { return nil }
        let fields = [
            ("YYYY", year), ("yyyy", year), ("MM", month), ("DD", day), ("dd", day), ("HH", clock[0]), ("mm", clock[1]),
            ("ss", clock[2]), ("SSS", milliseconds), ("fff", milliseconds),
        ]
        let text = fields.reduce(format) { $0.replacingScalars($1.0, with: $1.1) }
        return text.contains { $0.isLetter && $0 != "T" } ? nil : text
    }
}
