extension SupportSource {
    static let times: String = #"""
        /// A date and a time as the server wrote them. It keeps its offset, and may have none.
        ///
        /// Two are equal if they are written alike. To compare instants, compare their `date`s.
        public nonisolated struct Timestamp: Codable, Hashable, Sendable, LosslessStringConvertible {
            /// The text, such as `2030-01-31T12:00:00Z`.
            public let description: String
            /// The instant. It is `nil` if the text has no zone, and then `date(in:)` gives one.
            public let date: Date?

            /// `date` in UTC, to the millisecond.
            public init(_ date: Date) {
                let rounded = Date(timeIntervalSince1970: (date.timeIntervalSince1970 * 1000).rounded() / 1000 + 0.0001)
                let text = rounded.formatted(Date.ISO8601FormatStyle(includingFractionalSeconds: true))
                description = text.hasSuffix(".000Z") ? text.dropLast(5) + "Z" : text
                self.date = Self.instant(description) ?? date
            }

            /// `nil` unless `description` is an RFC 3339 timestamp, with or without its zone.
            public init?(_ description: String) {
                self.description = description
                date = Self.instant(description)
                guard date != nil || Self.instant(description + "Z") != nil else { return nil }
            }

            /// The instant, taking a text with no zone for a time in `zone`.
            public func date(in zone: TimeZone) -> Date {
                if let date { return date }
                let clock = Self.instant(description + "Z") ?? .distantPast
                let guess = clock - Double(zone.secondsFromGMT(for: clock))
                return clock - Double(zone.secondsFromGMT(for: guess))
            }

            public init(from decoder: any Decoder) throws {
                self = try decoder.parsedText(expecting: "a date and a time, such as 2030-01-31T12:00:00Z")
            }

            public func encode(to encoder: any Encoder) throws { try encoder.write(description) }

            fileprivate static func instant(_ text: String) -> Date? {
                try? FastJSONParser().decode(Date.self, from: JSON(text))
            }
        }

        /// A day, with no time and no zone.
        public nonisolated struct CalendarDate: Codable, Hashable, Comparable, Sendable, LosslessStringConvertible {
            public let year: Int
            public let month: Int
            public let day: Int

            /// `nil` if there is no such day in the years 0 to 9999.
            public init?(year: Int, month: Int, day: Int) {
                self.year = year
                self.month = month
                self.day = day
                guard Timestamp.instant(description + "T00:00:00Z") != nil else { return nil }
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

            public static func < (left: Self, right: Self) -> Bool {
                (left.year, left.month, left.day) < (right.year, right.month, right.day)
            }

            public init(from decoder: any Decoder) throws {
                self = try decoder.parsedText(expecting: "a date, such as 2030-01-31")
            }

            public func encode(to encoder: any Encoder) throws { try encoder.write(description) }
        }

        /// An instant that is sent as whole seconds since 1970.
        public nonisolated struct UnixTime: Codable, Hashable, Comparable, Sendable, CustomStringConvertible,
            ExpressibleByIntegerLiteral
        {
            public let seconds: Int

            public init(seconds: Int) { self.seconds = seconds }
            public init(integerLiteral seconds: Int) { self.seconds = seconds }

            /// The second that `date` is in.
            public init(_ date: Date) {
                let whole = date.timeIntervalSince1970.rounded(.down)
                seconds = Int(exactly: whole) ?? (whole < 0 ? .min : .max)
            }

            public var date: Date { Date(timeIntervalSince1970: Double(seconds)) }
            public var description: String { String(seconds) }

            public static func < (left: Self, right: Self) -> Bool { left.seconds < right.seconds }

            public init(from decoder: any Decoder) throws { seconds = try decoder.singleValueContainer().decode(Int.self) }
            public func encode(to encoder: any Encoder) throws { try encoder.write(seconds) }
        }

        nonisolated extension Decoder {
            fileprivate func parsedText<Value: LosslessStringConvertible>(expecting expected: String) throws -> Value {
                let container = try singleValueContainer()
                if let value = Value(try container.decode(String.self)) { return value }
                throw DecodingError.dataCorruptedError(in: container, debugDescription: "Expected \(expected).")
            }
        }
        """#
}
