import Foundation
import Libretto
import TestSupport
import Testing

struct DescriptionTests {
    let source: String

    init() throws { source = try demoURL("/openapi.json") }

    @Test func endpointsPrintsOneSafeLineForEachOperation() async throws {
        #expect(try await libretto("endpoints", source).lines.contains { $0.hasPrefix("GET\t/stations/{id}\t") })
        let yaml = "openapi: 3.1.0\npaths:\n  /a:\n    get: {summary: \"two\\n\\tlines \\e[2J\"}\n    put: {}\n"
        #expect(
            try await libretto("endpoints", "-", input: Data(yaml.utf8)).output
                == "GET\t/a\ttwo lines ␛[2J\nPUT\t/a\t\n")
        let missing = try await libretto("endpoints", "absent.yaml")
        #expect(missing.status == 1 && missing.errors.contains("absent.yaml"))
    }

    @Test func callSendsAnOperationByEitherName() async throws {
        #expect(try await libretto("call", source, "getStation", "id=7").json["id"] == 7)
        #expect(try await libretto("call", source, "GET /stations/{id}", "id=8").json["id"] == 8)
        #expect(try await libretto("call", source, "listSensors", "--all").lines.count == 920)
        let moved = try await libretto("call", source, "getStation", "id=7", "--base", faultURL("/echo/v2"))
        #expect(moved.output.contains("/echo/v2/stations/7"))
    }

    @Test(arguments: [
        ("getStation", "id"), ("getStations", "getStation"), ("getStation id=x", "id"),
        ("getStation 7", "NAME=VALUE"), ("getStation id=1 colour=red", "colour"),
        ("deleteStation id=1 --all", "GET and POST"),
    ])
    func aCallThatCannotBeBuiltExits2(words: String, named: String) async throws {
        let result = try await libretto(["call", source] + words.split(separator: " ").map(String.init))
        #expect(result.status == 2 && result.data.isEmpty && result.errors.contains(named))
    }

    @Test func aRefusalNamesTheVariableThatWouldHelp() async throws {
        let refused = try await libretto("call", source, "getAccount")
        #expect(refused.status == 4)
        let variable = try #require(refused.errors.firstMatch(of: /Set (\w+) to/)).1
        #expect(
            try await libretto("call", source, "getAccount", environment: [String(variable): "demo-token"]).status == 0)
    }

    @Test func aProfileSuppliesTheBaseAndTheSecrets() async throws {
        let folder = try ScratchFolder()
        let profile =
            #"{"name":"p","base":"\#(try demoURL(""))","headers":{"X-API-Key":"${KEY}"},"secrets":{"bearerAuth":"MINE"}}"#
        try folder.write(#"{"version":1,"profiles":[\#(profile)]}"#, to: "libretto/profiles.json")
        var environment = ["XDG_CONFIG_HOME": folder.url.path, "KEY": "demo-key", "MINE": "demo-token"]
        let usage = try await libretto("get", "/usage", "--profile", "p", "-v", environment: environment)
        #expect(usage.status == 0 && !usage.errors.contains("demo-key"), "\(usage.errors)")
        #expect(
            try await libretto("call", source, "getAccount", "--profile", "p", environment: environment).status == 0)
        environment["KEY"] = nil
        let unset = try await libretto("get", "/usage", "--profile", "p", environment: environment)
        #expect(unset.status == 2 && unset.errors.contains("KEY"))
    }

    @Test func aProfilesSecretServesAPlainURLByItsDescriptionOrByAnAnnouncedGuess() async throws {
        let folder = try ScratchFolder()
        let common = #""base":"\#(try demoURL(""))","secrets":{"bearerAuth":"MINE"}"#
        let profiles = #"{"name":"bare",\#(common)},{"name":"described","source":"\#(source)",\#(common)}"#
        try folder.write(#"{"version":2,"profiles":[\#(profiles)]}"#, to: "libretto/profiles.json")
        let environment = ["XDG_CONFIG_HOME": folder.url.path, "MINE": "demo-token"]
        let guessed = try await libretto("get", "/account", "--profile", "bare", environment: environment)
        #expect(guessed.status == 0 && guessed.errors.contains("Guessed that the secret 'bearerAuth'"))
        let known = try await libretto("get", "/account", "--profile", "described", environment: environment)
        #expect(known.status == 0 && known.errors == "")
        let elsewhere = try await libretto("get", faultURL("/seen"), "--profile", "described", environment: environment)
        #expect(elsewhere.json["authorization"] == false)
    }

    @Test func swiftPrintsRoutesFromADescriptionOrAReply() async throws {
        let described = try await libretto("swift", source, "listStations", "getStation").output
        #expect(described.contains("struct ListStations") && described.contains("struct GetStation"))
        #expect(try await libretto("swift", demoURL("/stations")).output.contains(#".nextURL(at: "next")"#))
        #expect(try await libretto("swift", source).status == 2)
    }
}
