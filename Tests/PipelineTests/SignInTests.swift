import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoPlumbing
import LibrettoTesting
import LibrettoTransport
import TestSupport
import Testing

struct SignInTests {
    let time = FakeTime()
    let granted = reply(#"{"access_token":"a1","refresh_token":"r1","expires_in":600}"#)

    func app(_ endpoint: some Transport) -> OAuthClient {
        var client = OAuthClient(tokenURL: base, id: "app", transport: endpoint)
        client.time = time.frozen
        return client
    }

    func form(_ request: NetworkRequest) throws -> NetworkRequest {
        NetworkRequest(
            url: try #require(URL(string: "\(base)?" + String(decoding: request.body?.data ?? Data(), as: UTF8.self))))
    }

    @Test func theChallengeIsTheOneInRFC7636() {
        let verifier = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
        #expect(
            Base64URL.encode(SHA256.digest(of: Array(verifier.utf8))) == "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM")
    }

    @Test func theRedirectIsReceivedPastIdleAndStrayConnections() async throws {
        let endpoint = script(granted)
        let (pages, answers) = (Log<NetworkRequest>(), Log<String>())
        let start = try #require(URL(string: "\(base)/authorize?tenant=a"))
        let tokens = try await app(endpoint).signIn(at: start, scopes: ["a", "b"], timeout: .seconds(600)) { url in
            let page = NetworkRequest(url: url)
            pages.add(page)
            let (back, state) = (try #require(page[query: "redirect_uri"]), try #require(page[query: "state"]))
            let port = try #require(URL(string: back)?.port)
            let browser =
                "exec 3<>/dev/tcp/127.0.0.1/\(port); curl -s \(back)favicon.ico '\(back)?code=c%2B1&state=\(state)'"
            Task { answers.add(try await run(["bash", "-c", browser]).output) }
        }
        let (page, grant) = (pages.all[0], try form(endpoint.requests[0]))
        #expect(tokens.accessToken == "a1" && page[query: "tenant"] == "a" && page[query: "scope"] == "a b")
        #expect(grant[query: "code"] == "c+1" && grant[query: "redirect_uri"] == page[query: "redirect_uri"])
        let verifier = try #require(grant[query: "code_verifier"])
        #expect(page[query: "code_challenge"] == Base64URL.encode(SHA256.digest(of: Array(verifier.utf8))))
        #expect(
            await eventually { answers.all.first?.hasSuffix("You are signed in. This window can be closed.") == true })
    }

    @Test(arguments: [
        ("code=c", "another state"), ("code=c&state=x", "another state"), ("state=STATE", "without a code"),
        ("error=access_denied&error_description=No+thanks", "access_denied (No thanks)"),
    ])
    func aBadRedirectIsNeverTradedForTokens(query: String, words: String) async throws {
        let endpoint = script(granted)
        let error = try await failure {
            try await app(endpoint).signIn(at: base, redirectURL: base) { page in
                let state = try #require(NetworkRequest(url: page)[query: "state"])
                return try #require(URL(string: "app://done?" + query.replacing("STATE", with: state)))
            }
        }
        #expect(error.reason.contains(words) && endpoint.requests.isEmpty)
    }

    @Test func theDeviceIsPolledAtTheServersPaceUntilItsCodeExpires() async throws {
        let code = reply(#"{"device_code":"d","user_code":"U","verification_uri":"/v","expires_in":30,"interval":2}"#)
        let (pending, slower) = (
            reply(#"{"error":"authorization_pending"}"#, status: 400), reply(#"{"error":"slow_down"}"#, status: 400)
        )
        func signIn(_ endpoint: MockTransport) async throws -> OAuthTokens {
            var client = app(endpoint)
            client.time.sleep = { [time] in
                time.sleeps.add($0)
                time.advance($0 / .seconds(1))
            }
            return try await client.signIn(deviceURL: base) {
                #expect($0.userCode == "U" && $0.verificationURL.path == "/v")
            }
        }
        #expect(try await signIn(script(code, pending, slower, 503, granted)).accessToken == "a1")
        #expect(time.sleeps.all == [2, 2, 7, 14].map { .seconds($0) })
        #expect(try await failure { try await signIn(script(code, pending)) }.reason.contains("expired"))
    }

    @Test func discoveryFallsBackAndRefusesAnotherIssuerOrPlainHTTP() async throws {
        func metadata(_ issuer: String, token: String = "/token") -> NetworkResponse {
            reply(
                #"{"issuer":"\#(issuer)","token_endpoint":"\#(token)","token_endpoint_auth_methods_supported":["client_secret_post"]}"#
            )
        }
        let issuer = try #require(URL(string: "https://127.0.0.1:9/realm"))
        let transport = script(404, metadata("https://127.0.0.1:9/realm/"))
        let server = try await OAuthServer.discover(issuer: issuer, transport: transport)
        #expect(server.tokenURL.absoluteString == "https://127.0.0.1:9/token" && server.needsSecretInBody)
        #expect(
            transport.requests.map(\.url.path) == [
                "/realm/.well-known/openid-configuration", "/.well-known/oauth-authorization-server/realm",
            ])
        for (bad, words) in [
            (metadata("https://127.0.0.1:9/other"), "another issuer"),
            (metadata("\(issuer)", token: "\(base)"), "to http"),
        ] {
            #expect(
                try await failure { try await OAuthServer.discover(issuer: issuer, transport: script(bad)) }.reason
                    .contains(words))
        }
    }

    @Test func clientsThatShareAFileRenewOnceAndAnEmptyStoreIsUnauthorized() async throws {
        let folder = try ScratchFolder()
        let (store, endpoint, api) = (FileTokenStore(folder["new/tokens.json"]), script(granted), script(200))
        func send() async throws {
            try await client(api, TokenRefreshInterceptor.refreshToken(app(endpoint), store: store)).send(items)
        }
        #expect(try await failure(send).kind == .unauthorized)
        try store.save(OAuthTokens(accessToken: "old", refreshToken: "r0", expiry: Date(timeIntervalSince1970: 5)))
        try await withThrowingDiscardingTaskGroup { group in
            for _ in 1...8 { group.addTask { try await send() } }
        }
        #expect(endpoint.requests.count == 1 && api.requests.allSatisfy { $0.headers["Authorization"] == "Bearer a1" })
        #expect(try store.load()?.refreshToken == "r1")
        #expect(try FileManager.default.attributesOfItem(atPath: store.url.path)[.posixPermissions] as? Int == 0o600)
        try store.save(nil)
        #expect(try store.load() == nil)
    }

    @Test func aTokenFileOfVersion1OpensAndAnyOtherIsNamed() async throws {
        let tokens = try FileTokenStore(Project.root.appending(path: "Tests/Fixtures/tokens-v1/tokens.json")).load()
        #expect(
            tokens?.accessToken == "a" && tokens?.refreshToken == "r"
                && tokens?.expiry == Date(timeIntervalSince1970: 1_800_000_000))
        let folder = try ScratchFolder()
        for text in ["", "{", #"{"version":2,"tokens":{}}"#] {
            #expect(
                try await failure { try FileTokenStore(folder.write(text, to: "t")).load() }.reason.contains("format 1")
            )
        }
    }

    @Test func aBoundJarServesOneOriginAndOpensWhatItSaved() throws {
        let other = try #require(URL(string: "http://127.0.0.1:10/"))
        let saved = try Data(contentsOf: Project.root.appending(path: "Tests/Fixtures/cookies-v1/cookies.json"))
        let (jar, copy) = (CookieJar(origin: base), CookieJar(origin: base))
        try jar.restore(saved)
        #expect(jar.store("c=3; Max-Age=999", for: base) && !jar.store("d=4", for: other))
        try copy.restore(jar.saved())
        #expect(copy.header(for: base.appending(path: "v1/x")) == "b=2; a=1; c=3" && copy.header(for: other) == nil)
        #expect(throws: InvalidRequest.self) { try CookieJar(origin: other).restore(saved) }
    }
}
