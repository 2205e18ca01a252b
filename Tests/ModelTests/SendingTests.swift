import ExplorerScreen
import Libretto
import LibrettoTesting
import TestSupport
import Testing

@Suite struct SendingTests {
    let transport = MockTransport(status: 200, body: Data(#"{"done": true}"#.utf8))
    let paths = """
        {"/repos/{owner}": {"get": {"parameters": [
            {"name": "sort", "in": "query", "schema": {"enum": ["new", "old"], "default": "new"}},
            {"name": "ids", "in": "query", "style": "pipeDelimited", "explode": false,
             "schema": {"type": "array", "items": {"type": "integer"}}},
            {"name": "X-Mode", "in": "header", "schema": {"enum": ["${HOME}"]}}]}},
         "/notes": {"post": {"requestBody": {"required": true, "content": {"application/json": {"example": {"text": "hi"}}}}}},
         "/blobs": {"put": {"requestBody": {"content": {"application/octet-stream": {}}}}}}
        """

    var bodies: [String] { transport.requests.map { String(decoding: $0.body?.data ?? Data(), as: UTF8.self) } }

    @Test func requiredValuesAreCheckedAndUnsetOnesLeftOut() async throws {
        let driver = try Driver.describing(paths, transport: transport)
        try await driver.press("\n\n")
        driver.expect("✗ The path parameter 'owner' is required.")
        #expect(transport.requests.isEmpty)
        try await driver.press("a/q b\n")
        #expect(transport.requests.map(\.url.absoluteString) == ["http://127.0.0.1:1/v1/repos/a%2Fq%20b"])
        driver.expect("done: true")
    }

    @Test func pickersAndStylesAreHonoured() async throws {
        let driver = try Driver.describing(paths, transport: transport)
        try await driver.press("\nme⇥i")
        driver.expect("not set", "old")
        try await driver.press("jj\nj1,x\n")
        driver.expect("✗ The query parameter 'ids' must be")
        try await driver.press("␕1,2⇥l+X-Team: a\n+debug=1\n\n")
        let request = try #require(transport.requests.first)
        #expect(request.url.query == "sort=old&ids=1%7C2&debug=1")
        #expect([request.headers["X-Team"], request.headers["X-Mode"]] == ["a", "${HOME}"])
    }

    @Test func anUnsafeMethodAsksEveryTime() async throws {
        let driver = try Driver.describing(paths, transport: transport)
        try await driver.press("/notes\n")
        driver.expect(#""text": "hi""#)
        try await driver.press("\n\n\n")
        driver.expect("Send this POST?")
        try await driver.press("⎋")
        #expect(bodies.isEmpty)
        try await driver.press("\nyr")
        driver.expect("Send this POST?")
        #expect(try bodies.map { try JSON(parsing: $0) } == [["text": "hi"]])
    }

    @Test func theBodyIsEditedInPlaceOrInAnEditor() async throws {
        let driver = try Driver.describing(paths, transport: transport)
        try await driver.press("/notes\ni,⎋\n")
        driver.expect("✗ The body cannot be sent.")
        driver.editor = { _ in throw SetupFailure("No editor.") }
        try await driver.press("E")
        driver.expect("No editor.", ",{")
        driver.editor = { $0.dropFirst().replacing("hi", with: "ho") + "\n" }
        try await driver.press("E\ny")
        #expect(bodies == ["{\n  \"text\": \"ho\"\n}"])
    }

    @Test func aClearedBodyGoesBackToItsExample() async throws {
        let driver = try Driver.describing(paths, transport: transport)
        try await driver.press("/notes\nx")
        driver.expect("x example", without: #""hi""#)
        try await driver.press("xz")
        driver.expect(#""text": "hi""#, "Press i to type")
    }

    @Test func aFieldOfALongFormIsFoundByName() async throws {
        let names = (0..<40).map { "name_\($0)" } + ["name"]
        let parameters = names.map { #"{"name": "\#($0)", "in": "query"}"# }.joined(separator: ",")
        let driver = try Driver.describing(#"{"/a": {"get": {"parameters": [\#(parameters)]}}}"#, transport: transport)
        try await driver.press("\n/name\nx⎋/_7\ny⎋")
        driver.expect("2 of 41 set", "/ find field")
        try await driver.press("\n")
        #expect(transport.requests.map(\.url.query) == ["name_7=y&name=x"])
    }

    @Test func aFileCanBeTheBody() async throws {
        let driver = try Driver.describing(paths, transport: transport)
        try await driver.press("/blobs\n")
        driver.explorer.handle(.paste(driver.home["blob"].path + "\n"))
        try await driver.press("\n")
        driver.expect("✗", without: "Send this")
        try driver.home.write("12345", to: "blob")
        try await driver.press("\ny")
        #expect(transport.requests.map(\.body?.length) == [5])
    }

    @Test func keysWorkWhileWaitingAndACancelledCallCanBeSentAgain() async throws {
        let driver = try Driver(transport: MockTransport(status: 200, delay: .seconds(3600)))
        try driver.start(at: "127.0.0.1:1/slow")
        driver.expect("Waiting for the reply", "Esc cancel", "GET http://127.0.0.1:1/slow")
        #expect(driver.explorer.refreshInterval != nil)
        try await driver.press("?", settling: false)
        driver.expect("Anywhere")
        try await driver.press("⎋", settling: false)
        try await driver.press("⎋")
        driver.expect("Cancelled.")
        #expect(driver.explorer.refreshInterval == nil)
        try await driver.press("r", settling: false)
        driver.expect("Waiting for the reply", "GET http://127.0.0.1:1/slow")
        try await driver.press("⎋")
    }

    @Test func credentialsComeFromTheFormOrTheEnvironment() async throws {
        let driver = try await Driver.onDemo(environment: ["MY_KEY": "demo-key"])
        try await driver.press("/account\n\n")
        driver.expect("401", "bearerAuth")
        try await driver.press("⎋idemo-token")
        driver.expect("••••••••••", without: "demo-token")
        try await driver.press("\n4")
        driver.expect("Response 200", "Authorization", without: "demo-token")
        try await driver.press("⎋⎋/usage\ni${NO_KEY}\n")
        driver.expect("NO_KEY is not set")
        try await driver.press("␕${MY_KEY}\n")
        driver.expect("200")
        try await driver.press("yc")
        #expect(driver.copied.contains("MY_KEY") && !driver.copied.contains("demo-key"))
    }

    @Test func commonHeadersStayWithTheirServer() async throws {
        let driver = try await Driver(transport: transport) { $0.headers = ["X-Key": "k"] }.open()
        try await driver.press("ohttp://127.0.0.1:1/b\nohttp://127.0.0.1:2/c\n")
        #expect(transport.requests.map { $0.headers["X-Key"] } == ["k", "k", nil])
    }
}
