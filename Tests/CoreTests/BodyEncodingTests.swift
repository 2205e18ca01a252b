import Foundation
import LibrettoCore
import TestSupport
import Testing

struct BodyEncodingTests {
    @Test func aDictionaryKeepsItsNullsAndTypes() throws {
        let object: [String: Any?] = ["a": nil, "b": [1, "/", true, NSNull()], "c": Date(timeIntervalSince1970: 0)]
        let request = try build(Carrying(parameters: object))
        #expect(request.text == #"{"a":null,"b":[1,"/",true,null],"c":"1970-01-01T00:00:00Z"}"#)
        #expect(request.headers == ["Content-Type": "application/json"])
    }

    @Test func whatJSONSerializationReadIsSentAsItWas() throws {
        let text = #"{"big":9007199254740993,"half":0.5,"list":[0,1,true,false,null],"text":"é"}"#
        let object = try JSONSerialization.jsonObject(with: Data(text.utf8))
        #expect(try build(Carrying(parameters: object)).text == text)
    }

    @Test func anEmptyArrayIsJSON() throws {
        #expect(try build(Carrying(parameters: [Int]())).text == "[]")
    }

    @Test func jsonTextIsCheckedAndSentUnchanged() throws {
        #expect(try build(Carrying(parameters: #"{ "b": 1, "a": 2 }"#)).text == #"{ "b": 1, "a": 2 }"#)
        #expect(refusal { try build(Carrying(parameters: "{broken")) }.contains("not JSON"))
    }

    @Test func aRepeatedNameIsNotDroppedFromJSON() {
        let pairs: KeyValuePairs = ["id": 1, "id": 2]
        #expect(refusal { try build(Carrying(parameters: pairs)) }.contains("repeat a name"))
    }

    @Test(arguments: [
        ("application/x-www-form-urlencoded", "a=1"), ("application/merge-patch+json", #"{"a":1}"#),
        ("multipart/form-data", "name=\"a\"\r\n\r\n1\r\n"),
    ])
    func theBodyIsWhatItsDeclaredTypeSays(type: String, body: String) throws {
        let request = try build(Carrying(parameters: ["a": 1], headers: ["content-type": type]))
        #expect(request.text?.contains(body) == true)
        #expect(request.headers.values(for: "Content-Type").count == 1)
        #expect(request.headers.mediaType == type)
    }

    @Test func aBodyIsNeverLabelledAsAnotherFormat() throws {
        let xml = ["Content-Type": "application/xml"]
        #expect(refusal { try build(Carrying(parameters: ["a": 1], headers: xml)) }.contains("application/xml"))
        #expect(try build(Carrying(parameters: "<a/>", headers: xml)).text == "<a/>")
        var builder = RequestBuilder(server: ServerAddress(host: "api.test"))
        builder.bodyEncoding = .form
        let json = Carrying(parameters: ["a": 1], headers: ["Content-Type": "application/json"])
        #expect(try builder.request(for: json).text == #"{"a":1}"#)
    }

    @Test func bytesAndFilesAreSentAsTheyAre() async throws {
        let folder = try ScratchFolder()
        let file = try folder.write("on disk", to: "a.txt")
        #expect(try build(Carrying(parameters: Data([0, 255]))).body?.data == Data([0, 255]))
        let request = try build(Carrying(parameters: file))
        #expect(request.body?.pieces.map(\.file) == [file])
        #expect(try await request.body?.chunks.collect() == Data("on disk".utf8))
        #expect(refusal { try build(Carrying(parameters: 1, encoding: .raw("text/plain"))) }.contains("not Int"))
        withExtendedLifetime(folder) {}
    }

    @Test func anEditKeepsTheRestAndTheEncodersKeyStrategy() throws {
        struct Person: Encodable { var firstName = "Ada", nickName = "A", extraData = ["keepMe": 1] }
        struct Edited: PostRoute {
            let path = "x"
            let parameters = Person()
            let encoding: JSONEncoding

            func edit(parameters: inout RouteParameters) {
                parameters["nickName"] = nil
                parameters["count"] = parameters.names.count
            }
        }
        let encoder = JSONEncoder()
        encoder.keyEncodingStrategy = .convertToSnakeCase
        encoder.outputFormatting = .sortedKeys
        let text = try build(Edited(encoding: JSONEncoding(encoder: encoder))).text
        #expect(text == #"{"count":2,"extra_data":{"keepMe":1},"first_name":"Ada"}"#)
    }

    @Test func anEditThatCannotApplyIsRefused() {
        let builder = RequestBuilder(server: ServerAddress(host: "api.test"))
        let reason = refusal { try builder.request(for: Carrying(parameters: Data([1]))) { $0["page"] = 2 } }
        #expect(reason.contains("Data have no names"))
    }

    @Test func anEditKeepsValuesThatOnlyAnOwnEncodingKnows() {
        struct Point: Equatable { let x: Int }
        var parameters = RouteParameters(["at": Point(x: 1)])
        parameters["page"] = 2
        #expect((parameters.value as? [String: Any])?["at"] as? Point == Point(x: 1))
    }

    @Test func anyTreeComesBackFromJSON() throws {
        var random = SeededGenerator(seed: 4)
        func tree(_ depth: Int) -> Any {
            switch Int.random(in: 0..<(depth > 3 ? 3 : 5), using: &random) {
            case 0: random.awkwardText()
            case 1: Int.random(in: .min ... .max, using: &random)
            case 2: Bool.random(using: &random)
            case 3: (0..<Int.random(in: 0...3, using: &random)).map { _ in tree(depth + 1) }
            default: ["a" + random.awkwardText(): tree(depth + 1), "b": tree(depth + 1)]
            }
        }
        for _ in 0..<200 {
            let object = ["root": tree(0)]
            let body = try #require(build(Carrying(parameters: object)).body?.data)
            let written = try [object, JSONSerialization.jsonObject(with: body)].map {
                try JSONSerialization.data(withJSONObject: $0, options: .sortedKeys)
            }
            #expect(written[0] == written[1])
        }
    }
}
