import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoTesting
import TestSupport
import Testing

struct CallEventTests {
    let transport = MockTransport { request in
        let page = Int(request[query: "page"] ?? "") ?? 1
        let next = page < 3 ? #""?page=\#(page + 1)""# : "null"
        return NetworkResponse(
            status: page > 3 ? 404 : 200, body: Data(#"{"items": [\#(page)], "next": \#(next)}"#.utf8))
    }

    func names(_ target: String, _ delivery: CallEvents.Delivery) async throws -> [String] {
        let session = try session(transport: transport)
        var names: [String] = []
        for try await event in session.events(of: try session.prepare(CallSpec(.get, server + target)), as: delivery) {
            names.append(String("\(event)".prefix { $0 != "(" }))
        }
        return names
    }

    @Test func eachDeliveryHasItsEvents() async throws {
        #expect(try await names("", .whole) == ["head", "end"])
        #expect(try await names("", .chunks) == ["head", "chunk", "end"])
        #expect(try await names("?page=4", .chunks) == ["head", "end"])
        #expect(try await names("", .pages(from: nil)) == ["page", "page", "page", "listEnd", "end"])
        await #expect(throws: NetworkError.self) { try await names("?page=4", .pages(from: nil)) }
    }

    @Test func noPageIsFetchedBeforeItIsAskedFor() async throws {
        let session = try session(transport: transport)
        var events = session.events(of: try session.prepare(CallSpec(.get, server)), as: .pages(from: nil))
            .makeAsyncIterator()
        _ = try await events.next()
        #expect(await !eventually(seconds: 0.2) { transport.requests.count > 1 })
        _ = try await events.next()
        #expect(transport.requests.count == 2)
    }
}
