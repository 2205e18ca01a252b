/// Sizes as people read and type them. Units are powers of 1,024 everywhere, so a limit reads back as it was given.
public enum ByteSize {
    private static let units: [String] = ["B", "KB", "MB", "GB", "TB"]

    /// Such as `512 B` or `1.5 MB`, rounded down.
    public static func rounded(_ count: some BinaryInteger) -> String {
        let bytes = Int64(clamping: count)
        guard let power = (1..<units.count).last(where: { bytes >> (10 * $0) > 0 }) else { return "\(bytes) B" }
        let tenths = (bytes >> (10 * power - 10)) * 10 / 1024
        return "\(tenths / 10).\(tenths % 10) \(units[power])"
    }

    /// Such as `256 MB` or `1500 bytes`, in the largest unit that loses nothing.
    public static func exact(_ count: some BinaryInteger) -> String {
        let bytes = Int64(clamping: count)
        let power = (1..<units.count).last { bytes > 0 && bytes.trailingZeroBitCount >= 10 * $0 }
        return power.map { "\(bytes >> (10 * $0)) \(units[$0])" } ?? "\(bytes) bytes"
    }

    /// Reads a size of at least one byte, such as `4096`, `500KB`, `1.5m` or `2 GiB`.
    public static func parse(_ text: String) -> Int? {
        let digits = text.prefix { $0.isNumber || $0 == "." }
        let unit = text.dropFirst(digits.count).lowercased().filter { $0 != " " }
        let power = ["", "k", "m", "g", "t"].firstIndex { [$0, $0 + "b", $0 + "ib"].contains(unit) }
        guard let number = Double(digits), let power else { return nil }
        let bytes = number * Double(Int64(1) << (10 * power))
        return bytes >= 1 ? Int(clamping: Int64(min(bytes, 0x1p62))) : nil
    }
}
