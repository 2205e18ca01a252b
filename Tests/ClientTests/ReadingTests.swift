import Foundation
import LibrettoClient
import LibrettoTesting
import Testing

/// Awkward replies, from a real server where it has them.
struct ReadingTests {
    static let parsers: [any BodyParser] = [FastJSONParser(), FoundationJSONParser()]

    @Test func anEmptyBodySuitsVoidAndOptionalsOnly() async throws {
        let client = try await NetworkClient.live()
        let route = BasicRequest(path: "bodyless")
        try await client.send(route, as: Void.self)
        #expect(try await client.send(route, as: User?.self) == nil)
        #expect(try await client.send(route).isEmpty)
        let error = try await failure { try await client.send(route, as: User.self) }
        #expect(error.kind == .decoding && error.reason.contains("body was empty"))
        #expect(try await failure { try await client.response(for: route).nonEmptyBody() }.statusCode == 204)
    }

    @Test(arguments: ["bom", "utf16", "latin1"], parsers)
    func anyTextEncodingGivesTheSameValue(name: String, parser: any BodyParser) async throws {
        var client = try await NetworkClient.live("/text")
        client.parser = parser
        #expect(try await client.send(Fetch<[String: String]>(path: name)) == ["name": "café"])
        #expect(try await client.send(Fetch<String>(path: name, keyPath: "name")) == "café")
        #expect(try await client.send(Fetch<String>(path: name)) == #"{"name":"café"}"#)
    }

    @Test func bytesThatAreNotTextAreNotGuessedAt() async throws {
        let client = NetworkClient.mocked(MockTransport(status: 200, body: Data([0x61, 0xE9])))
        #expect(try await failure { try await client.send(Fetch<String>()) }.reason.contains("utf-8"))
    }

    @Test func htmlIsAStatusErrorOrIsNamed() async throws {
        let gateway = try await failure { try await NetworkClient.live().send(Fetch<User>(path: "html-502")) }
        #expect(gateway.kind == .badGateway && gateway.serverMessage == nil)
        let portal = try await failure { try await NetworkClient.answering("<!DOCTYPE html>").send(Fetch<User>()) }
        #expect(portal.kind == .decoding && portal.reason.hasPrefix("HTML came where JSON was expected."))
    }

    @Test(arguments: parsers)
    func aDecodingErrorNamesThePathAndBothTypes(parser: any BodyParser) async throws {
        var client = NetworkClient.answering(#"{"data":[\#(User.json),{"id":"two"}],"more":[{"id":3}]}"#)
        client.parser = parser
        let wrong = try await failure { try await client.send(Fetch<[User]>(keyPath: "data")) }.debugDescription
        #expect(wrong.contains("At data[1].id") && wrong.contains("Int") && wrong.contains("string"), "\(wrong)")
        let missing = try await failure { try await client.send(Fetch<[User]>(keyPath: "more")) }
        #expect(missing.reason.hasPrefix("At more[0].name") && missing.cause is DecodingError)
    }

    @Test func aRoutesTimeoutReplacesTheClients() async throws {
        struct Hasty: GetRoute { let path = "stall", timeout = 0.25 }
        let error = try await failure { try await NetworkClient.live().send(Hasty()) }
        #expect(error.kind == .timeout && error.reason.contains("0.25 s") && error.statusCode == nil)
    }

    @Test func aFailureKeepsItsTrace() async throws {
        let error = try await failure { try await NetworkClient.live().send(Fetch<User>(path: "redirect")) }
        #expect(error.kind == .decoding && error.request?.url.path == "/seen")
        #expect(error.trace.events.map(\.kind) == [.attempt, .redirect, .attempt])
    }
}
