import Libretto
import LibrettoTesting
import TestSupport
import Testing

@MainActor
struct PromiseTests {
    let client: NetworkClient
    let transport: MockTransport

    init() { (client, transport) = blog() }
    let events = Events()

    @Test func makeSendsAtOnceAndOnlyOnce() async throws {
        let promise = GetPost(id: 1).make(on: client)
        #expect(await eventually { transport.requests.count == 1 })
        #expect(try await promise.then { $0.id }.value == 1)
        #expect(try await promise.then { $0.title }.value == "Post 1")
        #expect(transport.requests.count == 1)
    }

    @Test(arguments: [(1, ["Post 1", "finally"]), (404, ["status 404", "finally"])])
    func thenCatchAndFinallyNeedNoStart(id: Int, expected: [String]) async {
        GetPost(id: id).make(on: client)
            .then { events.add($0.title) }
            .catch { events.add($0) }
            .finally { events.add("finally") }
        #expect(await eventually { events.all == expected })
    }

    @Test func aPromiseReturnedFromThenIsWaitedFor() async throws {
        let second: Post = try await GetPost(id: 1).make(on: client)
            .then { GetPost(id: $0.id + 1).make(on: client) }.value
        #expect(second.id == 2)
    }

    @Test func catchSeesWhatThenThrowsAndThePromiseStaysFailed() async {
        let promise = GetPost(id: 1).make(on: client)
            .then { _ -> Int in throw Failure() }
            .catch { events.add($0) }
            .then { _ in events.add("then") }
        await #expect(throws: Failure()) { try await promise.value }
        #expect(events.all == ["Failure"])
    }

    @Test func executeDeliversAnObjectACollectionAnyJSONOrAnError() async {
        let feed = BasicRequest(path: "feed")
        client.execute(GetPost(id: 7)) { events.add("object \((try? $0.get().id) ?? 0)") }
        client.execute(feed, as: [Post].self, at: "data") { events.add("list \((try? $0.get().count) ?? 0)") }
        client.execute(feed, as: JSON.self, at: "data.1") { events.add("json \((try? $0.get()["id"].int) ?? 0)") }
        client.execute(GetPost(id: 404)) { if case .failure(let error) = $0 { events.add(error) } }
        #expect(await eventually { events.all.sorted() == ["json 2", "list 2", "object 7", "status 404"] })
    }
}
