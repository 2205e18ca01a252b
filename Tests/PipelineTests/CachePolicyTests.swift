import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTesting
import LibrettoTransport
import TestSupport
import Testing

struct CachePolicyTests {
    let time = FakeTime()

    @Test func cachedThenRenewedGivesTheOldValueOnceAndThenTheNew() async throws {
        let transport = script(reply("[1]", fresh), 503, reply("[2]", fresh))
        let client = client(transport, time.retry(), time.cache(.cachedThenRenewed))
        #expect(try await client.updates(Items()).all() == [[1]])
        #expect(try await client.updates(Items()).all() == [[1], [2]])
        #expect(try await client.outcome() == "hit [2]")
    }

    @Test func aFailedRenewalComesAfterTheOldValue() async throws {
        let client = client(script(reply("[1]"), NetworkError.Kind.offline), time.cache(.cachedThenRenewed))
        try await client.send(Items())
        var values: [[Int]] = []
        let error = try await failure { for try await value in client.updates(Items()) { values.append(value) } }
        #expect(values == [[1]] && error.kind == .offline)
    }

    @Test(
        arguments: [
            (NetworkError.Kind.offline, "fallback a"), (NetworkError.Kind.timeout, "fallback a"),
            (503, "fallback a"), (429, "fallback a"), (reply("b"), "miss b"), (404, "miss 404"), (401, "miss 401"),
            (NetworkError.Kind.tls, nil),
        ] as [(any Sendable, String?)])
    func onlyOnErrorAlwaysAsksFirst(answer: any Sendable, expected: String?) async throws {
        let client = client(script(reply("a", fresh), answer), time.cache(.onlyOnError))
        try await client.send(items)
        #expect((try? await client.outcome()) == expected)
    }

    @Test(arguments: [
        (CachePolicy.onlyOnError, "", true), (.onlyOnError, "max-age=1, must-revalidate", false),
        (.onlyOnError, "no-cache", false), (.onlyOnError, "no-store", false), (.standard, "max-age=1", false),
        (.standard, "max-age=1, stale-if-error=100", true), (.standard, "max-age=1, stale-if-error=10", false),
    ])
    func theServerHasASayInFallingBack(policy: CachePolicy, control: String, fallsBack: Bool) async throws {
        let client = client(script(reply("a", ["Cache-Control": control]), 503), time.cache(policy))
        try await client.send(items)
        time.advance(50)
        #expect(try await client.outcome() == (fallsBack ? "fallback a" : "miss 503"))
    }

    @Test func whatIsGoneDoesNotComeBackInAnOutage() async throws {
        let client = client(script(reply("a"), 404, 503), time.cache(.onlyOnError))
        for expected in ["miss a", "miss 404", "miss 503"] { #expect(try await client.outcome() == expected) }
    }

    @Test func aRefusedTokenGetsNoFallbackWhenItsRefreshFails() async throws {
        let auth = TokenRefreshInterceptor(token: "old") { throw NetworkError(.offline) }
        let client = client(script(reply("a"), 401), time.cache(.onlyOnError), auth)
        try await client.send(items)
        #expect(try await failure { try await client.send(items) }.kind == .offline)
    }

    @Test func retriesInsideTheCacheComeBeforeTheFallback() async throws {
        let transport = script(reply("a"), 503)
        let client = client(transport, time.cache(.onlyOnError), time.retry())
        try await client.send(items)
        #expect(try await client.outcome() == "fallback a" && transport.requests.count == 5)
    }

    @Test func aRouteMayHaveItsOwnPolicy() async throws {
        struct Live: GetRoute, CachedRoute {
            let path = "items"
            let cachePolicy = CachePolicy.bypass
        }
        let client = client(script(reply("a", fresh), reply("b", fresh)), time.cache())
        try await client.send(items)
        #expect(try await client.outcome(Live()) == "past b")
        #expect(try await client.outcome() == "hit a")
    }
}
