import Foundation
import LibrettoCore
import LibrettoDecoding
import TestSupport
import Testing

struct ValueTests {
    /// The value by `Decodable` under each parser and by `OperaDecodable`, with `nil` for a refusal.
    func readings<Value: Decodable & OperaDecodable & Hashable>(_ type: Value.Type, _ text: String) -> Set<Value?> {
        [
            try? Parser.fast.decode(type, text), try? Parser.foundation.decode(type, text),
            try? JSON(parsing: text).get(as: type),
        ]
    }

    @Test(arguments: [
        ("2020-01-02T03:04:05Z", 1_577_934_245.0), ("2020-01-02T03:04:05.678901Z", 1_577_934_245.678901),
        ("2020-01-02T04:34:05+01:30", 1_577_934_245), ("2020-01-01t22:04:05.5-05:00", 1_577_934_245.5),
        ("2020-01-02 03:04:05z", 1_577_934_245), ("2020-01-02T04:04:05+0100", 1_577_934_245),
        ("2000-02-29T00:00:00Z", 951_782_400), ("1969-12-31T23:59:59.25Z", -0.75),
        ("2016-12-31T23:59:60Z", 1_483_228_800), ("0001-01-01T00:00:00Z", -62_135_596_800),
        ("2020-01-02T03:04:05.1234567890123456789012Z", 1_577_934_245.123457),
    ])
    func datesDecodeByDefault(text: String, seconds: Double) throws {
        let dates = readings(Date.self, "\"\(text)\"")
        #expect(dates.count == 1)
        #expect(abs(try #require(dates.first ?? nil).timeIntervalSince1970 - seconds) < 1e-6)
    }

    @Test(arguments: [
        "", "2020-01-02", "2020-01-02T03:04:05", "2020-01-02T03:04:05.678", "2021-02-29T00:00:00Z",
        "2020-04-31T00:00:00Z", "2020-13-01T00:00:00Z", "2020-01-02T24:00:00Z", "2020-01-02T03:04:05.Z",
        "2020-01-02T03:04:05+24:00", "2020-01-02T03:04:05Z ",
    ])
    func whatIsNoInstantIsRefused(text: String) { #expect(readings(Date.self, "\"\(text)\"") == [nil]) }

    @Test func numbersAreExact() {
        #expect(readings(Int.self, "9007199254740993") == [9_007_199_254_740_993])
        #expect(readings(Int.self, "-9223372036854775808") == [.min])
        #expect(readings(UInt64.self, "18446744073709551615") == [.max])
        let long = "123456789012345678901234567890"
        #expect(readings(Int128.self, long) == [Int128(long)!])
        #expect(readings(Decimal.self, long).map { $0?.description } == [long])
        #expect(readings(Decimal.self, "0.1").map { $0?.description } == ["0.1"])
        #expect(readings([Int].self, "[1.0, 1e3, -0, 250e-1]") == [[1, 1000, 0, 25]])
    }

    @Test func aNumberThatDoesNotFitIsRefused() throws {
        for text in ["1.5", "9223372036854775808", "1e19", "1e999999999999999999999", "\"1\"", "true"] {
            #expect(readings(Int.self, text) == [nil], "\(text)")
        }
        #expect(readings(UInt8.self, "256").union(readings(UInt8.self, "-1")) == [nil])
        #expect(readings(Double.self, "1e309").union(readings(Double.self, "1e-400")) == [nil])
        #expect(readings(Float.self, "1e39") == [nil])
        #expect(readings(Decimal.self, "1e400") == [nil])
        #expect(try JSON(parsing: "1.00000000000000000001").int == nil)
        for parser in [Parser.fast, .foundation] {
            #expect(Refusal { try parser.decode([Int8].self, "[1, 300]") }?.description == "dataCorrupted /1")
        }
    }

    @Test(arguments: Parser.allCases)
    func aHugeNumberInAnUnreadFieldHarmsNothing(parser: Parser) throws {
        let text = #"{"big":1e999999,"id":1,"long":\#(String(repeating: "9", count: 500)),"fullName":"A"}"#
        #expect(try parser.decode(User.self, text) == User(id: 1, fullName: "A"))
    }

    @Test(arguments: [0, 10, 61, 62, 63, 500])
    func theFirstOfDuplicateKeysWinsInAnyLookupOrder(others: Int) throws {
        let filler = (0..<others).map { "\"k\($0)\":\($0)," }.joined()
        let text = #"{"fullName":"A","id":1,\#(filler)"\u0069d":2,"fullName":"B","id":3}"#
        for parser in Parser.allCases { #expect(try parser.decode(User.self, text) == User(id: 1, fullName: "A")) }
        let json = try JSON(parsing: text)
        #expect([json["id"], json["fullName"], json["id"]] == [1, "A", 1])
        #expect(json.keys == ["fullName", "id"] + (0..<others).map { "k\($0)" })
        #expect((0..<others).allSatisfy { json["k\($0)"].int == $0 })
        #expect(!json["k"].exists)
    }

    @Test func theFirstOfDuplicateKeysWinsInDictionariesAndAfterConversion() throws {
        #expect(readings([String: Int].self, #"{"a":1,"a":2}"#) == [["a": 1]])
        let body = Data(#"{"id":1,"full_name":"A","fullName":"B","FULL_NAME":"C"}"#.utf8)
        #expect(
            try FastJSONParser(keyDecodingStrategy: .convertFromSnakeCase).decode(User.self, from: body).fullName == "A"
        )
    }

    @Test func escapesAreResolved() {
        let text = #""\"\\\/\b\f\n\r\t\u00e9\u0000\uD83D\ude00""#
        #expect(readings(String.self, text) == ["\"\\/\u{8}\u{C}\n\r\té\0😀"])
    }

    @Test func halfASurrogatePairIsRefusedOnlyWhereItIsRead() throws {
        #expect(readings(String.self, #""a\ud83d""#) == [nil])
        #expect(readings([String: Int].self, #"{"\ud83d":1}"#) == [nil])
        #expect(try Parser.fast.decode(User.self, #"{"id":1,"fullName":"A","cut":"\ud83d"}"#).id == 1)
        #expect(try JSON(parsing: #""a\ud83d""#).string == "a\u{FFFD}")
    }

    @Test(arguments: [Parser.fast, .foundation])
    func noErrorQuotesAValue(parser: Parser) throws {
        func check<Value: Decodable>(_ type: Value.Type, _ text: String = #"["hunter2 secret"]"#) {
            let error = #expect(throws: DecodingError.self) { try parser.decode([Value].self, text) }
            #expect(!String(reflecting: error).contains("hunter2"), "\(type)")
        }
        check(Int.self)
        check(Date.self)
        check(Data.self)
        check(UUID.self)
        check(Sample.Shade.self)
        check(URL.self, #"["http://hunter2 :x/"]"#)
        check(String.self, "[hunter2]")
        check(String.self, #"["hunter2\ud83d"]"#)
    }
}
