import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTesting
import LibrettoTransport
import TestSupport
import Testing

struct TokenRefreshTests {
    let refreshes = Log<Void>()
    let gate = Gate()
    let transport = MockTransport { request in
        let isValid = request.headers["Authorization"] == "Bearer new" || request.url.path == "/token"
        return reply("new", status: isValid ? 200 : 401)
    }

    func gated(token: String? = "old", _ result: Result<String, any Error> = .success("new")) -> any Interceptor {
        TokenRefreshInterceptor(token: token) {
            refreshes.add(())
            await gate.wait()
            return try result.get()
        }
    }

    @Test func twoHundredCallsShareOneRefresh() async throws {
        let (server, key) = (try await FaultServer.shared, UUID().uuidString)
        let oauth = OAuthClient(
            tokenURL: server["/auth/refresh?ttl=600&key=\(key)"], id: "a", transport: HTTPTransport())
        let tokens = OAuthTokens(accessToken: "access-0", refreshToken: "refresh-0")
        let client = wire(RetryInterceptor(), TokenRefreshInterceptor.refreshToken(oauth, tokens: tokens))
        let calls = (0..<200).map { index in
            let url = server["/auth/resource?key=\(key)&delay=\(index % 20 == 0 ? 0.3 : 0)"]
            return Task { try await client.text(BasicRequest(url: url)) }
        }
        for call in calls { #expect(try await call.value == #"{"ok":true}"#) }
        let counts = try await server.counts(key: key)
        #expect(counts["refreshes"] == 1 && counts["rejected refreshes"] == nil)
    }

    @Test(arguments: [true, false])
    func aLate401SharesTheRefreshThatItMissed(succeeds: Bool) async throws {
        let late = Gate()
        let slow = MockTransport { request in
            if request.url.path == "/late" { await late.wait() }
            return try await transport.send(request, context: RequestContext())
        }
        let client = client(slow, gated(succeeds ? .success("new") : .failure(Oops())))
        let call = Task { try await client.text(BasicRequest(path: "late")) }
        #expect(await eventually { slow.requests.count == 1 })
        gate.open()
        #expect(((try? await client.text()) != nil) == succeeds)
        late.open()
        #expect(((try? await call.value) != nil) == succeeds)
        #expect(refreshes.all.count == 1)
    }

    @Test func a401ForEverIsReplayedOnce() async throws {
        gate.open()
        let error = try await failure { try await client(transport, RetryInterceptor(), gated(.success("bad"))).text() }
        #expect(error.kind == .unauthorized && error.trace.notes(.refresh) == ["getting a new token"])
        #expect(transport.requests.map { $0.headers["Authorization"] } == ["Bearer old", "Bearer bad"])
    }

    @Test(arguments: [
        (Oops() as any Error, NetworkError.Kind.unauthorized), (CancellationError(), .unauthorized),
        (NetworkError(.offline), .offline), (reply(status: 503).error!, .serviceUnavailable),
    ])
    func aFailedRefreshFailsEachWaiterOnce(cause: any Error, kind: NetworkError.Kind) async throws {
        let arrivals = Gate()
        let held = MockTransport { _ in
            await arrivals.wait()
            return reply(status: 401)
        }
        let client = client(held, RetryInterceptor(), gated(.failure(cause)))
        let calls = (0..<20).map { _ in Task { try await failure { try await client.text() } } }
        #expect(await eventually { held.requests.count == 20 })
        arrivals.open()
        gate.open()
        for call in calls {
            let error = try await call.value
            #expect(error.kind == kind && error.cause.map { type(of: $0) == type(of: cause) } == true)
        }
        #expect(refreshes.all.count == 1 && held.requests.count == 20)
        _ = try? await client.text()
        #expect(refreshes.all.count == 2)
    }

    @Test func cancellingTheCallThatStartedTheRefreshLeavesTheOthers() async throws {
        let client = client(transport, gated())
        let first = Task { try await client.text() }
        #expect(await eventually { refreshes.all.count == 1 })
        let second = Task { try await client.text() }
        first.cancel()
        await #expect(throws: CancellationError.self) { try await first.value }
        gate.open()
        #expect(try await second.value == "new" && refreshes.all.count == 1)
    }

    @Test func aWaiterKeepsItsDeadline() async throws {
        var route = items
        route.timeout = .milliseconds(50)
        #expect(try await failure { try await client(transport, gated()).send(route) }.kind == .timeout)
        gate.open()
    }

    @Test func aRefreshThatHangsIsGivenUp() async throws {
        let auth = TokenRefreshInterceptor(token: nil, time: FakeTime().keeper) {
            try await Task.sleep(for: .seconds(600))
            return AccessToken(value: "new")
        }
        let error = try await failure { try await client(transport, auth).stream(items) }
        #expect(error.kind == .timeout && error.reason.contains("within 60 s"))
    }

    @Test(arguments: [false, true])
    func theRefreshMayUseTheSameClient(detached: Bool) async throws {
        let clients = Log<NetworkClient>()
        let auth = TokenRefreshInterceptor(token: "old") {
            let fetch = { @Sendable in try await clients.all[0].text(BasicRequest(path: "token")) }
            return detached ? try await Task.detached(operation: fetch).value : try await fetch()
        }
        clients.add(client(transport, auth))
        #expect(try await clients.all[0].text() == "new")
    }

    @Test func a401ToTheRefreshItselfStartsNoOther() async throws {
        let clients = Log<NetworkClient>()
        clients.add(client(transport, TokenRefreshInterceptor(token: "old") { try await clients.all[0].text() }))
        #expect(try await failure { try await clients.all[0].text() }.kind == .unauthorized)
        #expect(transport.requests.map { $0.headers["Authorization"] } == ["Bearer old", nil])
    }

    @Test func withoutAFirstTokenItRefreshesFirst() async throws {
        gate.open()
        #expect(try await client(transport, gated(token: nil)).text() == "new" && transport.requests.count == 1)
    }

    @Test(arguments: ["", "new\n"])
    func anUnusableTokenIsAFailedRefresh(token: String) async throws {
        gate.open()
        let error = try await failure { try await client(transport, gated(.success(token))).text() }
        #expect(error.kind == .unauthorized && error.reason.contains("The new token is empty"))
    }

    @Test func aStreamedBodyGetsThe401AndTheNextCallTheToken() async throws {
        gate.open()
        let client = client(transport, gated())
        let upload = BasicRequest(method: .post, path: "a", parameters: RequestBody.stream(BodyStream { nil }))
        #expect(try await client.response(for: upload).status == 401)
        #expect(try await client.text() == "new" && transport.requests.count == 2)
    }

    @Test func a401ThatAValidatorThrewStillRefreshes() async throws {
        gate.open()
        #expect(try await client(transport, gated(), StatusValidator { $0 == 401 ? Oops() : nil }).text() == "new")
    }

    @Test func a401ThatIsNotAboutTheTokenStartsNoRefresh() async throws {
        gate.open()
        let own = BasicRequest(path: "a", headers: ["Authorization": "Basic b3du"])
        #expect(try await client(transport, gated()).response(for: own).status == 401)
        let elsewhere = MockTransport { request in
            request.url.port == 9 ? reply(status: 302, ["Location": "http://127.0.0.1:10/"]) : reply(status: 401)
        }
        #expect(try await client(HTTPTransport(engine: elsewhere), gated()).response(for: items).status == 401)
        #expect(refreshes.all.isEmpty)
    }
}
