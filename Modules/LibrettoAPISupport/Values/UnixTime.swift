/// An instant that is sent as whole seconds since 1970.
public struct UnixTime: Codable, Hashable, Comparable, Sendable, CustomStringConvertible,
    ExpressibleByIntegerLiteral
{
    /// The seconds since 1970.
    public let seconds: Int

    /// The instant that is this long after the start of 1970.
    public init(seconds: Int) { self.seconds = seconds }
    /// The same as `init(seconds:)`.
    public init(integerLiteral seconds: Int) { self.seconds = seconds }

    /// The second that `date` is in.
    public init(_ date: Date) {
        let whole = date.timeIntervalSince1970.rounded(.down)
        seconds = Int(exactly: whole) ?? (whole < 0 ? .min : .max)
    }

    /// The instant.
    public var date: Date { Date(timeIntervalSince1970: Double(seconds)) }
    /// The number.
    public var description: String { String(seconds) }

    /// Whether `left` is the earlier instant.
    public static func < (left: Self, right: Self) -> Bool { left.seconds < right.seconds }

    /// Decodes an integer.
    public init(from decoder: any Decoder) throws { seconds = try decoder.singleValueContainer().decode(Int.self) }
    /// Encodes the number.
    public func encode(to encoder: any Encoder) throws { try encoder.write(seconds) }
}
