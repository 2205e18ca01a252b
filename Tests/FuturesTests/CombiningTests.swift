import Libretto
import LibrettoTesting
import TestSupport
import Testing

@MainActor
struct CombiningTests {
    let client: NetworkClient
    let transport: MockTransport

    init() { (client, transport) = blog() }
    let events = Events()

    /// Ends only once `count` such futures have begun.
    func meeting<Value: Sendable>(_ count: Int, _ value: Value) -> ResponseFuture<Value> {
        ResponseFuture { @MainActor in
            events.add("began")
            guard await eventually({ events.all.count == count }) else { throw Failure() }
            return value
        }
    }

    @Test func zipRunsTwoAtOnce() async throws {
        #expect(try await ResponseFuture.zip(meeting(2, 1), meeting(2, "b")).value == (1, "b"))
    }

    @Test func zipRunsThreeAtOnce() async throws {
        #expect(try await ResponseFuture.zip(meeting(3, 1), meeting(3, "b"), meeting(3, true)).value == (1, "b", true))
    }

    @Test func allRunsAtOnceAndKeepsTheOrder() async throws {
        #expect(try await ResponseFuture.all((0..<50).map { meeting(50, $0) }).value == Array(0..<50))
        #expect(try await ResponseFuture.all([ResponseFuture<Int>]()).value == [])
    }

    @Test(arguments: [1, 0, -1])
    func allRunsInSequenceWhenLimited(limit: Int) async throws {
        let futures = (1...3).map { id in
            client.future {
                events.add("begin \(id)")
                return GetPost(id: id)
            }.completion { events.add("end \(id)") }
        }
        #expect(try await ResponseFuture.all(futures, maxConcurrent: limit).value.map(\.id) == [1, 2, 3])
        #expect(events.all == ["begin 1", "end 1", "begin 2", "end 2", "begin 3", "end 3"])
    }

    @Test func aSequenceStopsAtItsFirstFailure() async {
        let futures = [1, 404, 3].map { client.future(GetPost(id: $0)) }
        _ = try? await ResponseFuture.all(futures, maxConcurrent: 1).recorded(in: events).value
        #expect(events.all == ["status 404", "completion"])
        #expect(transport.requests.count == 2)
    }

    @Test(arguments: [true, false])
    func theFirstFailureCancelsTheRest(zipped: Bool) async {
        let (stalled, failing) = (client.future(GetPost(id: 0)).recorded(in: events), client.future(GetPost(id: 404)))
        let both =
            zipped
            ? ResponseFuture.zip(stalled, failing).then { [$0, $1] } : ResponseFuture.all([stalled, failing])
        _ = try? await both.recorded(in: events).value
        #expect(events.all == ["CancellationError", "completion", "status 404", "completion"])
    }
}
