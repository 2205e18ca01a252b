/// A day, with no time and no zone.
public struct CalendarDate: Codable, Hashable, Comparable, Sendable, LosslessStringConvertible {
    /// The year, from 0 to 9999.
    public let year: Int
    /// The month, from 1.
    public let month: Int
    /// The day of the month, from 1.
    public let day: Int

    /// `nil` if there is no such day in the years 0 to 9999.
    public init?(year: Int, month: Int, day: Int) {
        self.year = year
        self.month = month
        self.day = day
        guard RFC3339.date(description + "T00:00:00Z") != nil else { return nil }
    }

    /// `nil` unless `description` is written as `2030-01-31`.
    public init?(_ description: String) {
        let numbers = description.split(separator: "-").compactMap { Int($0) }
        guard numbers.count == 3 else { return nil }
        self.init(year: numbers[0], month: numbers[1], day: numbers[2])
        guard self.description == description else { return nil }
    }

    /// The day that it is in `zone` at `date`.
    public init(_ date: Date, in zone: TimeZone) {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = zone
        year = calendar.component(.year, from: date)
        month = calendar.component(.month, from: date)
        day = calendar.component(.day, from: date)
    }

    /// The instant at which the day starts in `zone`.
    public func start(in zone: TimeZone) -> Date {
        Timestamp(description + "T00:00:00")?.date(in: zone) ?? .distantFuture
    }

    /// The day as `2030-01-31`.
    public var description: String {
        func padded(_ number: Int, to width: Int) -> String {
            let digits = String(number)
            let missing: Int = width - digits.count
            return String(repeating: "0", count: max(0, missing)) + digits
        }
        return "\(padded(year, to: 4))-\(padded(month, to: 2))-\(padded(day, to: 2))"
    }

    /// Whether `left` is the earlier day.
    public static func < (left: Self, right: Self) -> Bool {
        (left.year, left.month, left.day) < (right.year, right.month, right.day)
    }

    /// Decodes a string.
    public init(from decoder: any Decoder) throws {
        self = try decoder.parsedText(expecting: "a date, such as 2030-01-31")
    }

    /// Encodes the text.
    public func encode(to encoder: any Encoder) throws { try encoder.write(description) }
}
