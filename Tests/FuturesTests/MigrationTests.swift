import Foundation
import Libretto
import LibrettoTesting
import Testing

private struct Note: Codable, Equatable { let text: String }

/// Answers with the request's target and body.
private let mirror = MockTransport { request in
    let body = request.body?.data.map { " " + String(decoding: $0, as: UTF8.self) } ?? ""
    return try NetworkResponse(status: 200, encoding: Note(text: request.url.absoluteString + body))
}
private let notes = NetworkClient(baseURL: URL(string: "https://notes.test"), transport: mirror)

private protocol NotesRoute: ClientRoute where Output == Note {}

extension NotesRoute {
    var client: NetworkClient { notes }
}

/// What people wrote in Opera, Leash, PewPew and Neutron, as they would write it here.
struct MigrationTests {
    @Test func aRouteThatNamesItsClientSendsItselfToThatHost() async throws {
        struct Latest: NotesRoute, GetRoute { let path = "latest" }
        #expect(try await Latest().make().value.text == "https://notes.test/latest")
        #expect(try await Latest().send().text == "https://notes.test/latest")
    }

    @Test func anEnumRouteGetsItsTypeWhereItIsSent() async throws {
        enum Notes: GetRoute {
            case all
            var path: String { "all" }
        }
        var updates: [Note] = []
        for try await note in notes.updates(Notes.all, as: Note.self) { updates.append(note) }
        #expect(updates == [Note(text: "https://notes.test/all")])
        let (text, response) = try await notes.sendWithResponse(Notes.all, as: String.self, at: "text")
        #expect(text == "https://notes.test/all" && response.status == 200)
    }

    @Test func aFutureOfAResponseDecodesTextInAnyEncoding() async throws {
        var client = notes
        client.transport = MockTransport(status: 404, body: Data([0x63, 0x61, 0x66, 0xE9]))
        let response = try await client.future(responseFor: { BasicRequest(path: "menu") }).value
        #expect(try response.status == 404 && response.decodeString(encoding: .isoLatin1) == "café")
        #expect(throws: NetworkError.self) { try response.decodeString(encoding: .utf8) }
    }

    @MainActor @Test func aMainActorTypeSwitchesTheServer() async throws {
        @MainActor final class Settings { let server = SwitchableServer(URL(string: "https://a.test")!) }
        let settings = Settings()
        let client = NetworkClient(serverProvider: settings.server, transport: mirror)
        settings.server.baseURL = URL(string: "https://b.test")!
        #expect(try await client.send(BasicRequest(path: "x"), as: Note.self).text == "https://b.test/x")
    }

    @Test func aMappersValueIsABodyAQueryAndAFilter() async throws {
        struct Mapped: OperaEncodable {
            func mappedValue() throws -> Any {
                try JSONSerialization.jsonObject(with: Data(#"{"ids": [1, 2], "on": true, "price": 2.5}"#.utf8))
            }
        }
        let body = try await notes.send(BasicRequest(method: .post, path: "x", parameters: [Mapped()]), as: Note.self)
        #expect(body.text == #"https://notes.test/x [{"ids":[1,2],"on":true,"price":2.5}]"#)
        let query = "ids=1&ids=2&on=true&price=2.5"
        #expect(try notes.request(for: BasicRequest(path: "x", parameters: Mapped())).url.query() == query)
        let list = PaginationRequest<Note>(route: BasicRequest(path: "x"), filter: Mapped())
        #expect(try notes.request(for: list).url.query() == query)
    }

    @Test func aPagesRequestCanBeSeenAndItsFilterTakesTheKeyStyle() throws {
        enum State: Encodable { case archived }
        struct Filter: Encodable { let noteState = State.archived }
        var client = notes
        client.queryEncoding = QueryEncoding(style: QueryStyle(keys: .snakeCase))
        let list = PaginationRequest<Note>(route: BasicRequest(path: "x"), query: "a", filter: Filter())
        #expect(try client.request(for: list.with(page: 2)).url.query() == "note_state=archived&q=a&page=2")
    }

    @Test func aMappersNumbersCastAsFoundationsDo() throws {
        let text = Data(#"[2.0, 2, 2.5, 1e3, 18446744073709551615, -1]"#.utf8)
        let ours = try #require(JSON(parsing: text).foundationObject as? [Any])
        let foundations = try #require(JSONSerialization.jsonObject(with: text) as? [Any])
        for (our, their) in zip(ours, foundations) {
            #expect(our as? Double == their as? Double && our as? Int == their as? Int && our is NSNumber)
        }
        #expect(ours[0] as? Double == 2)
    }

    @Test(arguments: [true, false]) func oneCallKeepsOneIdempotencyKeyWhereverItIsAdded(isOutside: Bool) async throws {
        let transport = MockTransport(status: 503)
        let layers: [any Interceptor] = [
            IdempotencyKeyInterceptor(), RetryInterceptor(maxRetries: 2, baseDelay: .zero),
        ]
        var client = notes
        client.transport = transport
        client.interceptors = isOutside ? layers : layers.reversed()
        var pay = BasicRequest(method: .post, path: "pay")
        pay.isRepeatable = !isOutside
        for route in [pay, pay, BasicRequest(path: "balance")] { _ = try await client.response(for: route) }
        let keys = transport.requests.map { $0.headers["Idempotency-Key"] }
        try #require(keys.count == 9)
        #expect(Set(keys[..<3]).count == 1 && Set(keys[..<6].compactMap { $0 }).count == 2 && Set(keys[6...]) == [nil])
    }

    @Test func aSecondReadOfAStreamIsAnError() async throws {
        let body = try await notes.stream(BasicRequest(path: "x")).body
        #expect(try await !body.collect().isEmpty)
        let error = await #expect(throws: NetworkError.self) { try await body.collect() }
        #expect(error?.reason.contains("read to its end already") == true)
        await #expect(throws: NetworkError.self) { for try await _ in body.lines {} }
    }
}
