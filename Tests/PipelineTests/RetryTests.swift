import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTesting
import LibrettoTransport
import TestSupport
import Testing

struct RetryTests {
    let time = FakeTime()

    @Test func waitsDoubleWithJitterUpToTheCap() async throws {
        let transport = script(503)
        let retry = time.retry(RetryInterceptor(maxRetries: 70, baseDelay: .seconds(1), maxDelay: .seconds(5)))
        let error = try await failure { try await client(transport, retry).send(items) }
        #expect(error.kind == .serviceUnavailable && transport.requests.count == 71)
        #expect(error.trace.notes(.retry).count == 70 && Set(time.sleeps.all.suffix(60)).count > 1)
        for (sleep, top) in zip(time.sleeps.all, [1.0, 2, 4] + Array(repeating: 5, count: 67)) {
            #expect((.seconds(top / 2)...Duration.seconds(top)).contains(sleep))
        }
    }

    @Test(arguments: [(408, 2), (429, 2), (500, 2), (502, 2), (503, 2), (504, 2), (400, 1), (404, 1), (501, 1)])
    func onlySomeStatusesAreRetried(status: Int, attempts: Int) async throws {
        let transport = script(status, 200)
        _ = try await client(transport, time.retry()).response(for: items)
        #expect(transport.requests.count == attempts)
    }

    @Test(arguments: [
        (NetworkError.Kind.connectionLost, 2), (.refused, 2), (.offline, 2), (.tls, 1), (.tooLarge, 1), (.redirect, 1),
    ])
    func onlySomeErrorsAreRetried(kind: NetworkError.Kind, attempts: Int) async throws {
        let transport = script(kind, 200)
        _ = try? await client(transport, time.retry()).send(items)
        #expect(transport.requests.count == attempts)
    }

    @Test(arguments: [0, -1])
    func noRetriesMeansOneAttempt(count: Int) async throws {
        let transport = script(503)
        _ = try await client(transport, RetryInterceptor(maxRetries: count)).response(for: items)
        #expect(transport.requests.count == 1)
    }

    @Test(arguments: [
        (HTTPMethod.get, "", 2), (.post, "", 1), (.patch, "", 1), (.put, "", 1), (.delete, "", 1), (.post, "key", 2),
        (.post, "repeatable", 2), (.put, "methods", 2),
    ])
    func writesAreRepeatedOnlyByChoice(method: HTTPMethod, choice: String, applied: Int) async throws {
        let (server, key) = (try await FaultServer.shared, UUID().uuidString)
        var route = BasicRequest(method: method, url: server["/count?drop=1&key=\(key)"])
        var retry = time.retry()
        route.isRepeatable = choice == "repeatable"
        if choice == "key" { route.headers["Idempotency-Key"] = key }
        if choice == "methods" { retry.methods.insert(.put) }
        let succeeded = (try? await wire(retry).send(route)) != nil
        #expect(try await server.counts(key: key)["applied"] == applied)
        #expect(succeeded == (applied == 2))
    }

    @Test func aStreamedBodyIsNeverRepeated() async throws {
        let transport = script(503, 200)
        var route = BasicRequest(method: .post, path: "a", parameters: RequestBody.stream(BodyStream { nil }))
        route.isRepeatable = true
        #expect(try await client(transport, time.retry()).response(for: route).status == 503)
    }

    @Test(arguments: ["", "&form=date"])
    func aRealRetryAfterIsWaitedOut(form: String) async throws {
        let (server, key) = (try await FaultServer.shared, UUID().uuidString)
        // Backoff alone would come back within a millisecond, and be refused again.
        let retry = RetryInterceptor(maxRetries: 1, baseDelay: .milliseconds(1))
        let route = BasicRequest(url: server["/retry-after?seconds=1&key=\(key)\(form)"])
        let response = try await wire(retry).response(for: route)
        #expect(response.status == 200 && response.trace.notes(.retry).count == 1)
    }

    @Test(
        arguments: [
            (["Retry-After": "7"], 7.0), (["Retry-After": "1.5"], 1.5),
            (["Retry-After": "Sun, 09 Sep 2001 01:46:50 GMT"], 10),
            (["Retry-After": "Tue, 01 Jan 2030 00:00:20 GMT", "Date": "Tue, 01 Jan 2030 00:00:00 GMT"], 20),
        ] as [(HTTPHeaders, Double)])
    func retryAfterSetsTheWait(headers: HTTPHeaders, seconds: Double) async throws {
        try await client(script(reply(status: 429, headers), 200), time.retry()).send(items)
        #expect(time.sleeps.all == [.seconds(seconds)])
    }

    @Test(arguments: ["2m30s", "-5", "", ".", "1e9", "nan", "0x10", "soon", "0", "Mon, 01 Jan 1990 00:00:00 GMT"])
    func aMalformedOrPastRetryAfterFallsBackToBackoff(value: String) async throws {
        try await client(script(reply(status: 429, ["Retry-After": value]), 200), time.retry()).send(items)
        #expect(time.sleeps.all.map((Duration.milliseconds(125)...(.milliseconds(250))).contains) == [true])
    }

    @Test(arguments: ["61", String(repeating: "9", count: 400)], [false, true])
    func aWaitPastTheDeadlineIsNotStarted(value: String, streams: Bool) async throws {
        let client = client(script(reply(status: 429, ["Retry-After": value]), 200), time.retry())
        let error = try await failure {
            if streams { _ = try await client.stream(items) } else { try await client.send(items) }
        }
        #expect(error.kind == .tooManyRequests && time.sleeps.all.isEmpty)
    }

    @Test func cancellingEndsTheWait() async throws {
        let transport = script(reply(status: 429, ["Retry-After": "3000"]))
        var route = items
        route.timeout = .seconds(4000)
        let call = Task { [route] in try await client(transport, RetryInterceptor()).send(route) }
        #expect(await eventually { transport.requests.count == 1 })
        call.cancel()
        await #expect(throws: CancellationError.self) { try await call.value }
    }
}
