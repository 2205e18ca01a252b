import LibrettoCore

/// Measures the default encoder beside `JSONEncoder`, which must write the same bytes.
enum EncodingRace {
    /// Prints a row, and gives the speed-up.
    static func compare(_ name: String, _ value: some Encodable) throws -> Double {
        let (foundation, fast) = (JSONEncoder.sorted, FastJSONEncoder())
        foundation.dateEncodingStrategy = .iso8601
        let times = try Race.ofEquals(name, [{ try foundation.encode(value) }, { try fast.encode(value) }])
        Report.row(name, Report.time(times[0]), Report.fixed(times[0] / times[1]) + "x")
        return times[0] / times[1]
    }
}

extension JSONEncoder {
    /// A new encoder that lays text out as Libretto does.
    static var sorted: JSONEncoder {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        return encoder
    }
}
