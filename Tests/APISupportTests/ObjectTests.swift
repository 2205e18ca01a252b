import LibrettoAPISupport
import TestSupport
import Testing

struct ObjectTests {
    @Test func anyObjectEncodesBackToEqualJSON() throws {
        var random = SeededGenerator(seed: 3)
        let limits: [JSON] = [.missing, .null, 7, "7"]
        let notes: [JSON] = [.missing, .null, "a\n\"é"]
        for _ in 0..<200 {
            var members: [(key: String, value: JSON)] = (0..<Int.random(in: 0...100, using: &random)).map {
                ("more \($0)", [JSON($0), .null])
            }
            members.append(("last_four", "1234"))
            members.append(("dailyLimit", limits.randomElement(using: &random) ?? .missing))
            members.append(("note", notes.randomElement(using: &random) ?? .missing))
            let json = JSON(members: members.filter(\.value.exists).shuffled(using: &random))
            let card: Card = try decode(json.text())
            #expect(card.additionalProperties.count == members.count - 3)
            #expect(try encode(card) == json)
        }
    }

    @Test(arguments: [
        (#"{}"#, "last_four"), (#"{"last_four":null}"#, "last_four"), (#"{"last_four":"1","note":2}"#, "note"),
        (#"{"last_four":"1","dailyLimit":"many"}"#, "dailyLimit"), ("[]", "object"),
    ])
    func aMisfitIsNamed(text: String, name: String) {
        let error = #expect(throws: DecodingError.self) { try decode(text, as: Card.self) }
        #expect("\(error.debugDescription)".contains(name))
    }

    @Test func keyStrategiesPassItBy() throws {
        let data = Data(#"{"dailyLimit":5,"last_four":"1","more_keys":1}"#.utf8)
        let card = try FastJSONParser(keyDecodingStrategy: .convertFromSnakeCase).decode(Card.self, from: data)
        var encoder = FastJSONEncoder()
        encoder.keyEncodingStrategy = .convertToSnakeCase
        #expect(try encoder.encode(card) == data)
        let foundation = JSONDecoder()
        foundation.keyDecodingStrategy = .convertFromSnakeCase
        #expect(throws: DecodingError.self) { try foundation.decode(Card.self, from: data) }
    }

    @Test func aPropertyWinsOverAFurtherMemberWithItsKey() throws {
        var card = Card(lastFour: "1")
        card.additionalProperties = ["last_four": "2", "note": .null]
        #expect(try encode(card) == ["last_four": "1", "note": .null])
    }

    @Test func equalityAndHashingGoByTheValues() throws {
        let cards: [Card] = try decode(
            #"[{"last_four":"1"}, {"last_four":"1","note":null}, {"last_four":"1","note":""}, {"last_four":"1","a":1}]"#
        )
        #expect(cards[0] == cards[1] && cards[0].hashValue == cards[1].hashValue && Set(cards).count == 3)
        #expect("\(cards[3])" == #"Card(last_four: "1", a: 1)"#)
    }
}
