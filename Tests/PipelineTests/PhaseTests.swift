import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTesting
import LibrettoTransport
import TestSupport
import Testing

private struct Handler: ExecutionInterceptor, FailureInterceptor, SuccessInterceptor, CompletionInterceptor,
    SerializationInterceptor
{
    let decide: @Sendable (String) throws -> Verdict

    func intercept(request: NetworkRequest, context: RequestContext) throws -> Verdict { try decide("execution") }
    func intercept(error: NetworkError, context: RequestContext) throws -> Verdict { try decide("failure") }
    func intercept(response: NetworkResponse, context: RequestContext) throws -> Verdict { try decide("success") }

    func intercept(result: Result<NetworkResponse, NetworkError>, context: RequestContext) throws -> Verdict {
        try decide("completion")
    }

    func intercept<Value>(decoded: Result<Value, NetworkError>, from response: NetworkResponse, context: RequestContext)
        throws -> Verdict
    {
        try decide("serialization")
    }
}

private let phases = ["execution", "failure", "success", "completion", "serialization"]

struct PhaseTests {
    let log = Log<String>()

    private func handler(_ name: String = "a", in phase: String = "", times: Int = .max, _ verdict: Verdict = .proceed)
        -> Handler
    {
        Handler { current in
            log.add("\(name) \(current)")
            return current == phase && log.all.count { $0 == "\(name) \(phase)" } <= times ? verdict : .proceed
        }
    }

    /// Reaches `phase` on the first attempt, and answers `[2]` on later ones.
    func transport(for phase: String) -> MockTransport {
        script(phase == "failure" ? NetworkError.Kind.refused as any Sendable : reply("[1]"), reply("[2]"))
    }

    @Test(arguments: [
        ("success", ["execution", "success", "completion", "serialization"]),
        ("failure", ["execution", "failure", "completion"]),
    ])
    func eachPhaseRunsInTheOrderAdded(phase: String, expected: [String]) async throws {
        var layer = PhaseInterceptor([handler("a")])
        layer.append(handler("b"))
        _ = try? await client(transport(for: phase), layer).send(Items())
        #expect(log.all == expected.flatMap { ["a \($0)", "b \($0)"] })
    }

    @Test(arguments: phases, [Verdict.complete(reply("[9]")), .complete(value: [9])])
    func completingAnswersAndSkipsThePhasesLaterHandlers(phase: String, verdict: Verdict) async throws {
        let transport = transport(for: phase)
        let layer = PhaseInterceptor([handler(in: phase, verdict), handler("b")])
        #expect(try await client(transport, layer).send(Items()) == [9])
        #expect(!log.all.contains("b \(phase)") && transport.requests.count == (phase == "execution" ? 0 : 1))
    }

    @Test(arguments: phases, [false, true])
    func failingOrThrowingEndsTheCall(phase: String, throwing: Bool) async throws {
        let handler = Handler { current in
            if current == phase, throwing { throw Oops() }
            return current == phase ? .fail(Oops()) : .proceed
        }
        let error = try await failure { try await client(transport(for: phase), handler).send(Items()) }
        #expect(error.cause is Oops && error.kind == ["execution": .other, "failure": .refused][phase] ?? .rejected)
    }

    @Test(arguments: phases.dropFirst())
    func retryingStartsAgain(phase: String) async throws {
        let client = client(transport(for: phase), handler(in: phase, times: 1, .retry))
        let (value, _) = try await client.sendWithResponse(Items())
        #expect(value == [2] && log.all.count { $0 == "a execution" } == 2)
    }

    @Test(arguments: phases)
    func retriesAreBounded(phase: String) async throws {
        let transport = phase == "failure" ? script(NetworkError.Kind.refused) : script(reply("[1]"))
        let layer = PhaseInterceptor([handler(in: phase, .retry)], maxRetries: 2)
        let error = try await failure { try await client(transport, layer).send(Items()) }
        #expect(error.reason.contains("limit of 2") && error.trace.notes(.retry).count == 2)
        #expect(transport.requests.count == (phase == "execution" ? 0 : 3))
    }

    @Test func aRetryWaitsOnlyWithinTheDeadline() async throws {
        let time = FakeTime()
        var layer = PhaseInterceptor([
            handler("a", in: "success", times: 1, .retry(after: .seconds(2))),
            handler("b", in: "success", .retry(after: .seconds(61))),
        ])
        layer.time = time.keeper
        let error = try await failure { try await client(script(503), layer).send(items) }
        #expect(error.kind == .serviceUnavailable && error.reason.contains("no time left"))
        #expect(time.sleeps.all == [.seconds(2)])
    }

    @Test func aStreamedBodyIsNotRetried() async throws {
        let upload = BasicRequest(method: .post, path: "a", parameters: RequestBody.stream(BodyStream { nil }))
        let error = try await failure { try await client(script(500), handler(in: "success", .retry)).send(upload) }
        #expect(error.reason.contains("cannot be sent again"))
    }

    @Test func completeAndContinueGivesUpdatesBothValues() async throws {
        let client = client(script(reply("[2]")), handler(in: "execution", .completeAndContinue(reply("[1]"))))
        #expect(try await client.updates(Items()).all() == [[1], [2]])
        #expect(try await client.send(Items()) == [2])
    }

    @Test func aValueThatTheCallCannotTakeIsAnError() async throws {
        let client = client(script(200), handler(in: "execution", .complete(value: "text")))
        #expect(try await failure { try await client.send(Items()) }.reason.contains("String, where Array<Int>"))
        #expect(try await failure { try await client.stream(items) }.reason.contains("streamed call"))
    }

    @Test func aBodyThatAPhaseRescuedIsNotCached() async throws {
        let transport = script(reply("oops", ["Cache-Control": "max-age=600"]))
        let client = client(transport, CacheInterceptor(), handler(in: "serialization", .complete(value: [9])))
        for _ in 0..<2 { #expect(try await client.send(Items()) == [9]) }
        #expect(transport.requests.count == 2)
    }

    @Test func cancellationReachesNoLaterPhase() async throws {
        let transport = MockTransport(status: 200, delay: .seconds(50))
        let call = Task { try await client(transport, handler()).send(items) }
        #expect(await eventually { transport.requests.count == 1 })
        call.cancel()
        await #expect(throws: CancellationError.self) { try await call.value }
        #expect(log.all == ["a execution"])
    }
}
