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

    @Test(arguments: ["--profile staging", "@staging"]) func bothSpellingsMeanTheSame(profile: String) async throws {
        let requests = try file("GET PRODUCTION/stations/7")
        let lines = [
            "endpoints PROFILE station", "call PROFILE getStation id=7", "get /stations/7 PROFILE", "get PROFILE",
            "swift PROFILE getStation", "run \(requests) PROFILE --check", "logout PROFILE",
        ]
        for line in lines {
            let result = try await home.run(line.replacing("PROFILE", with: profile))
            #expect(result.status == 0, "\(line): \(result.errors)")
            #expect(!result.output.contains(production.url.absoluteString), "\(line)")
        }
    }

    @Test func aRunNamesItsServerInTheOutputAndTheReport() async throws {
        let report = home.folder["report.xml"]
        let result = try await home.run("run \(file("GET PRODUCTION/stations/7")) @staging --junit \(report.path)")
        #expect(result.output.contains("a.http → \(staging.url)/ (@staging)\n"))
        #expect(try String(contentsOf: report, encoding: .utf8).contains(staging.url.absoluteString))
    }

    @Test func addStoresTheServerThatItPrints() async throws {
        let profiles = try await home.run("profiles").output
        #expect(profiles == "@production\t\(production.url)/\t\n@staging\t\(staging.url)/\t\n")
    }

    @Test(arguments: [
        "delete @production/stations/7", "call @production deleteStation id=7", "run FILE @production",
        "get @production/stations/7 -H X-HTTP-Method-Override:DELETE",
    ])
    func aWriteToAProtectedProfileNeedsYes(line: String) async throws {
        try await home.run("add production \(production.url)/openapi.json --protect")
        try await home.run("add production \(production.url)/openapi.json")
        #expect(try await home.run("profiles").output.contains("protected"))
        let line = try line.replacing("FILE", with: file("GET /stations/1\n###\nDELETE /stations/7"))
        let refused = try await home.run(line + " -v")
        #expect(refused.status == 2 && refused.errors.contains("@production is protected"))
        #expect(!refused.errors.contains("/stations/"), "Something was sent: \(refused.errors)")
        #expect(try await home.run(line + " --yes").status == 0)
        #expect(try await changed == (line.hasPrefix("get") ? [] : ["production"]))
    }

    @Test func aSignInWinsOverTheVariableThatProfilesShare() async throws {
        var home = home
        let help = try await home.run("call @staging getAccount --help").output
        home.environment[String(try #require(help.firstMatch(of: /LIBRETTO_\w+/)).0)] = "of-production"
        #expect(try await home.run("call @staging getAccount").status == 4)
        try await home.run("login @staging --flow token", typing: "demo-token\n")
        #expect(try await home.run("call @staging getAccount").status == 0)
    }

    @Test func aFailedCheckOfANeededRequestStopsCallAsItDoesRun() async throws {
        let text = """
            # @name one
            # @expect $.id == 8
            GET /stations/7
            ###
            # @name remove
            DELETE /stations/{{one.response.body.$.id}}
            """
        let result = try await home.run("call \(file(text)) remove @staging")
        #expect(result.status == 1 && result.errors.contains("'one' had to be sent first, and failed"))
        #expect(try await changed == [])
    }

    @Test func aWriteThatLacksSomethingNeedsForce() async throws {
        let requests = try file("# @no-cookie-jar\nDELETE /stations/7")
        let refused = try await home.run("run \(requests) @staging")
        #expect(refused.status == 2 && refused.errors.contains("--force"))
        #expect(try await changed == [])
        try await home.run("run \(requests) @staging --force")
        #expect(try await changed == ["staging"])
    }

    @Test(arguments: ["http://ada:hunter22@HOST/openapi.json", "http://HOST/openapi.json?api_key=hunter22"])
    func anAddressWithASecretLeavesNothingBehind(address: String) async throws {
        let host = staging.url.absoluteString.replacing("http://", with: "")
        #expect(try await home.run("add other " + address.replacing("HOST", with: host)).status != 0)
        #expect(try await run(["grep", "-r", "hunter22", home.folder.url.path]).status == 1)
    }

    @Test(arguments: 0..<2 as Range<UInt64>) func noRunOrCallReachesTheOtherServer(seed: UInt64) async throws {
        var random = SeededGenerator(seed: seed)
        let servers = ["production": production.url.absoluteString, "staging": staging.url.absoluteString]
        for _ in 0..<8 {
            let (name, own) = try #require(servers.sorted(by: <).randomElement(using: &random))
            let written = try #require(servers.values.sorted().randomElement(using: &random))
            let start = try #require(["", written, "{{base}}"].randomElement(using: &random))
            let requests = try file("@base = \(written)\n# @name a\nGET \(start)/stations/7")
            let command = try #require(["run \(requests)", "call \(requests) a"].randomElement(using: &random))
            let log = try await home.run("\(command) -v " + (Bool.random(using: &random) ? "@" : "--profile ") + name)
                .errors
            let sent = log.split(separator: "\n").filter { $0.hasPrefix("--> ") }
            #expect(!sent.isEmpty && sent.allSatisfy { $0.contains(own + "/") }, "\(command): \(log)")
        }
    }

    @Test(arguments: [
        #"{"info": {"name": "A", "_postman_id": "1"}, "item": [{"request": "SERVER/stations"}]}"#,
        "openapi: 3.1.0\nservers: [url: /]\npaths: {/a: {get: {}}, /b: {get: {servers: [url: 'SERVER']}}}",
        "openapi: 3.1.0\nservers: [url: 'SERVER']\npaths: {/a: {get: {}}}",
    ])
    func aDescriptionThatNamesAnotherProfilesServerIsNotAdded(text: String) async throws {
        try home.folder.write(text.replacing("SERVER", with: production.url.absoluteString), to: "served/api.yaml")
        let folder = home.folder["served"].path
        let server = try ChildProcess(["python3", "-u", "-m", "http.server", "-b", "127.0.0.1", "-d", folder, "0"])
        defer { server.signal() }
        let address = String(try #require(try await server.firstLines(1)[0].firstMatch(of: /http:[\/\d.:]+/)).0)
        let refused = try await home.run("add third \(address)api.yaml")
        #expect(refused.status == 2 && refused.errors.contains("the server of @production"), "\(refused.errors)")
        #expect(try await home.run("add third \(address)api.yaml --base \(address)").status == 0)
    }

    @Test func addingAgainTakesAnotherDescriptionOfTheSameAPI() async throws {
        for (file, title, path) in [("a", "Flows", "/"), ("b", "Flows", "/api"), ("c", "Shop", "/shop")] {
            let text = "openapi: 3.1.0\ninfo: {title: \(title)}\nservers: [url: \(path)]\npaths: {/a: {get: {}}}"
            try home.folder.write(text, to: "served/\(file).yaml")
        }
        let folder = home.folder["served"].path
        let server = try ChildProcess(["python3", "-u", "-m", "http.server", "-b", "127.0.0.1", "-d", folder, "0"])
        defer { server.signal() }
        let address = String(try #require(try await server.firstLines(1)[0].firstMatch(of: /http:[\/\d.:]+/)).0)
        #expect(try await home.run("add third \(address)a.yaml").status == 0)
        #expect(try await home.run("add third \(address)b.yaml").errors.contains("Server: \(address)api\n"))
        #expect(try await home.run("add third \(address)c.yaml").errors.contains("Choose another name"))
    }

    @Test(arguments: [
        "GET PRODUCTION/account\nAuthorization: Bearer demo-token",
        "GET PRODUCTION/account\nAuthorization: Basic ada:demo-token",
        "@base = PRODUCTION\n@key = demo-token\nGET {{base}}/echo?api_key={{key}}",
        "@base = PRODUCTION\n@password = demo-token\nPOST {{base}}/echo\n\n{\"a\": \"{{password}}\"}",
    ])
    func aLoginThatAFileHasForOneServerDoesNotGoToAnother(text: String) async throws {
        let requests = try file(text)
        let refused = try await home.run("run \(requests) @staging -v")
        #expect(refused.status == 2 && refused.errors.contains("is not sent to @staging"), "\(refused.errors)")
        #expect(!refused.errors.contains("--> GET \(staging.url)/account") && !refused.errors.contains("demo-token"))
        for destination in ["@production", "--base \(staging.url)"] {
            #expect(try await home.run("run \(requests) \(destination)").status != 2)
        }
    }

    @Test(arguments: [
        "GET /echo\nAuthorization: Bearer {{pw}}", "GET PRODUCTION/echo\nX-Shop: {{pw}}", "GET {{base}}/bot{{pw}}/x",
        "POST {{base}}/echo\nContent-Type: application/x-www-form-urlencoded\n\nclient_secret={{pw}}",
    ])
    func anEnvironmentsSecretStaysWithItsServerWhereverItStands(text: String) async throws {
        let requests = try file(text)
        try home.folder.write(#"{"live": {"base": "\#(production.url)"}}"#, to: "http-client.env.json")
        try home.folder.write(#"{"live": {"pw": "demo-token"}}"#, to: "http-client.private.env.json")
        let refused = try await home.run("run \(requests) @staging --env live")
        #expect(refused.status == 2 && refused.errors.contains("is not sent to @staging"), "\(refused.errors)")
        #expect(try await home.run("run \(requests) @production --env live").status != 2)
    }

    @Test func aWriteWhoseLoginIsEmptyOrLeftBehindIsRefused() async throws {
        let empty = try file("@token =\nDELETE /stations/7\nAuthorization: Bearer {{token}}")
        #expect(try await home.run("run \(empty) @staging").errors.contains("--force"))
        let address = production.url.absoluteString.replacing("://", with: "://ada:pw@")
        #expect(try await home.run("run \(file("DELETE \(address)/stations/7")) @staging").status == 2)
        #expect(try await changed.isEmpty)
    }

    @Test func exportedSwiftFollowsNoRedirectThatTheRequestForbids() async throws {
        let requests = try file("# @name a\n# @no-redirect\nGET PRODUCTION/echo")
        #expect(try await home.run("swift \(requests) a").output.contains("CallLimits(maxRedirects: 0)"))
    }

    @Test func aTokenThatIsGivenForTheCallGoesToAnyServer() async throws {
        let requests = try file("@base = PRODUCTION\nGET {{base}}/account\nAuthorization: Bearer {{token}}")
        try home.folder.write(#"{"test": {"token": "demo-token"}}"#, to: "http-client.env.json")
        for given in ["token=demo-token", "--env test"] {
            #expect(try await home.run("run \(requests) @staging \(given)").status == 0, "\(given)")
        }
    }

    @Test func theLoginOfAnotherServersEnvironmentGivesWayToTheProfiles() async throws {
        let items = """
            info: {name: A, _postman_id: 1}
            item: [{name: Echo, request: {url: '{{base}}/echo', auth: {type: bearer, bearer: {token: '{{token}}'}}}}]
            """
        let values = "values: [{key: base, value: '\(production.url)'}, {key: token, value: of-production}]"
        let call = try
            "call \(home.folder.write(items, to: "a.yaml").path) Echo --env \(home.folder.write(values, to: "env.yaml").path)"
        #expect(try await home.run(call + " @production").output.contains("Bearer of-production"))
        let refused = try await home.run(call + " @staging")
        #expect(refused.status == 2 && refused.output.isEmpty)
        try await home.run("login @staging --flow token", typing: "of-staging\n")
        #expect(try await home.run(call + " @staging").output.contains("Bearer of-staging"))
    }

    @Test func aVariableThatTwoProfilesWouldReadGoesToNeither() async throws {
        var home = home
        let variable = "LIBRETTO_WEATHER_STATIONS_BEARER_AUTH"
        home.environment[variable] = "demo-token"
        let refused = try await home.run("call @staging getAccount")
        #expect(refused.status == 4 && refused.errors.contains("Set \(variable)_STAGING"), "\(refused.errors)")
        home.environment[variable + "_STAGING"] = "demo-token"
        #expect(try await home.run("call @staging getAccount").status == 0)
        #expect(try await home.run("call @production getAccount").status == 4)
        home.environment[variable] = nil
        let third = try DemoServer()
        defer { third.stop() }
        #expect(try await home.run("call @staging getAccount --base \(third.url)").status == 4)
    }

    @Test func aProfileOfAnotherAPILeavesTheVariableInUse() async throws {
        var home = try Home()
        home.environment["LIBRETTO_WEATHER_STATIONS_BEARER_AUTH"] = "demo-token"
        let other = try home.folder.write(
            "openapi: 3.1.0\ninfo: {title: Shop}\npaths: {/a: {get: {}}}", to: "shop.yaml")
        try await home.run("add shop \(other.path) --base \(production.url)")
        try await home.run("add weather \(staging.url)/openapi.json")
        #expect(try await home.run("call @weather getAccount").status == 0)
    }

    @Test(arguments: ["", " @staging"]) func aRefusedRunNamesItsServerInTheReport(profile: String) async throws {
        let report = home.folder["report.xml"]
        let result = try await home.run("run \(file("GET PRODUCTION/{{unset}}")) --junit \(report.path)" + profile)
        let text = try String(contentsOf: report, encoding: .utf8)
        #expect(
            result.status == 2
                && text.contains(#"name="server" value="\#((profile.isEmpty ? production : staging).url)"#))
        #expect(text.contains(#"name="profile" value="staging""#) == !profile.isEmpty)
    }
}
