import Dispatch
import Libretto
import Synchronization
import TestSupport
import Testing

@MainActor
struct ResolverTests {
    let events = Events()

    @Test func anActionMaySucceedFromAnyThread() async throws {
        let future = ResponseFuture<Int>(action: { future in DispatchQueue.global().async { future.succeed(with: 7) } })
        #expect(try await future.recorded(in: events).value == 7)
        #expect(events.all == ["7", "completion"])
    }

    @Test func theFirstOutcomeCounts() async throws {
        let future = ResponseFuture<Int> { future in
            future.succeed(with: 1)
            future.fail(with: Failure())
            future.succeed(with: 2)
            throw Failure()
        }
        _ = try await future.recorded(in: events).value
        #expect(events.all == ["1", "completion"])
    }

    @Test func failingAndThrowingBothReachTheErrorHandler() async {
        _ = try? await ResponseFuture<Int> { $0.fail(with: Failure()) }.recorded(in: events).value
        _ = try? await ResponseFuture<Int> { _ in throw Failure() }.recorded(in: events).value
        #expect(events.all == ["Failure", "completion", "Failure", "completion"])
    }

    @Test func aForgottenResolverFailsInsteadOfHanging() async {
        let error = await #expect(throws: NetworkError.self) { try await ResponseFuture<Int> { _ in }.value }
        #expect(error?.reason.contains("succeed or fail") == true)
    }

    @Test func cancellingEndsTheRunAndTellsTheAction() async throws {
        let stops = Atomic(0)
        var kept: ResponseFuture<Int>.Resolver?
        let run = ResponseFuture<Int> { future in
            future.onCancel { stops.add(1, ordering: .relaxed) }
            kept = future
        }.recorded(in: events).start()
        #expect(await eventually { kept != nil })
        run.cancel()
        kept?.succeed(with: 1)
        kept?.onCancel { stops.add(10, ordering: .relaxed) }
        await #expect(throws: CancellationError.self) { try await run.value }
        #expect(stops.load(ordering: .relaxed) == 11)
        #expect(events.all == ["CancellationError", "completion"])
    }
}
