extension Duration {
    /// Such as `10 minutes`. Whoever waits that long has waited long enough.
    var roundedUpInWords: String {
        let seconds = self / .seconds(1)
        let units: [(name: String, seconds: Double)] = [("day", 86400), ("hour", 3600), ("minute", 60)]
        let unit = units.first { seconds >= 2 * $0.seconds } ?? ("second", 1)
        let count = Int((seconds / unit.seconds).rounded(.up))
        return "\(count) \(unit.name)\(count == 1 ? "" : "s")"
    }
}
