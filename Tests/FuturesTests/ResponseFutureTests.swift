import Libretto
import LibrettoTesting
import TestSupport
import Testing

@MainActor
struct ResponseFutureTests {
    let client: NetworkClient
    let transport: MockTransport

    init() { (client, transport) = blog() }
    let events = Events()

    @Test func nothingIsSentUntilStartAndEachStartIsANewCall() async throws {
        let future = client.future(GetPost(id: 1)).then { $0.title }.recorded(in: events)
        try await client.send(GetPost(id: 2))
        #expect(transport.requests.map(\.url.path) == ["/posts/2"])
        #expect(try await future.start().value == "Post 1")
        #expect(try await future.start().value == "Post 1")
        #expect(events.all == ["Post 1", "completion", "Post 1", "completion"])
        #expect(transport.requests.count == 3)
    }

    @Test func aRunGoesOnWhenItsHandleIsDropped() async {
        client.future(GetPost(id: 1)).then { $0.id }.recorded(in: events).start()
        #expect(await eventually { events.all == ["1", "completion"] })
    }

    @Test func aFailureSkipsLaterSteps() async {
        _ = try? await client.future(GetPost(id: 404)).then { _ in events.add("then") }.recorded(in: events).value
        #expect(events.all == ["status 404", "completion"])
    }

    @Test func errorAndCompletionSeeWhatLaterStepsThrow() async {
        let future = client.future(GetPost(id: 1))
            .completion { events.add("completion") }
            .error { events.add($0) }
            .then { $0.title }
            .response { _ in throw Failure() }
        await #expect(throws: Failure()) { try await future.value }
        #expect(events.all == ["Failure", "completion"])
    }

    @Test func repeatedHandlersAllRunInOrderAndLeaveTheOriginalAlone() async throws {
        let first = client.future(GetPost(id: 1)).then { $0.id }.recorded(in: events)
        _ = try await first.then { $0 + 1 }.recorded(in: events).value
        _ = try await first.value
        #expect(events.all == ["1", "2", "completion", "completion", "1", "completion"])
    }

    @Test func replaceAndJoinRunInSequence() async throws {
        _ = try await client.future(GetPost(id: 1))
            .replace { client.future(GetPost(id: $0.id + 1)).completion { events.add("inner") } }
            .join { client.future(GetPost(id: $0.id + 1)) }
            .response { second, third in events.add("\(second.id) \(third.id)") }
            .value
        #expect(events.all == ["inner", "2 3"])
        #expect(transport.requests.map(\.url.path) == ["/posts/1", "/posts/2", "/posts/3"])
    }

    @Test func anInnerFailureReachesBothErrorHandlers() async {
        let inner = client.future(GetPost(id: 404)).error { _ in events.add("inner") }
        _ = try? await client.future(GetPost(id: 1)).join { _ in inner }.recorded(in: events).value
        #expect(events.all == ["inner", "status 404", "completion"])
    }

    @Test func aLateRouteIsMadeAtEachStartAndItsErrorIsReported() async throws {
        let future = client.future {
            events.add("made")
            guard events.all.count < 3 else { throw Failure() }
            return GetPost(id: events.all.count)
        }
        #expect(events.all.isEmpty)
        #expect(try await [future.value.id, future.value.id] == [1, 2])
        await #expect(throws: Failure()) { try await future.value }
        #expect(transport.requests.count == 2)
    }

    @Test func theTypeAndKeyPathCanBeChosenAtTheCall() async throws {
        let posts = try await client.future(BasicRequest(path: "feed"), as: [Post].self, at: "data").value
        #expect(posts.map(\.id) == [1, 2])
    }

    @Test func aFutureForTheResponseTreatsA404AsAValue() async throws {
        let response = try await client.future(responseFor: GetPost(id: 404)).value
        #expect(response.error?.statusCode == 404)
        #expect(try response.decode(Post.self).title == "Post 404")
    }

    @Test func aFinishedRunReleasesWhatItsHandlersHold() async throws {
        weak var released: Events?
        let promise: ResponsePromise<Post>
        do {
            let owner = Events()
            released = owner
            promise = client.future(GetPost(id: 1)).recorded(in: owner).start()
        }
        #expect(try await promise.value.id == 1)
        #expect(await eventually { released == nil })
        withExtendedLifetime(promise) {}
    }
}
