import Foundation
import Libretto
import LibrettoTesting
import Testing

struct MockTests {
    struct Note: Codable { let noteText: String }

    func client(_ script: @escaping @Sendable (MockWebSocket) async throws -> Void) -> NetworkClient {
        NetworkClient(baseURL: URL(string: "wss://127.0.0.1:1"), transport: MockTransport { _ in .webSocket(script) })
    }

    @Test @MainActor func aScriptPlaysTheServer() async throws {
        let client = client { server in
            while let message = try await server.receive() { try await server.send(message.text + "!") }
        }
        var texts: [String] = []
        try await client.withWebSocket(BasicRequest(path: "live")) { socket in
            try await socket.send("a")
            try await socket.send(Note(noteText: "b"))
            for _ in 0..<2 { for try await message in socket.messages.prefix(1) { texts.append(message.text) } }
        }
        #expect(texts == ["a!", #"{"noteText":"b"}!"#])
    }

    @Test func aMessageThatDoesNotDecodeIsNamedAndTheNextCanBeRead() async throws {
        let client = client { server in for text in ["1", "x", "3"] { try await server.send(text) } }
        try await client.withWebSocket(BasicRequest(path: "live")) { socket in
            let error = await #expect(throws: NetworkError.self) { for try await _ in socket.messages(as: Int.self) {} }
            #expect(error?.kind == .decoding && error?.reason.contains("Message 2") == true)
            let rest = try await socket.messages(as: Int.self).reduce(0, +)
            #expect(rest == 3)
        }
    }

    @Test func whoeverOnlySendsLearnsOfAFailureInTheirOwnType() async {
        struct Own: Error {}
        var client = client { server in
            _ = try await server.receive()
            server.close(code: 1008)
        }
        client.mapError = { $0.kind == .rejected ? Own() : nil }
        await #expect(throws: Own.self) {
            try await client.withWebSocket(BasicRequest(path: "live")) { try await $0.send("a") }
        }
    }

    @Test func aHandshakeIsAGet() async {
        let route = BasicRequest(method: .post, path: "live")
        let error = await #expect(throws: NetworkError.self) { try await client { _ in }.withWebSocket(route) { _ in } }
        #expect(error?.kind == .encoding)
    }
}
