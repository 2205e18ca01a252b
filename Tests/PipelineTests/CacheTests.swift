import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTesting
import LibrettoTransport
import TestSupport
import Testing

let fresh: HTTPHeaders = ["Cache-Control": "max-age=600"]

extension NetworkClient {
    /// Such as `hit a`: where the body came from, and the body.
    func outcome(_ route: some Route = items) async throws -> String {
        let response = try await response(for: route)
        return
            "\(response.cacheResult?.description ?? "past") \(response.isSuccess ? response.text : "\(response.status)")"
    }
}

struct CacheTests {
    let time = FakeTime()

    @Test(
        arguments: [
            (["Cache-Control": "max-age=60"], 60.0),
            (["Cache-Control": "Private, MAX-AGE=\"60\", max-age=5, s-maxage=1"], 60),
            (["Cache-Control": "x=\"a\\\", no-store\", max-age=60", "Expires": "0"], 60),
            (["Cache-Control": "max-age=60", "Age": "45"], 15),
            (["Cache-Control": "max-age=60", "Date": "Sun, 09 Sep 2001 01:46:20 GMT"], 40),
            (["Expires": "Sun, 09 Sep 2001 01:47:10 GMT"], 30),
            (["Expires": "Tue, 01 Jan 2030 00:00:20 GMT", "Date": "Tue, 01 Jan 2030 00:00:00 GMT"], 20),
            (["Cache-Control": "max-age=99999999999999999999999"], 2_147_483_648),
        ] as [(HTTPHeaders, Double)])
    func aResponseIsUsedExactlyWhileItIsFresh(headers: HTTPHeaders, seconds: Double) async throws {
        let client = client(script(reply("a", headers), reply("b")), time.cache())
        #expect(try await client.outcome() == "miss a")
        time.advance(seconds - 1)
        #expect(try await client.outcome() == "hit a")
        time.advance(1)
        #expect(try await client.outcome() == "miss b")
    }

    @Test(arguments: [
        reply(), reply("", ["Cache-Control": "max-age=60, no-store"]),
        reply("", ["Cache-Control": "max-age=60, no-cache"]),
        reply("", ["Cache-Control": "max-age=60, x=\"open, no-store"]), reply("", ["Cache-Control": "max-age=-1"]),
        reply("", ["Cache-Control": "max-age=1e3"]), reply("", ["Cache-Control": "s-maxage=60"]),
        reply("", ["Expires": "never"]), reply("", ["Last-Modified": "Mon, 01 Jan 1990 00:00:00 GMT"]),
        reply("", ["Cache-Control": "max-age=60", "Vary": "Accept, *"]), reply(status: 206, fresh),
        reply(status: 404, fresh), reply(status: 500, fresh),
    ])
    func someResponsesAreNeverReusedUnasked(response: NetworkResponse) async throws {
        let client = client(script(response, reply("b")), time.cache())
        _ = try await client.outcome()
        #expect(try await client.outcome() == "miss b")
    }

    @Test(arguments: [
        ("Cache-Control", "no-cache", 10.0, "miss b"), ("Pragma", "no-cache", 10, "miss b"),
        ("Cache-Control", "no-store", 10, "past b"), ("Cache-Control", "max-age=0", 0, "miss b"),
        ("Cache-Control", "max-age=20", 10, "hit a"), ("Cache-Control", "min-fresh=595", 10, "miss b"),
        ("Cache-Control", "max-stale", 9000, "hit a"), ("Cache-Control", "max-stale=10", 620, "miss b"),
        ("Cache-Control", "only-if-cached", 10, "hit a"), ("Cache-Control", "only-if-cached", 700, "miss 504"),
        ("Range", "bytes=0-0", 10, "past b"), ("If-None-Match", "\"x\"", 10, "past b"),
        ("X-Request-ID", "2", 10, "hit a"), ("Accept", "text/csv", 10, "miss b"), ("X-Request-ID", "2", -60, "miss b"),
    ])
    func theRequestHasASay(name: String, value: String, later: Double, expected: String) async throws {
        let client = client(script(reply("a", fresh), reply("b")), time.cache())
        try await client.send(items)
        time.advance(later)
        #expect(try await client.outcome(BasicRequest(path: "items", headers: [name: value])) == expected)
    }

    @Test(arguments: [
        ("ETag", "W/\"1\"", "If-None-Match"), ("Last-Modified", "Mon, 01 Jan 1990 00:00:00 GMT", "If-Modified-Since"),
    ])
    func a304GivesTheStoredBodyWithNewHeaders(name: String, value: String, condition: String) async throws {
        let transport = script(
            reply("a", [name: value, "Content-Length": "1", "X-Old": "1", "X-Both": "1", "Age": "9000"]),
            reply(status: 304, ["Cache-Control": "max-age=60", "Content-Length": "0", "X-Both": "2"]))
        let client = client(transport, time.cache())
        try await client.send(items)
        let response = try await client.response(for: items)
        #expect(response.status == 200 && response.text == "a" && response.cacheResult == .revalidated)
        #expect(["Content-Length", "X-Old", "X-Both"].map { response.headers[$0] } == ["1", "1", "2"])
        #expect(transport.requests[1].headers[condition] == value && response.trace.notes(.cache) == ["revalidated"])
        time.advance(5)
        let hit = try await client.response(for: items)
        #expect(hit.cacheResult == .hit && hit.headers["Age"] == "5")
    }

    @Test func aMissOfOnlyIfCachedIsNotRetried() async throws {
        let route = BasicRequest(path: "items", headers: ["Cache-Control": "only-if-cached"])
        #expect(try await client(script(200), time.retry(), time.cache()).outcome(route) == "miss 504")
        #expect(time.sleeps.all.isEmpty)
    }

    @Test func a304AboutAnotherVersionIsNotTrusted() async throws {
        let transport = script(reply("a", ["ETag": "\"1\""]), reply(status: 304, ["ETag": "\"2\""]), reply("b"))
        let client = client(transport, time.cache())
        try await client.send(items)
        #expect(try await client.outcome() == "miss b" && transport.requests[2].headers["If-None-Match"] == nil)
    }

    @Test func onlyWhatDecodedIsStoredOrKept() async throws {
        let transport = script(reply("<html>", fresh), reply("{}", fresh), reply("[1]", fresh))
        let client = client(transport, time.cache())
        #expect(try await failure { try await client.send(Items()) }.kind == .decoding)
        #expect(try await client.outcome() == "miss {}")
        #expect(try await failure { try await client.send(Items()) }.trace.notes(.cache) == ["hit"])
        for _ in 0..<2 { #expect(try await client.send(Items()) == [1]) }
        #expect(transport.requests.count == 3)
    }

    @Test(arguments: [
        ("items", 204 as any Sendable, "miss b"), ("items", 422, "hit a"), ("other", 204, "hit a"),
        ("items", NetworkError.Kind.connectionLost, "miss b"), ("items", NetworkError.Kind.offline, "hit a"),
        ("other", reply(status: 201, ["Location": "/items"]), "miss b"),
        ("other", reply("", ["Content-Location": "items"]), "miss b"),
    ])
    func aWriteByAnyoneInvalidates(path: String, answer: any Sendable, expected: String) async throws {
        let (transport, cache) = (script(reply("a", fresh), answer, reply("b")), time.cache())
        let reader = client(transport, cache, APIKeyAuthenticator(query: "k", key: "ann"))
        try await reader.send(items)
        _ = try? await client(transport, cache, APIKeyAuthenticator(query: "k", key: "bob"))
            .send(BasicRequest(method: .put, path: RoutePath(stringLiteral: path)))
        #expect(try await reader.outcome() == expected)
    }

    @Test(arguments: [false, true])
    func aReadThatWasOvertakenIsNotStored(byClearing: Bool) async throws {
        let (gate, cache) = (Gate(), time.cache())
        let transport = MockTransport { request in
            if request.method == .get { await gate.wait() }
            return reply("old", fresh)
        }
        let client = client(transport, cache)
        let read = Task { try await client.text() }
        #expect(await eventually { transport.requests.count == 1 })
        if byClearing {
            try await cache.cache.removeAll()
        } else {
            try await client.send(BasicRequest(method: .delete, path: "items"))
        }
        gate.open()
        _ = try await read.value
        #expect(try await client.outcome() == "miss old")
    }

    @Test func streamsAndSizeLimitsAreNotAnsweredFromTheCache() async throws {
        var client = client(script(reply("long", fresh), reply("b")), time.cache())
        try await client.send(items)
        #expect(try await client.stream(items).body.collect() == Data("b".utf8))
        client.limits.maxBodySize = 2
        #expect(try await client.outcome() == "miss b")
    }
}
