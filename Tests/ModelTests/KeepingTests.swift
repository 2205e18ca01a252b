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
        let kept = try String(contentsOf: driver.home[".local/state/libretto/history.json"], encoding: .utf8)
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
        #expect(throws: StorageError.self) { try Driver(home: home) { $0.profileName = "b" } }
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
        try await driver.open().press("rr")
        driver.expect("1 error (e)", "1 item")
        try await driver.press("e")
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
