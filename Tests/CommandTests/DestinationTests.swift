import ExplorerDemo
import Foundation
import Libretto
import TestSupport
import Testing

/// Two demo servers as production and staging.
@Suite final class DestinationTests {
    let home: Home
    let production: DemoServer
    let staging: DemoServer

    init() async throws {
        home = try Home()
        production = try DemoServer()
        staging = try DemoServer()
        try await home.run("add production \(production.url)/openapi.json")
        try await home.run("add staging \(staging.url)/openapi.json")
    }

    deinit {
        production.stop()
        staging.stop()
    }

    /// The names of the servers that have lost station 7.
    var changed: [String] {
        get async throws {
            var names: [String] = []
            for name in ["production", "staging"] where try await home.run("get @\(name)/stations/7").status != 0 {
                names.append(name)
            }
            return names
        }
    }

    func file(_ text: String) throws -> String {
        try home.folder.write(text.replacing("PRODUCTION", with: production.url.absoluteString), to: "a.http").path
    }

    @Test(arguments: [
        "@base = PRODUCTION\nDELETE {{base}}/stations/7", "DELETE /stations/7", "DELETE PRODUCTION/stations/7",
    ])
    func aRunGoesToTheProfilesServer(text: String) async throws {
        let result = try await home.run("run \(file(text)) --profile staging")
        #expect(result.status == 0, "\(result.output)\(result.errors)")
        #expect(try await changed == ["staging"])
    }

    @Test func anotherDescriptionIsCalledOnTheProfilesServer() async throws {
        try await home.run("call \(production.url)/openapi.json deleteStation id=7 --profile staging")
        #expect(try await changed == ["staging"])
    }

    @Test func anAddressOnAnotherServerIsRefused() async throws {
        let result = try await home.run("delete \(production.url)/stations/7 --profile staging")
        #expect(result.status == 2 && result.errors.contains("on the server of @production"))
        #expect(try await changed == [])
    }
}
