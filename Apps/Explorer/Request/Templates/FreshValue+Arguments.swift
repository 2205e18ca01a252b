import LibrettoPlumbing

/// The made-up variables of `.http` files, which take arguments: `{{$randomInt 1 10}}`, `{{$datetime iso8601 -1 d}}`.
extension FreshValue {
    private static let units: [String: Int] = ["s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800]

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

    /// Why a variable that editors fill by themselves has no value, as the end of a sentence.
    static func reasonForLack(of text: String) -> String? {
        let offset = "an offset such as -3 h, in y, M, w, d, h, m, s or ms"
        switch text.prefix(while: { $0 != " " && $0 != "(" }) {
        case "$randomInt", "$random.integer": return "needs two whole numbers, of which the first is the smaller"
        case "$random.alphabetic", "$random.alphanumeric", "$random.hexadecimal":
            return "needs a length from 1 to 10000"
        case "$timestamp": return "takes only \(offset)"
        case "$datetime", "$localDatetime":
            return
                "needs iso8601, rfc1123 or a quoted format of YYYY, MM, DD, HH, mm, ss and SSS, and may take \(offset)"
        case "$auth.token", "$auth.idToken", "$aadToken", "$aadV2Token", "$oidcAccessToken":
            return "stands for an editor's sign-in. Remove its header, and sign in with `libretto login`"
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
        let milliseconds = String(1000 + Int(date.timeIntervalSince1970 * 1000).magnitude % 1000).dropFirst()
        if format == "rfc1123" { return text(of: time, as: "%a, %d %b %Y %H:%M:%S " + (isLocal ? "%z" : "GMT")) }
        if format == "iso8601" {
            let offset = text(of: time, as: "%z")
            let zone = isLocal ? "\(offset.dropLast(2)):\(offset.suffix(2))" : ".\(milliseconds)Z"
            return text(of: time, as: "%Y-%m-%dT%H:%M:%S") + zone
        }
        // In longer runs of a letter, the editors mean the name of a month or a day.
        guard !["MMM", "ddd", "DDD"].contains(where: format.containsBytes) else { return nil }
        let fields = [
            ("YYYY", "%Y"), ("yyyy", "%Y"), ("MM", "%m"), ("DD", "%d"), ("dd", "%d"), ("HH", "%H"), ("mm", "%M"),
            ("ss", "%S"), ("SSS", String(milliseconds)), ("fff", String(milliseconds)),
        ]
        let result = fields.reduce(format) { $0.replacingScalars($1.0, with: text(of: time, as: $1.1)) }
        return result.contains { $0.isLetter && $0 != "T" } ? nil : result
    }

    /// The names of days and months are English, since the program sets only the locale of characters.
    private static func text(of time: tm, as format: String) -> String {
        var time = time
        var buffer = [UInt8](repeating: 0, count: 64)
        let length = strftime(&buffer, 64, format, &time)
        return String(decoding: buffer[..<length], as: UTF8.self)
    }
}
