import ExplorerModel
import ExplorerStorage
import TestSupport
import Testing

struct ProtectionTests {
    let servers: TwoServers
    let removal = "DELETE 1 /v1/items/7 token-of-1"

    init() throws { servers = try TwoServers(statesBase: true) { $0.isProtected = $0.name == "production" } }

    var marks: [Bool] {
        get throws { try Storage(environment: ["HOME": servers.home.url.path]).profiles().map(\.isProtected) }
    }

    @Test func aWriteNeedsTheNameEachTime() async throws {
        let driver = try await servers.explore()
        driver.expect("PROTECTED  production")
        try await driver.call("remove", id: 7)
        driver.expect("Type production and press Enter", "DELETE http://127.0.0.1:1/v1/items/7")
        try await driver.press("y\n")
        driver.expect("Nothing was sent")
        #expect(servers.calls == [])
        try await driver.press("\nproduction\n")
        #expect(servers.calls == [removal])
        for keys in ["ry\n", "Hry\n"] { try await driver.press(keys) }
        #expect(servers.calls == [removal])
    }

    @Test func anEditNeedsTheNameToo() async throws {
        let driver = try await servers.explore()
        driver.editor = { $0.replacing(#""n""#, with: #""m""#) }
        try await driver.call("list")
        try await driver.press("Ey")
        #expect(servers.calls.allSatisfy { $0.hasPrefix("GET") })
        try await driver.press("production\n")
        #expect(servers.calls.last == "PATCH 1 /v1/items/1 token-of-1")
    }

    @Test func theListSetsAndClearsTheMark() async throws {
        let driver = try await servers.explore()
        try await driver.press("Ppy")
        #expect(try marks == [false, false])
        driver.expect("profile production", without: "PROTECTED")
        try await driver.press("p")
        #expect(try marks == [true, false])
        try await driver.press("i\n")
        #expect(try marks == [true, false])
        driver.expect("PROTECTED  production")
    }
}
