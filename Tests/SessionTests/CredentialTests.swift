import ExplorerCatalog
import ExplorerSession
import ExplorerStorage
import Libretto
import LibrettoTesting
import Testing

private func secured(
    _ security: String, _ environment: [String: String] = [:], parameters: String = "", profile: Profile? = nil,
    headers: HTTPHeaders = [:]
) throws -> Session {
    let yaml = """
        paths: {/x: {get: {\(security.isEmpty ? "" : "security: \(security), ")parameters: [\(parameters)]}}}
        security: [bearerAuth: []]
        components:
          securitySchemes:
            bearerAuth: {type: http, scheme: Bearer}
            login: {type: http, scheme: basic}
            oauth: {type: oauth2}
            word: {type: http, scheme: Token}
            head: {type: apiKey, in: header, name: X-Pass}
            ask: {type: apiKey, in: query, name: k}
            crumb: {type: apiKey, in: cookie, name: sid}
            tls: {type: mutualTLS}
        """
    return try session(yaml, environment: environment, profile: profile) { $0.headers = headers }
}

extension Session {
    fileprivate func sent() async throws -> NetworkRequest { try await sent(spec()) }

    /// What is advised after a 401, beyond the SDK's own suggestion.
    fileprivate func advice() throws -> [String] {
        let refusal = try #require(NetworkResponse(status: 401).error)
        return Array(Diagnosis(refusal, of: try prepare(spec())).advice(for: .explorer).dropFirst())
    }
}

struct CredentialTests {
    @Test(arguments: [
        ("bearerAuth", "BEARER_AUTH", "Authorization: Bearer se:same"),
        ("oauth", "OAUTH", "Authorization: Bearer se:same"),
        ("login", "LOGIN", "Authorization: Basic c2U6c2FtZQ=="), ("word", "WORD", "Authorization: Token se:same"),
        ("head", "HEAD", "X-Pass: se:same"), ("ask", "ASK", "/x?k=se%3Asame"),
        ("crumb", "CRUMB", "Cookie: sid=se:same"),
    ])
    func eachSchemePutsItsSecretInPlaceAndMarksIt(scheme: String, variable: String, sent: String) async throws {
        let session = try secured("[\(scheme): []]", ["LIBRETTO_SHOP_" + variable: "se:same\n"])
        let request = try await session.sent()
        #expect(request.headerLines.first ?? request.target == sent)
        #expect(try session.advice() == [])
        var dumped = "\(request)"
        dump(request, to: &dumped)
        #expect(!dumped.contains("same") && !dumped.contains("c2U6"))
    }

    @Test func theFirstCompleteAlternativeIsUsed() async throws {
        let security = "[tls: [], {head: [], login: []}, ask: []]"
        let request = try await secured(security, ["LIBRETTO_SHOP_HEAD": "a", "LIBRETTO_SHOP_ASK": "b"]).sent()
        #expect(request.target == "/x?k=b" && request.headers.isEmpty)
        let partial = try secured(security, ["LIBRETTO_SHOP_HEAD": "a", "LIBRETTO_SHOP_LOGIN": ""])
        #expect(try partial.advice() == ["Set LIBRETTO_SHOP_LOGIN to user:password for the scheme 'login'."])
    }

    @Test func securityIsInheritedUnlessAnOperationHasItsOwn() async throws {
        let environment = ["LIBRETTO_SHOP_BEARER_AUTH": "t"]
        #expect(try await secured("", environment).sent().headers["Authorization"] == "Bearer t")
        #expect(try await secured("[]", environment).sent().headers.isEmpty)
        #expect(try await secured("[{}, bearerAuth: []]", environment).sent().headers["Authorization"] == "Bearer t")
        #expect(try secured("[{}, bearerAuth: []]").advice() == [])
        #expect(try secured("[tls: []]").advice().first?.contains("mutualTLS") == true)
    }

    @Test func aCredentialThatIsGivenStays() async throws {
        let given = try secured("", ["LIBRETTO_SHOP_BEARER_AUTH": "t"], headers: ["authorization": "Mine"])
        #expect(try await given.sent().headerLines == ["authorization: Mine"])
        let other = try secured("[login: [], head: []]", headers: ["X-Pass": "a"])
        #expect(try other.advice() == [] && other.prepare(other.spec()).request.secretNames.contains("X-Pass"))
    }

    @Test func aSchemeSuppliesTheParameterThatRepeatsIt() async throws {
        let session = try secured(
            "[ask: []]", ["LIBRETTO_SHOP_ASK": "b"], parameters: "{name: k, in: query, required: true}")
        #expect(try await session.sent().target == "/x?k=b")
    }

    @Test func whatIsTypedWinsOverTheProfileAndThatOverTheEnvironment() async throws {
        let environment = ["MINE": "profile", "LIBRETTO_SHOP_HEAD": "environment", "LIBRETTO_SHOP_ASK": "environment"]
        let profile = Profile(name: "p", secrets: ["head": "MINE", "ask": "MINE"])
        let session = try secured("[{head: [], ask: []}]", environment, profile: profile)
        let request = try await session.sent(session.spec([.credential("ask"): "typed"]))
        #expect(request.headerLines == ["X-Pass: profile"] && request.target == "/x?k=typed")
    }

    @Test func aSecretWithALineBreakIsRefusedUnquoted() throws {
        let session = try secured("", ["LIBRETTO_SHOP_BEARER_AUTH": "ab\ncd"])
        let error = #expect(throws: CallProblems.self) { try session.prepare(session.spec()) }
        #expect(error?.description == "LIBRETTO_SHOP_BEARER_AUTH has a line break or a control character.")
    }

    @Test(arguments: [nil, server]) func aProfilesSecretsServeAnyURLOnItsServerAndNoOther(base: String?) async throws {
        let profile = Profile(name: "p", base: base, secrets: ["head": "MINE"])
        let session = try secured("[head: []]", ["MINE": "m"], profile: profile)
        #expect(try await session.sent(CallSpec(.get, "http://127.0.0.1:9/other")).headerLines == ["X-Pass: m"])
        #expect(try session.prepare(CallSpec(.get, server)).notes == [])
        #expect(try await session.sent(CallSpec(.get, "http://127.0.0.1:10/v1/x")).headerLines == [])
    }

    @Test(arguments: [
        ("bearerAuth", "t", "Authorization: Bearer t"), ("BasicAuth", "a:b", "Authorization: Basic YTpi"),
        ("AuthorizationHeaderToken", "token t", "Authorization: token t"), ("api_key", "t", "X-API-Key: t"),
        ("X-Auth-Token", "t", "X-Auth-Token: t"),
    ])
    func withoutADescriptionTheSchemeIsGuessedAndSaidToBe(scheme: String, secret: String, line: String) async throws {
        let profile = Profile(name: "p", base: server, secrets: [scheme: "MINE"])
        let session = try session(environment: ["MINE": secret], profile: profile)
        #expect(try await session.sent(CallSpec(.get, server + "/user")).headerLines == [line])
        #expect(try session.prepare(CallSpec(.get, server)).notes.map { $0.contains("Guessed") } == [true])
    }

    @Test func aProfileWhoseServerIsUnknownCallsNoOtherDescription() async throws {
        let profile = Profile(name: "p", source: server + "/own.json", secrets: ["head": "MINE"])
        var stranger = try secured("[head: []]", ["MINE": "m"], profile: profile)
        #expect(throws: UsageError.self) { try stranger.prepare(stranger.spec()) }

        stranger.open(APIDescription(try #require(stranger.description).catalog, source: server + "/own.json"))
        #expect(try await stranger.sent().headerLines == ["X-Pass: m"])
    }

    @Test func aSchemeThatTheDescriptionLacksIsNamed() throws {
        let session = try secured("[head: []]", ["MINE": "m"], profile: Profile(name: "p", secrets: ["Head": "MINE"]))
        #expect(try session.advice().first?.contains("the scheme 'Head', which the description lacks") == true)
    }
}
