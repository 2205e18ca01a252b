import LibrettoClient
import LibrettoTesting
import Testing

struct StubTransportTests {
    @Test func eachTypeOfRouteGetsItsNewestStub() async throws {
        let stubs = StubTransport()
        let client = NetworkClient.mocked(stubs)
        try stubs.stub(Fetch<User>.self, encoding: User())
        stubs.stub(Fetch<String>.self) { route, request in
            try NetworkResponse(status: 200, encoding: [route.path, request.method.rawValue])
        }
        #expect(try await client.send(Fetch<User>()) == User())
        #expect(try await client.send(Fetch<String>(path: "a")) == #"["a","GET"]"#)

        stubs.stub(Fetch<User>.self, status: 404, body: #"{"message": "Gone fishing"}"#)
        #expect(try await failure { try await client.send(Fetch<User>()) }.serverMessage == "Gone fishing")
        #expect(try await failure { try await client.send(Fetch<Int>()) }.reason.contains("Fetch<Int> has no stub"))
        #expect(stubs.requests.count == 4)
    }
}
