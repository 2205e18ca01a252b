import LibrettoAPISupport
import TestSupport
import Testing

struct ValueTests {
    @Test func instantsAndDaysSurviveTheirText() throws {
        var random = SeededGenerator(seed: 4)
        for _ in 0..<500 {
            let date = Date(timeIntervalSince1970: Double(Int.random(in: 0...4_000_000_000_000, using: &random)) / 1000)
            let stamp: Timestamp = try decode(encode(Timestamp(date)).text())
            #expect(abs(try #require(stamp.date).timeIntervalSince(date)) < 0.0001)
            let day: CalendarDate = try decode(encode(CalendarDate(date, in: .gmt)).text())
            #expect((0..<86_400).contains(date.timeIntervalSince(day.start(in: .gmt))))
            #expect((0..<1).contains(date.timeIntervalSince(UnixTime(date).date)))
        }
    }

    @Test(arguments: ["2030-02-30", "2030-1-31", "2030-01-31T12:00:00Z", "-2030-01-31", ""])
    func whatIsNoDayIsRefused(text: String) {
        #expect(throws: DecodingError.self) { try decode(JSON(text).text(), as: CalendarDate.self) }
    }

    @Test func aTimeWithNoZoneHasNoInstant() throws {
        let stamp: Timestamp = try decode(#""2030-01-31T12:00:00""#)
        #expect(stamp.date == nil && stamp.date(in: .gmt) == Timestamp("2030-01-31T13:00:00+01:00")?.date)
    }

    @Test func aPatchFieldTakesLiterals() throws {
        let name = "b"
        let text: PatchField<String> = "a\(name)"
        let list: PatchField<[Int]> = [1, 2]
        let others: (PatchField<Int>, PatchField<Double>, PatchField<Bool>) = (1, 0.5, true)
        #expect(text == .value("ab") && list == .value([1, 2]) && others == (.value(1), .value(0.5), .value(true)))
    }
}
