import ExplorerCatalog
import ExplorerSession
import ExplorerStorage
import Libretto
import LibrettoTesting
import TestSupport
import Testing

@Suite struct KeepingTests {
    @Test func historyAndSavedRequestsOutliveTheExplorer() async throws {
        let first = try await Driver.onDemo()
        try await first.press("/getStation\n7\nSseventh\n⎋␕i␕8\n")
        let second = try await Driver.onDemo(home: first.home)
        try await second.press("H")
        second.expect("id=8", "id=7")
        try await second.press("/id=7\n")
        second.expect("just now", "1 of 1", without: "id=8")
        try await second.press("/x\n\nd")
        second.expect("None matches.")
        try await second.press("⎋Br")
        second.expect("Heather Ridge")
        try await second.press("Bdy")
        second.expect("No request is saved.")
    }

    @Test func aSecretIsNotKeptAndItsMaskIsNeverSent() async throws {
        let driver = try await Driver.onDemo()
        driver.editor = { _ in #"{"username": "demo", "password": "hunter2"}"# }
        try await driver.press("/login\nE\ny⎋⎋/account\nihunter2\n")
        let kept = try await run(["grep", "-r", "", driver.home.url.path]).output
        #expect(kept.contains("/login") && kept.contains("/account") && !kept.contains("hunter2"))
        try await driver.press("Hjr\n")
        driver.expect("A secret here was not stored.", without: "Send this")
    }

    @Test func aBodyThatIsNotKeptIsNamedAsSuch() async throws {
        let driver = try await Driver.showing("{}")
        try await driver.press("⎋ji<a/>⎋Sxml\n")
        driver.expect("without its body")
        try await driver.press("B\n")
        driver.expect("Only a JSON body", without: "REDACTED")
    }

    @Test func savingSaysWhatItWithheld() async throws {
        let driver = try await Driver.showing("{}")
        driver.editor = { _ in #"{"max_tokens": 100, "key": "color", "pin": 1234}"# }
        try await driver.press("⎋ESone\n")
        driver.expect("Saved “one”, without pin.")
        try await driver.press("B")
        driver.expect(#"{"max_tokens": 100, "key": "color", "pin": "REDACTED"}"#)
    }

    @Test func aCallIsReplayedOnItsOwnServerAndAnOldEntryAsks() async throws {
        let transport = MockTransport(status: 204)
        let driver = try Driver(transport: transport)
        let items = [("Production", 1), ("Staging", 2)].map {
            #"{"name": "\#($0)", "request": {"method": "DELETE", "url": "http://127.0.0.1:\#($1)/cache"}}"#
        }
        let collection = #"{"info": {"name": "Caches"}, "item": [\#(items.joined(separator: ","))]}"#
        driver.explorer.open(APIDescription(try Catalog(Data(collection.utf8))))
        let old = #"{"version": 1, "history": [{"api": "Caches", "method": "DELETE", "target": "/cache"}]}"#
        try driver.home.write(old, to: ".local/state/libretto/history.json")
        try await driver.press("/staging\n\nySclear\nHryBryHGr")
        driver.expect("Which DELETE /cache is it?", "http://127.0.0.1:1  Production", "http://127.0.0.1:2  Staging")
        try await driver.press("j\ny")
        #expect(transport.requests.map(\.url.port) == [2, 2, 2, 2])
    }

    @Test func aWriteThatWasStoredUnderAnotherProfileSaysSo() async throws {
        let driver = try Driver.describing(#"{"/cache": {"delete": {}}}"#, transport: MockTransport(status: 204))
        try await driver.press("Pnstaging⇥http://127.0.0.1:2\n\n\nyPk\nHr")
        driver.expect("DELETE http://127.0.0.1:1/v1/cache", "stored for another server: http://127.0.0.1:2")
    }

    @Test func aProfileIsMadeUsedAndPutAway() async throws {
        let driver = try await Driver.onDemo(environment: ["DEMO_KEY": "demo-key"])
        try await driver.press("Pnwork⇥⇥demo-key\n")
        driver.expect("Give the name of an environment variable", "New profile")
        try await driver.press("␕DEMO_KEY⎋+X-Team: maps\n\n/usage\n")
        driver.expect("profile work", "from the profile")
        try await driver.press("\n4")
        driver.expect("Response 200", "X-Team")
        try await driver.press("Pk\nr")
        driver.expect("401", without: "profile work")
    }

    @Test func aProfileNamedAtTheStartReplacesTheServer() async throws {
        let (home, transport) = (try ScratchFolder(), MockTransport(status: 204))
        let profile = Profile(name: "b", base: "http://127.0.0.1:2/b", headers: ["X-Sign": "${SIGN}"])
        try Storage(environment: ["HOME": home.url.path]).save(profile)
        #expect(throws: UsageError.self) { try Driver(home: home) { $0.profileName = "b" } }
        let driver = try Driver(transport: transport, home: home, environment: ["SIGN": "s"]) { $0.profileName = "b" }
        try await driver.press("o/things\n")
        #expect(
            transport.requests.map { [$0.url.absoluteString, $0.headers["X-Sign"]] } == [
                ["http://127.0.0.1:2/b/things", "s"]
            ])
    }

    @Test func aDamagedHistoryIsReportedOnceAndLeftAlone() async throws {
        let driver = try Driver(transport: MockTransport(status: 200, body: Data("[1]".utf8)))
        let file = try driver.home.write("{broken", to: ".local/state/libretto/history.json")
        try await driver.open().press("rH⎋H")
        driver.expect("1 error (e)", "1 of 2")
        try await driver.press("⎋e")
        driver.expect("damaged")
        #expect(try String(contentsOf: file, encoding: .utf8) == "{broken")
    }

    @Test func theCopiedCurlCommandWorks() async throws {
        let driver = try await Driver.onDemo()
        try await driver.press("/account\nidemo-token\nyc")
        driver.expect("curl", "Set ", without: "demo-token")
        let variable = try #require(driver.copied.firstMatch(of: /\$\{?([A-Z_]+)/)?.1)
        let result = try await run(["sh", "-c", driver.copied], environment: [String(variable): "demo-token"])
        #expect(result.output.contains(#""demo""#))
    }

    @Test func swiftIsCopiedWithItsModelsAndPaging() async throws {
        let driver = try await Driver.onDemo()
        try await driver.press("ys")
        for text in ["struct ListStations", "struct Station", "PaginationRequest"] {
            #expect(driver.copied.contains(text))
        }
    }
}
