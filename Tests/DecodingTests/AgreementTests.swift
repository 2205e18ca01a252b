import Foundation
import LibrettoCore
import LibrettoDecoding
import TestSupport
import Testing

struct AgreementTests {
    func parsers(snakeCase: Bool) -> (fast: FastJSONParser, foundation: FoundationJSONParser) {
        let decoder = JSONDecoder()
        if snakeCase { decoder.keyDecodingStrategy = .convertFromSnakeCase }
        return (FastJSONParser(keyDecodingStrategy: decoder.keyDecodingStrategy), .init(decoder: decoder))
    }

    @Test(arguments: [false, true])
    func bothParsersGiveBackRandomModels(snakeCase: Bool) throws {
        var random = SeededGenerator(seed: 1)
        let (fast, foundation) = parsers(snakeCase: snakeCase)
        for round in 0..<150 {
            let sample = Sample(using: &random)
            let body = try sample.encoded(snakeCase: snakeCase, indented: round % 2 == 0)
            #expect(try fast.decode(Sample.self, from: body) == sample)
            #expect(try foundation.decode(Sample.self, from: body) == sample)
        }
    }

    @Test(arguments: [false, true])
    func bothParsersRefuseADamagedModelAlike(snakeCase: Bool) throws {
        var random = SeededGenerator(seed: 2)
        let (fast, foundation) = parsers(snakeCase: snakeCase)
        let replacements: [JSON] = [.missing, .null, true, "text", [], [true], [:]]
        var cases = Set<Substring>()
        for _ in 0..<500 {
            let json = try JSON(parsing: Sample(using: &random, depth: 1).encoded(snakeCase: snakeCase))
            var place = json
            repeat {
                let children = Array(place.elements) + place.members.map(\.value)
                place = children[random.number(0...children.count - 1)]
            } while place.count > 0 && random.number(0...3) > 0
            let body = try json.setting(place.path, to: replacements[random.number(0...6)]).data
            let ours = Refusal { try fast.decode(Sample.self, from: body) }?.description
            let theirs = Refusal { try foundation.decode(Sample.self, from: body) }?.description
            #expect(ours == theirs, "at \(place.path)")
            cases.insert((ours ?? "accepted").prefix { $0 != " " })
        }
        #expect(cases == ["accepted", "typeMismatch", "valueNotFound", "keyNotFound", "dataCorrupted"])
    }

    @Test(arguments: ["null", "true", "1", "1.5", "\"a\"", "[]", "{}"])
    func everyTypeMeetsEveryKindOfValueAsInFoundation(text: String) {
        struct Box<Value: Decodable>: Decodable { let value: Value }
        func check<Value: Decodable>(_ type: Value.Type) {
            func outcomes(_ parser: Parser) -> [String?] {
                [
                    Refusal { try parser.decode(type, text) }, Refusal { try parser.decode([Value].self, "[\(text)]") },
                    Refusal { try parser.decode(Box<Value>.self, "{\"value\":\(text)}") },
                ].map { $0?.description }
            }
            #expect(outcomes(.fast) == outcomes(.foundation), "\(type)")
        }
        let types: [any Decodable.Type] = [
            Bool.self, Bool?.self, Int.self, UInt8.self, Double.self, Float.self, Decimal.self, String.self, URL.self,
            Data.self, UUID.self, [Int].self, Set<Int>.self, [String: Int].self, [Int: Int].self, User.self,
        ]
        for type in types { check(type) }
    }

    @Test func snakeCaseKeysConvertAsInFoundation() throws {
        struct Names: Decodable {
            let all: [String]
            let isFound: Bool

            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: AnyKey.self)
                all = container.allKeys.map(\.stringValue)
                isFound = container.allKeys.allSatisfy(container.contains) && !container.contains(AnyKey("a_b"))
            }
        }
        var random = SeededGenerator(seed: 3)
        let (fast, foundation) = parsers(snakeCase: true)
        for round in 0..<3000 {
            let key = random.text(from: round % 4 == 0 ? "__abZéÉ·’" : "___abYZ1-.':^ ", length: 0...12)
            let body = JSON(members: [(key, 1)]).data
            let names = try fast.decode(Names.self, from: body)
            #expect(try names.all == foundation.decode(Names.self, from: body).all, "\(key)")
            #expect(names.isFound, "\(key)")
        }
    }

    @Test func numbersRoundAsTheStandardLibraryDoes() throws {
        var random = SeededGenerator(seed: 4)
        for round in 0..<20_000 {
            var text = String((random.integer() as Int64) >> random.number(0...50))
            if round % 4 > 0 { text += "." + random.text(from: round % 3 == 0 ? "059" : "0123456789", length: 1...20) }
            if round % 7 == 0 { text += "e\(random.number(-15...15))" }
            let json = try JSON(parsing: text)
            #expect(json.double == Double(text), "\(text)")
            #expect(try json.get() == Float(text)!, "\(text)")
            if text.count < 38 { #expect(json.decimal == Decimal(string: text), "\(text)") }
            if let whole = Int(text) { #expect(json.int == whole) }
        }
    }
}
