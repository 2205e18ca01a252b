import Foundation
import LibrettoCore
import LibrettoDecoding
import TestSupport
import Testing

struct JSONTests {
    let json: JSON

    init() throws {
        json = try JSON(parsing: #" {"z": [1.50, {"id": 7}, []], "a": "x, \"y\": {", "n": null, "t": true} "#)
    }

    @Test func theLenientFaceGivesNilForAnyMiss() {
        #expect(json["z"][1]["id"].int == 7)
        #expect(json[path: "z.0"].double == 1.5)
        #expect((json["a"].string, json["t"].bool) == ("x, \"y\": {", true))
        for miss in [json["q"], json[0], json["z"][-1], json["z"][3], json["z"]["id"], json["q"][0]["r"]] {
            #expect(miss.kind == .missing && !miss.exists && !miss.isNull && miss.int == nil && miss.count == 0)
        }
        #expect(json["n"].isNull && json["n"].exists)
        #expect([json["a"].int, json["t"].int, json["z"][0].int] == [nil, nil, nil])
        #expect(json["z"][1]["id"].string == nil)
    }

    @Test func keysKeepTheirOrderAndNumbersTheirText() {
        #expect(json.keys == ["z", "a", "n", "t"])
        #expect(json.members.map(\.value.kind) == [.array, .string, .null, .bool])
        #expect(json["z"][0].numberText == "1.50")
        #expect(json["z"][1].data == Data(#"{"id": 7}"#.utf8))
        #expect(json["z"][1]["id"].path == "z.1.id")
    }

    @Test func itWritesItselfCompactOrIndented() {
        #expect(json.text() == #"{"z":[1.50,{"id":7},[]],"a":"x, \"y\": {","n":null,"t":true}"#)
        #expect(json["z"].text(indented: true) == "[\n  1.50,\n  {\n    \"id\": 7\n  },\n  []\n]")
    }

    @Test func equalityIsByMeaning() throws {
        let one = try JSON(parsing: #"{"a": [1.0, "\u00e9"], "b": 100}"#)
        #expect(Set([one, ["b": 1e2, "a": [1, "é"]]]).count == 1)
        for other: JSON in [
            ["a": [1, "é"]], ["a": [1, "é"], "c": 100], ["a": ["é", 1], "b": 100], ["a": [1, "é"], "b": "100"],
        ] {
            #expect(one != other)
        }
        #expect(try JSON(parsing: "9007199254740993") != JSON(parsing: "9007199254740992"))
    }

    @Test func aKeyIsToldFromOneThatDiffersInAnyOneByte() {
        for length in 1...26 {
            let keys = (0...length).map { place in String((0..<length).map { $0 == place ? "b" : "a" }) }
            let object = JSON(members: keys.enumerated().map { ($1, JSON($0)) })
            #expect(keys.map { object[$0].int } == Array(0...length))
        }
    }

    @Test func builtStringsReadBackTheSame() throws {
        var random = SeededGenerator(seed: 8)
        for _ in 0..<1000 {
            let (key, value) = (random.awkwardText(), random.awkwardText(length: 40))
            let built = JSON(members: [(key, JSON(value))])
            #expect(built[key].string == value)
            #expect(try JSONDecoder().decode([String: String].self, from: built.data) == [key: value])
        }
    }

    @Test func settingMakesAChangedCopy() throws {
        let start: JSON = ["a": [1], "b": 2]
        #expect(try start.setting("a.1", to: true).text() == #"{"a":[1,true],"b":2}"#)
        #expect(try start.setting("c.d", to: .null).text() == #"{"a":[1],"b":2,"c":{"d":null}}"#)
        #expect(try start.setting("a", to: .missing).text() == #"{"b":2}"#)
        #expect(Refusal { try start.setting("b.c", to: 1) }?.description == "typeMismatch /b")
        #expect(Refusal { try start.setting("a.5", to: 1) }?.description == "dataCorrupted /a")
    }

    @Test(arguments: Parser.allCases)
    func itIsCodableUnderAnyCoder(parser: Parser) throws {
        let text = #"[{"a_b": [0.1, 9007199254740993, 123456789012345678901234567890, 1e300, null, "s", false, {}]}]"#
        let value = try parser.decode([JSON].self, text)
        #expect(try JSON(value) == JSON(parsing: text))
        #expect(try JSON(parsing: JSONEncoder().encode(value)) == JSON(parsing: text))
    }

    @Test func itYieldsAFoundationObject() throws {
        let object = try #require(json.foundationObject as? [String: Any])
        #expect(object["n"] is NSNull)
        #expect(object["t"] as? Bool == true)
        #expect((object["z"] as? [Any])?.first as? Double == 1.5)
        #expect(try JSON(parsing: JSONSerialization.data(withJSONObject: object)) == json)
    }
}
