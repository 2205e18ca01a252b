import Foundation
import LibrettoCore
import LibrettoDecoding
import Testing

struct KeyPathTests {
    let text = """
        {"data": {"users": [{"id": 1, "fullName": "A"}, {"id": "2", "fullName": "B"}], "none": null},
         "@odata.count": 9007199254740993, "a/b": {"0": "zero"}}
        """

    @Test(arguments: Parser.allCases)
    func dottedPathsAndPointersReachAnyValue(parser: Parser) throws {
        #expect(try parser.decode(User.self, text, at: "data.users.0") == User(id: 1, fullName: "A"))
        #expect(try parser.decode(String.self, text, at: "/data/users/1/fullName") == "B")
        #expect(try parser.decode(Int.self, text, at: "/@odata.count") == 9_007_199_254_740_993)
        #expect(try parser.decode(String.self, text, at: "/a~1b/0") == "zero")
    }

    @Test(arguments: Parser.allCases)
    func errorsCarryThePathFromTheRoot(parser: Parser) {
        func refusal(_ path: JSONPath) -> String? {
            Refusal { try parser.decode([User].self, text, at: path) }?.description
        }
        #expect(refusal("data.users") == "typeMismatch /data/users/1/id")
        #expect(refusal("data.people.all") == "keyNotFound /data/people")
        #expect(refusal("data.users.2") == "keyNotFound /data/users/2")
        #expect(refusal("data.users.first") == "typeMismatch /data/users")
        #expect(refusal("data.none") == "valueNotFound /data/none")
    }

    @Test(arguments: Parser.allCases)
    func anOptionalIsNilOnlyWhereNothingIsThere(parser: Parser) throws {
        for path: JSONPath in ["data.none", "data.none.deeper", "data.people", "data.users.2"] {
            #expect(try parser.decode(User?.self, text, at: path) == nil)
        }
        #expect(Refusal { try parser.decode(User?.self, text, at: "data.users.first") } != nil)
    }

    @Test(arguments: Parser.allCases)
    func damageOutsideThePathIsStillAnError(parser: Parser) {
        #expect(Refusal { try parser.decode(Int.self, #"{"a": 1, "b": ["#, at: "a") }?.description == "dataCorrupted /")
    }

    @Test func aPathIsSpelledAsInTheBodyWhateverTheKeyStrategy() throws {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let body = Data(#"{"all_users": [{"id": 1, "full_name": "A"}, {"id": 2, "full_name": 3}]}"#.utf8)
        let fast = FastJSONParser(keyDecodingStrategy: .convertFromSnakeCase)
        for parser: any BodyParser in [fast, FoundationJSONParser(decoder: decoder)] {
            #expect(try parser.decode(User.self, from: body, at: "all_users.0").fullName == "A")
            let refusal = Refusal { try parser.decode([User].self, from: body, at: "all_users") }
            #expect(refusal?.description == "typeMismatch /all_users/1/fullName")
        }
    }

    @Test func anOptionalIsNilBelowANullInALenientFormatToo() throws {
        let decoder = JSONDecoder()
        decoder.allowsJSON5 = true
        let (parser, body) = (FoundationJSONParser(decoder: decoder), Data("{data: null, count: 1}".utf8))
        #expect(try parser.decode(User?.self, from: body, at: "data.user") == nil)
        #expect(Refusal { try parser.decode(User.self, from: body, at: "data.user") } != nil)
        #expect(Refusal { try parser.decode(User?.self, from: body, at: "count.user") } != nil)
    }

    @Test func aParserOfAnotherFormatGetsKeyPathsToo() throws {
        struct PropertyListParser: BodyParser {
            func decode<Value: Decodable>(_ type: Value.Type, from body: Data) throws -> Value {
                try PropertyListDecoder().decode(type, from: body)
            }
        }
        let users = [User(id: 1, fullName: "A"), User(id: 2, fullName: "B")]
        let (parser, body) = (PropertyListParser(), try PropertyListEncoder().encode(["data": ["users": users]]))
        #expect(try parser.decode([User].self, from: body, at: "data.users") == users)
        #expect(try parser.decode(String.self, from: body, at: "data.users.1.fullName") == "B")
        #expect(try parser.decode(User?.self, from: body, at: "data.users.5") == nil)
        #expect(
            Refusal { try parser.decode(User.self, from: body, at: "data.me") }?.description == "keyNotFound /data/me")
    }
}
