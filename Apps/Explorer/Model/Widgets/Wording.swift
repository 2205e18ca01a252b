import LibrettoPlumbing

extension Int {
    /// With a comma between thousands.
    var grouped: String {
        var digits = Array(String(magnitude))
        for index in stride(from: digits.count - 3, to: 0, by: -3) { digits.insert(",", at: index) }
        return (self < 0 ? "-" : "") + String(digits)
    }

    /// The number with a noun whose plural takes an s.
    func counted(_ noun: String) -> String { "\(grouped) \(noun)\(self == 1 ? "" : "s")" }
}

extension Duration {
    var spoken: String {
        let tenths = Int(self / .microseconds(100))
        if tenths < 100 { return "\(tenths / 10).\(tenths % 10) ms" }
        return tenths < 10_000 ? "\(tenths / 10) ms" : "\(tenths / 10_000).\(tenths % 10_000 / 1000) s"
    }

    /// As the age of something, in its largest whole unit.
    var ago: String {
        let seconds = Int(components.seconds)
        if seconds >= 86_400 { return "\((seconds / 86_400).counted("day")) ago" }
        if seconds >= 3600 { return "\(seconds / 3600) h ago" }
        return seconds >= 60 ? "\(seconds / 60) min ago" : "just now"
    }
}

extension String {
    /// A name such as `connectionLost` as words.
    var asWords: String { asciiWords().joined(separator: " ") }
}
