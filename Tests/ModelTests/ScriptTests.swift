import ExplorerCatalog
import ExplorerModel
import ExplorerSession
import Foundation
import Libretto
import LibrettoTesting
import TestSupport
import Testing

struct ScriptTests {
    let transport = MockTransport(
        status: 200, headers: ["Content-Type": "application/json"], body: Data(#"{"sha1": "from-the-reply"}"#.utf8))

    func explore(_ text: String, process: [String: String] = [:]) throws -> Driver {
        let driver = try Driver(transport: transport) { $0.scriptProgram = Project.binary }
        let catalog =
            try text.hasPrefix("info")
            ? Catalog(Data(text.utf8))
            : Catalog(
                httpFileAt: driver.home.write(text, to: "api.http").path,
                environment: HTTPFileEnvironment(process: process))
        driver.explorer.open(APIDescription(catalog))
        return driver
    }

    @Test func aLoginIsAskedAboutSentOnceAndItsTokenIsNeverKept() async throws {
        let driver = try explore(
            """
            GET http://127.0.0.1:1/me
            X-Who: {{who}}

            > {% client.test('named', () => client.assert(response.body.name, 'no name')) %}
            ###
            POST http://127.0.0.1:1/login

            > {% client.global.set('who', response.body.sha1) %}
            """)
        try await driver.press("\n\n")
        driver.expect("Send this POST?", "needs its reply")
        try await driver.press("yr")
        driver.expect("line 4: named: no name")
        #expect(transport.requests.map(\.url.path) == ["/login", "/me", "/me"])
        #expect(transport.requests.last?.headers["X-Who"] == "from-the-reply")
        try await driver.press("yc⎋")
        #expect(driver.copied.contains("/me") && !driver.copied.contains("from-the-reply"), "\(driver.copied)")
        let stored = try await run(["grep", "-rhE", "from-the-reply|/me", driver.home.url.path, "--exclude=api.http"])
        #expect(stored.output.contains("/me") && !stored.output.contains("from-the-reply"))
    }

    @Test func theQuestionShowsTheRequestAsItsScriptLeftIt() async throws {
        let driver = try explore(
            """
            info: {name: Shop, _postman_id: '1'}
            item:
              - name: Make
                request:
                  {method: POST, url: 'http://127.0.0.1:1/a?n=1', header: [{key: X-Old, value: '1'}], body: {mode: raw, raw: old}}
                event:
                  - listen: prerequest
                    script:
                      exec:
                        - "pm.sendRequest({url: 'http://127.0.0.1:1/token', method: 'POST'}, () => {})"
                        - "pm.request.headers.remove('X-Old'); pm.request.headers.add({key: 'X-New', value: '2'})"
                        - "pm.request.url.query.upsert({key: 'n', value: '2'}); pm.request.body.raw = 'by the script'"
            """)
        try await driver.press("\n\n")
        driver.expect("Its scripts may send requests of their own")
        #expect(transport.requests.isEmpty)
        try await driver.press("y")
        driver.expect("Send this POST?", "/a?n=2", "by the script")
        try await driver.press("y")
        let sent = try #require(transport.requests.last)
        #expect(
            sent.headers["X-New"] == "2" && sent.headers["X-Old"] == nil
                && sent.body?.data == Data("by the script".utf8))
        try await driver.press("r")
        driver.expect("Send this POST?")
        #expect(transport.requests.map(\.url.path) == ["/token", "/a", "/token"])
    }

    @Test func aVariableOfTheProcessIsAskedAboutOnce() async throws {
        let driver = try explore(
            "@k = {{$processEnv KEY}}\nGET http://127.0.0.1:1/a?k={{k}}", process: ["KEY": "mine-alone"])
        try await driver.press("\n\n")
        driver.expect("sends $KEY, of your environment, to http://127.0.0.1:1", without: "mine-alone")
        try await driver.press("n\n")
        #expect(transport.requests.isEmpty)
        try await driver.press("yr")
        #expect(transport.requests.map(\.url.query) == ["k=mine-alone", "k=mine-alone"])
    }
}
