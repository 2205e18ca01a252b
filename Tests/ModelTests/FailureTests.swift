import Libretto
import LibrettoTesting
import TestSupport
import Testing

@Suite struct FailureTests {
    @Test func aFailureReplacesTheOldResult() async throws {
        let driver = try await Driver.onDemo()
        try await driver.press("\n\n")
        driver.expect("Heather Ridge")
        driver.demo?.stop()
        try await driver.press("r")
        let message = String(NetworkError(.refused).localizedDescription.prefix(30))
        driver.expect(message, "refused", "Cause", "Try", "Trace", without: "Heather Ridge", "200 ·")
    }

    @Test func everyErrorIsListedAndOneKeyRetries() async throws {
        let driver = try await Driver.onDemo()
        try await driver.press("e")
        driver.expect("Nothing has gone wrong.")
        try await driver.press("o/errors/404\no/errors/500\no/stations/7\n")
        driver.expect("2 errors (e)")
        try await driver.press("ej")
        driver.expect("500  GET /errors/500", "404  GET /errors/404", "Server says", "attempt 404", "Try")
        try await driver.press("r")
        driver.expect("/errors/404", "1 error (e)", without: "Heather Ridge")
    }

    @Test func fieldErrorsPointAtTheirFields() async throws {
        let driver = try await Driver.onDemo()
        try await driver.press("/failInvalid\n\n")
        driver.expect("422", "Fields", "Enter fix the form")
        try await driver.press("\n")
        let lines = driver.explorer.render().lines
        for name in ["from", "to"] {
            let row = try #require(lines.firstIndex { $0.contains("query   \(name) ") })
            #expect(lines[row + 1].contains("✗"))
        }
    }

    @Test func aLongFieldErrorIsWrapped() async throws {
        let reply = #"{"errors": [{"field": "q", "message": "\#(String(repeating: "no ", count: 40))ending"}]}"#
        let paths = #"{"/a": {"get": {"parameters": [{"name": "q", "in": "query"}]}}}"#
        let driver = try Driver.describing(paths, transport: MockTransport(status: 422, body: Data(reply.utf8)))
        try await driver.press("\n\n\nf")
        driver.expect("✗ no no", "ending", without: "Server says")
    }

    @Test func aWaitToRetrySaysSo() async throws {
        let driver = try Driver(transport: MockTransport(status: 429, headers: ["Retry-After": "3000"])) {
            $0.retries = 3
            $0.limits.timeout = .seconds(3600)
        }
        try driver.start(at: "127.0.0.1:1/busy")
        _ = await eventually(seconds: 120) {
            driver.explorer.catchUp()
            return driver.screen.contains("Retry")
        }
        driver.expect("Status 429 · Retry 1 of", "Retry-After", "Esc cancel")
        try await driver.press("⎋")
    }

    @Test func aFieldErrorInABodyPointsAtItsLine() async throws {
        let reply = #"{"detail": [{"loc": ["body", "size"], "msg": "Too small"}]}"#
        let paths =
            #"{"/a": {"post": {"requestBody": {"content": {"application/json": {"example": {"a": 1, "size": 0}}}}}}}"#
        let driver = try Driver.describing(paths, transport: MockTransport(status: 422, body: Data(reply.utf8)))
        try await driver.press("\n\ny\n")
        driver.expect("✗ size: Too small")
        let grid = driver.explorer.render()
        let marked = grid.lines.indices.filter {
            grid.row($0).contains { $0.style.isUnderlined && $0.style.color == .red }
        }
        #expect(marked.map { grid.lines[$0].contains(#""size": 0"#) } == [true])
    }

    @Test func damagedJSONIsAFailureWhoseBodyCanStillBeRead() async throws {
        let driver = try await Driver.showing(#"{"items": [1, 2"#)
        driver.expect("✗", "line 1")
        try await driver.press("3")
        driver.expect(#"{"items": [1, 2"#)
    }

    @Test func aFailureInsideA200IsPointedOut() async throws {
        try await Driver.showing(#"{"ok": false, "error": "not_authed"}"#).expect("reports a failure", "not_authed")
    }
}
