import ExplorerCatalog
import TestSupport
import Testing

struct HTTPFileScriptTests {
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    func open(_ text: String) throws -> Catalog {
        try Catalog(httpFileAt: folder.write(text, to: "api.http").path, environment: HTTPFileEnvironment(process: [:]))
    }

    func unrunChecks(of script: String) throws -> [String] {
        try #require(open("GET http://127.0.0.1:9\n\n> {%\n\(script)\n%}").endpoints[0].saved?.source).unrunChecks
    }

    @Test(arguments: [
        "", "client.global.set('token', response.body.token);", "client.log(\"assert(it's a test)\")",
        "// client.assert(false)\n/* throw */ client.log(1)", "client.global.set('a', `Bearer ${response.body.test}`)",
        "if (response.status == (200)) { client.global.set('to', response.headers.valueOf('Location').split('/')[1]) }",
    ])
    func aScriptThatOnlyPassesValuesHoldsNoCheck(script: String) throws {
        #expect(try unrunChecks(of: script).isEmpty)
    }

    @Test(arguments: [
        "client.test('a', () => {})", "client.assert (false)", "if (!response.body.id) throw 'none'",
        "verify(response)",
        "client['test']('a')", "client.test?.('a')", "const log = client.assert; log(false)", "import './checks.js'",
        "client.log('http://x'); client.test('a')", "client.log(`${verify()}`)", "/'/; verify(); /'/", "client.log('a",
        "client.log('\\''); verify()",
    ])
    func anyOtherScriptMayHoldOne(script: String) throws {
        #expect(try unrunChecks(of: script) == ["The script at line 3 is not run, and may hold a check."])
    }

    @Test func aCheckingScriptWithNoRequestIsAFault() throws {
        let message = try failure { try open("###\n> {% client.assert(false) %}") }.description
        #expect(message.contains("api.http:2: This check belongs to no request"))
    }
}
