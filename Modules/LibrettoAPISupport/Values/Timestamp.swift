/// A date and a time as the server wrote them. It keeps its offset, and may have none.
///
/// Two are equal if they are written alike. To compare instants, compare their `date`s.
public struct Timestamp: Codable, Hashable, Sendable, LosslessStringConvertible {
    /// The text, such as `2030-01-31T12:00:00Z`.
    public let description: String
    /// The instant. It is `nil` if the text has no zone, and then `date(in:)` gives one.
    public let date: Date?

    /// `date` in UTC, to the millisecond.
    public init(_ date: Date) {
        let rounded = Date(timeIntervalSince1970: (date.timeIntervalSince1970 * 1000).rounded() / 1000 + 0.0001)
        let text = rounded.formatted(Date.ISO8601FormatStyle(includingFractionalSeconds: true))
        description = text.hasSuffix(".000Z") ? text.dropLast(5) + "Z" : text
        self.date = RFC3339.date(description) ?? date
    }

    /// `nil` unless `description` is an RFC 3339 timestamp, with or without its zone.
    public init?(_ description: String) {
        self.description = description
        date = RFC3339.date(description)
        guard date != nil || RFC3339.date(description + "Z") != nil else { return nil }
    }

    /// The instant, taking a text with no zone for a time in `zone`.
    public func date(in zone: TimeZone) -> Date {
        if let date { return date }
        let clock = RFC3339.date(description + "Z") ?? .distantPast
        let guess = clock - Double(zone.secondsFromGMT(for: clock))
        return clock - Double(zone.secondsFromGMT(for: guess))
    }

    /// Decodes a string.
    public init(from decoder: any Decoder) throws {
        self = try decoder.parsedText(expecting: "a date and a time, such as 2030-01-31T12:00:00Z")
    }

    /// Encodes the text.
    public func encode(to encoder: any Encoder) throws { try encoder.write(description) }
}
