/// Prints the figures as aligned text.
enum Report {
    static func row(_ name: String, _ cells: String...) {
        print(name + padding(name, to: 34) + cells.map { padding($0, to: 16) + $0 }.joined())
    }

    static func target(_ name: String, _ value: Double, atLeast bound: Double) {
        verdict(value >= bound, "\(name): \(fixed(value)), at least \(fixed(bound))")
    }

    static func target(_ name: String, _ value: Double, atMost bound: Double) {
        verdict(value <= bound, "\(name): \(fixed(value)), at most \(fixed(bound))")
    }

    /// `value` to two decimals.
    static func fixed(_ value: Double) -> String {
        let hundredths = Int((value * 100).rounded())
        return "\(hundredths / 100).\(hundredths / 10 % 10)\(hundredths % 10)"
    }

    static func time(_ seconds: Double) -> String {
        seconds < 1e-4 ? fixed(seconds * 1e6) + " µs" : fixed(seconds * 1e3) + " ms"
    }

    private static func verdict(_ isMet: Bool, _ text: String) { print((isMet ? "met     " : "MISSED  ") + text) }

    private static func padding(_ text: String, to width: Int) -> String {
        String(repeating: " ", count: max(1, width - text.count))
    }
}
