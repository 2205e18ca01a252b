import ExplorerScreen
import Libretto
import LibrettoTesting
import TestSupport
import Testing

@Suite struct BodyFormTests {
    let transport = Forge.transport()
    let upload = """
        {"/docs": {"post": {"requestBody": {"content": {
            "application/json": {"schema": {"properties": {"link": {"type": "string"}, "password": {"type": "string"}}}},
            "multipart/form-data": {"schema": {"properties": {"scan": {"type": "string", "format": "binary"}}}}}}}}}
        """

    @Test func aPatchOffersItsMembersAndSendsOnlyThoseThatAreTyped() async throws {
        let driver = try Driver.describing(Forge.paths, transport: transport)
        try await driver.press("/patch issues\n")
        driver.expect("body    title", "body    due", without: "2030")
        try await driver.press("a⇥b⇥7⎋jjiNew\n")
        driver.expect("Send this PATCH?", #"{"title":"New"}"#)
        try await driver.press("y")
        #expect(transport.lastBody == ["title": "New"])
    }

    @Test func theConfirmationHidesTheBodysSecrets() async throws {
        let driver = try Driver.describing(upload, transport: transport)
        try await driver.press("\njjjiabc\n")
        driver.expect("Send this POST?", #""password":"#, without: "abc")
    }

    @Test func anotherBodyTypeIsChosenAndItsFileCompleted() async throws {
        let driver = try Driver.describing(upload, transport: transport)
        try driver.home.write("12345", to: "scans/page one.txt")
        try driver.home.write("", to: "scans/page two.txt")
        try await driver.press("\njjikept⎋kkll")
        driver.expect("scan", without: "body    link")
        try await driver.press("ji~/sc⇥⇥")
        driver.expect("page one.txt  page two.txt")
        try await driver.press("o⇥\ny")
        let request = try #require(transport.requests.last)
        #expect(request.headers["Content-Type"]?.hasPrefix("multipart/form-data; boundary=") == true)
        #expect(request.body?.pieces.compactMap(\.file?.lastPathComponent) == ["page one.txt"])
        try await driver.press("⎋kh\ny")
        #expect(transport.lastBody == ["link": "kept"])
        try await driver.press("Hj\n")
        driver.expect("multipart/form-data", "scan", without: "body    link")
    }

    @Test(arguments: [
        (#"{"data": {"me": null}, "errors": [{"message": "No such field"}]}"#, true),
        (#"{"ok": false, "error": "No such field"}"#, true),
        (#"{"id": 3, "status": "failed", "error": "No such field"}"#, false),
    ])
    func aFailureInsideA200IsAnError(body: String, isError: Bool) async throws {
        let driver = try await Driver.showing(body)
        driver.expect("No such field", "2 tree")
        #expect(driver.screen.contains("1 error (e)") == isError)
    }

    @Test(arguments: [
        (#"attachment; filename="a; \"b\".csv""#, #"a; "b".csv"#), ("attachment; filename=../../.bashrc", "bashrc"),
        ("inline; filename=x; filename*=UTF-8''%E2%80%AE-caf%C3%A9.txt", "café.txt"),
        ("attachment; filename=..", "things.out"),
    ])
    func savingSuggestsTheServersNameMadeSafe(header: String, name: String) async throws {
        let driver = try await Driver.showing("text", headers: ["Content-Disposition": header])
        try await driver.press("wb")
        driver.expect("Save to: \(name) ")
    }
}
