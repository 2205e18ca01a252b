import Libretto
import TestSupport
import Testing

@MainActor
struct CancellationTests {
    enum Face: CaseIterable { case future, awaited, replaced, zipped, all, promise, chainedPromise, callback }

    let events = Events()

    @Test(arguments: Face.allCases)
    func cancellingClosesTheRealConnection(face: Face) async throws {
        let server = try await FaultServer.shared
        let key = "futures-\(face)"
        let client = NetworkClient(baseURL: server.url)
        let stall = BasicRequest(url: server["/stall?seconds=60&key=\(key)"])
        let cancel = start(face, stall, on: client)
        #expect(try await eventually { try await server.counts(key: key)["GET /stall"] == 1 })
        cancel()
        #expect(try await eventually { try await server.counts(key: key)["client left"] == 1 })
        #expect(await eventually { events.all == ["CancellationError", "completion"] })
    }

    func start(_ face: Face, _ route: BasicRequest, on client: NetworkClient) -> () -> Void {
        let (future, ready) = (client.future(route), ResponseFuture { Data() })
        func watch(_ promise: ResponsePromise<Data>) -> () -> Void {
            promise.then { _ in events.add("then") }.catch { events.add($0) }.finally { events.add("completion") }
                .cancel
        }
        switch face {
        case .future: return future.recorded(in: events).start().cancel
        case .awaited: return Task { try await future.recorded(in: events).value }.cancel
        case .replaced: return ready.replace { _ in future }.recorded(in: events).start().cancel
        case .zipped: return ResponseFuture.zip(ready, future).recorded(in: events).start().cancel
        case .all: return ResponseFuture.all([ready, future]).recorded(in: events).start().cancel
        case .promise: return watch(route.make(on: client))
        case .chainedPromise: return watch(ready.start().then { _ in route.make(on: client) })
        case .callback:
            return client.execute(route) { result in
                if case .failure(let error) = result { events.add(error) }
                events.add("completion")
            }.cancel
        }
    }

    @Test func noValueIsDeliveredAfterCancelReturnsAndCompletionRunsOnce() async {
        let client = blog().client
        var random = SeededGenerator(seed: 3)
        for _ in 0..<300 {
            let events = Events()
            let run = client.future(GetPost(id: 1)).then { $0.id }.recorded(in: events).start()
            for _ in 0..<Int.random(in: 0..<8, using: &random) { await Task.yield() }
            let wasDelivered = !events.all.isEmpty
            run.cancel()
            _ = try? await run.value
            #expect(events.all == [wasDelivered ? "1" : "CancellationError", "completion"])
        }
    }
}
