import ExplorerCatalog
import Foundation
import Testing

private func secured(_ security: String, parameters: String = "") throws -> Endpoint {
    try endpoint(
        "get /x", "\(security.isEmpty ? "" : "security: \(security), ")parameters: [\(parameters)]",
        rest: """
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
            """)
}

private func sign(
    _ endpoint: Endpoint, _ environment: [String: String], headers: HTTPHeaders = [:]
) throws -> (request: NetworkRequest, advice: [String]) {
    var request = try endpoint.request(headers: headers)
    let advice = try Authentication(environment: environment).apply(to: &request, for: endpoint)
    return (request, advice)
}

struct AuthenticationTests {
    @Test(arguments: [
        ("bearerAuth", "BEARER_AUTH", "Authorization: Bearer se:same"),
        ("oauth", "OAUTH", "Authorization: Bearer se:same"),
        ("login", "LOGIN", "Authorization: Basic c2U6c2FtZQ=="), ("word", "WORD", "Authorization: Token se:same"),
        ("head", "HEAD", "X-Pass: se:same"), ("ask", "ASK", "/x?k=se%3Asame"),
        ("crumb", "CRUMB", "Cookie: sid=se:same"),
    ])
    func eachSchemePutsItsSecretInPlaceAndMarksIt(scheme: String, variable: String, sent: String) throws {
        let (request, advice) = try sign(secured("[\(scheme): []]"), ["LIBRETTO_SHOP_" + variable: "se:same\n"])
        #expect((request.headers.first.map { "\($0.name): \($0.value)" } ?? request.target) == sent)
        #expect(advice == [] && request.secretNames.count == 1)
        var dumped = "\(request)"
        dump(request, to: &dumped)
        #expect(!dumped.contains("same") && !dumped.contains("c2U6"))
    }

    @Test func theFirstCompleteAlternativeIsUsed() throws {
        let endpoint = try secured("[tls: [], {head: [], login: []}, ask: []]")
        let (request, advice) = try sign(endpoint, ["LIBRETTO_SHOP_HEAD": "a", "LIBRETTO_SHOP_ASK": "b"])
        #expect(request.target == "/x?k=b" && request.headers.isEmpty && advice == [])
        let partial = try sign(endpoint, ["LIBRETTO_SHOP_HEAD": "a", "LIBRETTO_SHOP_LOGIN": ""])
        #expect(partial.advice == ["Set LIBRETTO_SHOP_LOGIN to user:password for the scheme 'login'."])
    }

    @Test func securityIsInheritedUnlessAnOperationHasItsOwn() throws {
        let environment = ["LIBRETTO_SHOP_BEARER_AUTH": "t"]
        #expect(try sign(secured(""), environment).request.headers["Authorization"] == "Bearer t")
        #expect(try sign(secured("[]"), environment).request.headers.isEmpty)
        #expect(try sign(secured("[{}, bearerAuth: []]"), environment).request.headers["Authorization"] == "Bearer t")
        #expect(try sign(secured("[{}, bearerAuth: []]"), [:]).advice == [])
        #expect(try sign(secured("[tls: []]"), [:]).advice.first?.contains("mutualTLS") == true)
    }

    @Test func aCredentialThatIsGivenStays() throws {
        let given = try sign(secured(""), ["LIBRETTO_SHOP_BEARER_AUTH": "t"], headers: ["authorization": "Mine"])
        #expect(given.request.headers["Authorization"] == "Mine" && given.advice == [])
        let other = try sign(secured("[login: [], head: []]"), [:], headers: ["X-Pass": "a"])
        #expect(other.advice == [] && other.request.secretNames.contains("X-Pass"))
    }

    @Test func aSchemeSuppliesTheParameterThatRepeatsIt() throws {
        let endpoint = try secured("[ask: []]", parameters: "{name: k, in: query, required: true}")
        #expect(try sign(endpoint, ["LIBRETTO_SHOP_ASK": "b"]).request.target == "/x?k=b")
    }

    @Test func aProfileMayNameAnotherVariableOrGiveTheSecret() throws {
        let endpoint = try secured("[{head: [], ask: []}]")
        var request = try endpoint.request()
        try Authentication(variables: ["head": "MINE"], secrets: ["ask": "b"], environment: ["MINE": "a"])
            .apply(to: &request, for: endpoint)
        #expect(request.headers["X-Pass"] == "a" && request.target == "/x?k=b")
    }

    @Test func aSecretWithALineBreakIsRefusedUnquoted() throws {
        let error = #expect(throws: DraftError.self) { try sign(secured(""), ["LIBRETTO_SHOP_BEARER_AUTH": "ab\ncd"]) }
        #expect(error?.description == "LIBRETTO_SHOP_BEARER_AUTH has a line break or a control character.")
    }
}
