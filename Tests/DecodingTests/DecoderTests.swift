import Foundation
import LibrettoCore
import LibrettoDecoding
import Testing

struct DecoderTests {
    /// Hands the decoder to the closure in `userInfo`.
    struct Probe: Decodable {
        typealias Body = @Sendable (any Decoder) throws -> [String]
        static let key = CodingUserInfoKey(rawValue: "probe")!
        let notes: [String]

        init(from decoder: any Decoder) throws {
            let body = try #require(decoder.userInfo[Self.key] as? Body)
            notes = try body(decoder)
        }
    }

    /// Expects the same notes from `FastJSONParser` and `JSONDecoder`.
    func expect(_ expected: [String], from text: String, _ body: @escaping Probe.Body) throws {
        let decoder = JSONDecoder()
        decoder.userInfo[Probe.key] = body
        for parser: any BodyParser in [
            FastJSONParser(userInfo: [Probe.key: body]), FoundationJSONParser(decoder: decoder),
        ] {
            #expect(try parser.decode(Probe.self, from: Data(text.utf8)).notes == expected, "\(type(of: parser))")
        }
    }

    @Test func nestedContainersAndSuperDecodersKnowTheirPaths() throws {
        let text = #"{"a":[{"b":[7]},8],"super":{"c":9}}"#
        try expect(["a", "a/0", "a/0/b", "a/1", "8", "super", "9", "gone", "true"], from: text) { decoder in
            let root = try decoder.container(keyedBy: AnyKey.self)
            var list = try root.nestedUnkeyedContainer(forKey: AnyKey("a"))
            let object = try list.nestedContainer(keyedBy: AnyKey.self)
            let (inner, second) = (try object.nestedUnkeyedContainer(forKey: AnyKey("b")), try list.superDecoder())
            let (parent, gone) = (try root.superDecoder(), try root.superDecoder(forKey: AnyKey("gone")))
            return [list.codingPath, object.codingPath, inner.codingPath, second.codingPath].map(spelled) + [
                "\(try Int(from: second))", spelled(parent.codingPath),
                "\(try parent.container(keyedBy: AnyKey.self).decode(Int.self, forKey: AnyKey("c")))",
                spelled(gone.codingPath), "\(try gone.singleValueContainer().decodeNil())",
            ]
        }
    }

    @Test func anElementThatFailsIsNotConsumed() throws {
        try expect(["typeMismatch /0", "a", "true", "false", "1", "valueNotFound /3"], from: #"["a",null,1]"#) {
            var list = try $0.unkeyedContainer()
            return [
                Refusal { try list.decode(Int.self) }?.description ?? "", try list.decode(String.self),
                "\(try list.decodeNil())", "\(try list.decodeNil())", "\(try list.decode(UInt8.self))",
                Refusal { try list.decode(Int.self) }?.description ?? "",
            ]
        }
    }

    @Test func aSubclassDecodesThroughItsParent() throws {
        class Animal: Decodable { let name: String }
        final class Dog: Animal {
            let tricks: Int

            required init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: AnyKey.self)
                tricks = try container.decode(Int.self, forKey: AnyKey("tricks"))
                try super.init(from: container.superDecoder())
            }
        }
        let dog = try Parser.fast.decode(Dog.self, #"{"tricks":3,"super":{"name":"Rex"}}"#)
        #expect((dog.name, dog.tricks) == ("Rex", 3))
    }

    @Test func aDecoderMayBeKeptAfterDecodingEnds() throws {
        struct Deferred: Decodable {
            let decoder: any Decoder
            init(from decoder: any Decoder) { self.decoder = decoder }
        }
        let kept = try Parser.fast.decode([Deferred].self, #"[0, {"id": 1, "fullName": "A name of some length"}]"#)
        #expect(try User(from: kept[1].decoder) == User(id: 1, fullName: "A name of some length"))
    }

    @Test func aCustomKeyStrategySeesThePathAndSparesDictionaries() throws {
        struct Team: Decodable { let members: [User], scores: [String: Int] }
        let parser = FastJSONParser(
            keyDecodingStrategy: .custom { path in
                AnyKey(spelled(path) == "members/0/NAME" ? "fullName" : path[path.count - 1].stringValue.lowercased())
            })
        let team = try parser.decode(Team.self, from: Data(#"{"MEMBERS":[{"ID":1,"NAME":"A"}],"SCORES":{"K":2}}"#.utf8))
        #expect(team.members == [User(id: 1, fullName: "A")])
        #expect(team.scores == ["K": 2])
    }

    @Test func dateStrategiesApply() throws {
        let custom = JSONDecoder.DateDecodingStrategy.custom { Date(timeIntervalSince1970: try [Double](from: $0)[0]) }
        let cases: [(JSONDecoder.DateDecodingStrategy, String)] = [
            (.secondsSince1970, "978307201.5"), (.millisecondsSince1970, "978307201500"), (.deferredToDate, "1.5"),
            (custom, "[978307201.5]"),
        ]
        for (strategy, text) in cases {
            let decoder = JSONDecoder()
            decoder.dateDecodingStrategy = strategy
            for parser: any BodyParser in [
                FastJSONParser(dateDecodingStrategy: strategy), FoundationJSONParser(decoder: decoder),
            ] {
                let dates = try parser.decode([Date?].self, from: Data("[\(text)]".utf8))
                #expect(dates == [Date(timeIntervalSinceReferenceDate: 1.5)])
            }
        }
    }

    @Test func aDateFormatterApplies() throws {
        let formatter = DateFormatter()
        (formatter.dateFormat, formatter.timeZone) = ("yyyy/MM/dd", .gmt)
        let parser = FastJSONParser(dateDecodingStrategy: .formatted(formatter))
        #expect(try parser.decode(Date.self, from: Data(#""1970/01/02""#.utf8)).timeIntervalSince1970 == 86_400)
    }

    @Test func dataAndFloatStrategiesApply() throws {
        #expect(try Parser.fast.decode(Data.self, #""AQI=""#) == Data([1, 2]))
        var parser = FastJSONParser(dataDecodingStrategy: .deferredToData)
        #expect(try parser.decode(Data.self, from: Data("[1,2]".utf8)) == Data([1, 2]))
        parser.dataDecodingStrategy = .custom { Data(count: try Int(from: $0)) }
        #expect(try parser.decode(Data.self, from: Data("2".utf8)) == Data([0, 0]))
        let body = Data(#"["up","down","none"]"#.utf8)
        #expect(Refusal { try parser.decode([Double].self, from: body) }?.description == "typeMismatch /0")
        parser.nonConformingFloatDecodingStrategy = .convertFromString(
            positiveInfinity: "up", negativeInfinity: "down", nan: "none")
        #expect(try parser.decode([Double].self, from: body).map(\.description) == ["inf", "-inf", "nan"])
        #expect(try parser.decode([Float].self, from: body).map(\.description) == ["inf", "-inf", "nan"])
    }

    @Test func errorsNameTheExpectedAndFoundTypes() {
        #expect(
            Refusal { try Parser.fast.decode([User].self, #"[{"id":"1"}]"#) }?.reason
                == "Expected Int but found a string.")
        #expect(
            Refusal { try Parser.fast.decode([User].self, "{}") }?.reason == "Expected an array but found an object.")
    }
}
