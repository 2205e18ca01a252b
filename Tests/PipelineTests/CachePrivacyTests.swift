import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTesting
import LibrettoTransport
import TestSupport
import Testing

struct CachePrivacyTests {
    @Test(arguments: [true, false])
    func eachUserGetsTheirOwnBodyFromARealServer(cacheFirst: Bool) async throws {
        let (route, cache) = (BasicRequest(url: try await FaultServer.shared["/cache/vary"]), CacheInterceptor())
        // Any age will do, so that a slow machine cannot outlast the server's minute.
        let patient = HeaderAdapter(["Cache-Control": "max-stale"])
        for result in ["miss", "hit"] {
            for user in ["ann", "bob"] {
                let auth = BearerAuthenticator(token: user)
                let client = cacheFirst ? wire(cache, auth, patient) : wire(auth, patient, cache)
                #expect(try await client.outcome(route) == #"\#(result) {"for": "Bearer \#(user)"}"#)
            }
        }
    }

    @Test(arguments: [CachePolicy.standard, .cachedThenRenewed, .onlyOnError], 0..<2)
    func noOrderOrPolicyMixesUsersUp(policy: CachePolicy, seed: UInt64) async throws {
        var random = SeededGenerator(seed: seed)
        let (time, isDown) = (FakeTime(), Log<Bool>())
        // The worst server: no Vary, and one ETag for everybody.
        let transport = MockTransport { request in
            if isDown.all.last == true { throw NetworkError(.offline) }
            let credentials = request.headers.map(\.value).joined() + request.url.absoluteString
            let user = ["ann", "bob"].first(where: credentials.contains) ?? "nobody"
            let headers: HTTPHeaders = ["Cache-Control": "max-age=10", "ETag": "\"1\""]
            return request.headers["If-None-Match"] == nil ? reply(user, headers) : reply(status: 304, headers)
        }
        let cache = time.cache(policy)
        var fromCache = 0
        for _ in 0..<60 {
            let user = ["ann", "bob", "nobody"].randomElement(using: &random)!
            let logins: [any Interceptor] = [
                TokenRefreshInterceptor(token: user) { user }, APIKeyAuthenticator(query: "k", key: user),
                APIKeyAuthenticator(cookie: "c", key: user), Adapter { $0.headers["X-Tenant"] = user },
            ]
            var layers: [any Interceptor] = [cache, time.retry()]
            if user != "nobody" { layers.append(logins.randomElement(using: &random)!) }
            let client = NetworkClient(
                baseURL: base, transport: transport, interceptors: layers.shuffled(using: &random))
            isDown.add(Int.random(in: 0..<4, using: &random) == 0)
            time.advance(1)
            do {
                for try await response in client.updates(Whole()) {
                    #expect(response.text == user)
                    if response.cacheResult != .miss { fromCache += 1 }
                }
            } catch { #expect(isDown.all.last == true) }
        }
        #expect(fromCache > 20)
    }

    struct Whole: GetRoute {
        typealias Output = NetworkResponse
        let path = "items"

        func process(response: NetworkResponse) -> NetworkResponse { response }
    }

    @Test func whatATransportSignedByItselfIsNotStored() async throws {
        let transport = MockTransport { request in
            var response = reply("ann", fresh)
            response.request = try await BearerAuthenticator(token: "ann").adapt(request)
            return response
        }
        let client = client(transport, CacheInterceptor())
        for _ in 0..<2 { #expect(try await client.outcome() == "miss ann") }
    }

    @Test func theCookiesOfAJarKeepUsersApart() async throws {
        let engine = MockTransport { request in
            request.url.path == "/login"
                ? reply("", ["Set-Cookie": "user=\(request.url.query ?? "")"])
                : reply(request.headers["Cookie"] ?? "", fresh)
        }
        let client = client(HTTPTransport(engine: engine, cookies: CookieJar()), CacheInterceptor())
        for (user, result) in [("ann", "miss"), ("bob", "miss"), ("ann", "hit")] {
            _ = try await client.response(for: BasicRequest(path: "/login?\(user)"))
            #expect(try await client.outcome() == "\(result) user=\(user)")
        }
    }

    @Test func whatCameOverAnUnverifiedConnectionIsKeptApart() async throws {
        let (route, cache) = (BasicRequest(url: try await FaultServer.shared["/cache/vary"]), CacheInterceptor())
        for (verifies, result) in [(false, "miss"), (true, "miss"), (true, "hit")] {
            var client = wire(HeaderAdapter(["Cache-Control": "max-stale"]), cache)
            client.transport = HTTPTransport(options: ConnectionOptions(verifiesCertificates: verifies))
            #expect(try await client.outcome(route).hasPrefix(result))
        }
    }

    @Test func varyCountsEvenForAnIgnoredHeader() async throws {
        let client = client(
            script(reply("a", ["Cache-Control": "max-age=600", "Vary": "x-request-id"])), CacheInterceptor())
        for (id, expected) in [("1", "miss a"), ("1", "hit a"), ("2", "miss a")] {
            #expect(try await client.outcome(BasicRequest(path: "a", headers: ["X-Request-ID": id])) == expected)
        }
    }

    @Test func aRedirectedResponseIsNotStoredUnderTheFirstAddress() async throws {
        let engine = MockTransport { $0.url.path == "/b" ? reply("b", fresh) : reply(status: 302, ["Location": "/b"]) }
        let client = client(HTTPTransport(engine: engine), CacheInterceptor())
        for _ in 0..<2 { #expect(try await client.outcome() == "miss b") }
    }
}
