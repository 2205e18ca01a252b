import Foundation
import Libretto
import LibrettoTesting
import Testing

@Suite struct GraphQLRouteTests {
    struct Part: Decodable, Equatable {
        let id: Int
        var load: Int?
    }

    struct GetPart: GraphQLRoute {
        struct Output: Decodable { let part: Part }
        struct Variables: Encodable { let partID: Int }

        let query = "query($partID: Int!) { part(id: $partID) { id load } }"
        let variables: Variables
    }

    struct Reset: GraphQLRoute {
        let path = "v2"
        let query = "# Careful.\nmutation { reset }"
    }

    struct Parts: GraphQLRoute {
        typealias Output = [Part]
        let query = "query($after: String) { parts(after: $after) { nodes { id } pageInfo { hasNextPage endCursor } } }"
        let variables = ["size": 2]
    }

    private func client(_ transport: MockTransport) -> NetworkClient {
        NetworkClient(
            baseURL: URL(string: "http://127.0.0.1:1/graphql"), transport: transport,
            interceptors: [RetryInterceptor(baseDelay: .zero)])
    }

    private static func reply(_ json: JSON, status: Int = 200) -> NetworkResponse {
        NetworkResponse(status: status, headers: ["Content-Type": "application/json"], body: json.data)
    }

    @Test func aQueryIsPostedWithItsVariablesAndRetried() async throws {
        let transport = MockTransport(responses: [
            Self.reply([:], status: 503), Self.reply(["data": ["part": ["id": 7]], "errors": []]),
        ])
        var client = client(transport)
        client.bodyEncoding = JSONEncoding(keys: .snakeCase)
        let route = GetPart(variables: .init(partID: 7))
        #expect(try await client.send(route).part == Part(id: 7))
        let request = try #require(transport.requests.last)
        #expect(request.method == .post && request.url.absoluteString == "http://127.0.0.1:1/graphql")
        let sent = try JSON(parsing: request.body?.data ?? Data())
        #expect(sent == ["query": JSON(route.query), "variables": ["partID": 7]])
    }

    @Test func aMutationIsSentOnce() async throws {
        let transport = MockTransport(status: 503)
        await #expect(throws: NetworkError.self) { try await client(transport).send(Reset()) }
        #expect(transport.requests.map(\.url.path) == ["/graphql/v2"])
        #expect(try JSON(parsing: transport.requests[0].body?.data ?? Data()).keys == ["query"])
    }

    @Test func errorsThrowWithTheirPathsAndKeepTheData() async throws {
        let errors: JSON = [
            ["message": "No scale.", "path": ["part", "load"], "extensions": ["code": "BROKEN"]], ["message": "Slow."],
        ]
        let transport = MockTransport { _ in
            Self.reply(["data": ["part": ["id": 7, "load": .null]], "errors": errors])
        }
        let route = GetPart(variables: .init(partID: 7))
        let error = try #require(await #expect(throws: NetworkError.self) { try await client(transport).send(route) })
        #expect(error.kind == .rejected && error.graphQLErrors.map(\.description) == ["part.load: No scale.", "Slow."])
        #expect(error.graphQLErrors[0].code == "BROKEN" && route.partialData(in: error)?.part == Part(id: 7))
        await #expect(throws: NetworkError.self) { try await client(transport).send(Reset()) }
    }

    @Test func aConnectionPagesByItselfAndStopsAtErrors() async throws {
        @Sendable func page(_ request: NetworkRequest) throws -> JSON {
            let start =
                try JSON(parsing: request.body?.data ?? Data())["variables"]["after"].string.flatMap { Int($0) } ?? 0
            let info: JSON = ["hasNextPage": JSON(start < 4), "endCursor": "\(start + 2)"]
            return ["data": ["parts": ["nodes": [["id": JSON(start)], ["id": JSON(start + 1)]], "pageInfo": info]]]
        }
        var ids: [Int] = []
        for try await part in client(MockTransport { Self.reply(try page($0)) }).items(Parts()) { ids.append(part.id) }
        #expect(ids == Array(0..<6))
        let failing = MockTransport { Self.reply(try page($0).setting("errors", to: [["message": "No."]])) }
        let error = await #expect(throws: NetworkError.self) { for try await _ in client(failing).items(Parts()) {} }
        #expect(error?.graphQLErrors.map(\.message) == ["No."])
    }
}
