import ExplorerCatalog
import ExplorerModel
import ExplorerSession
import ExplorerStorage
import Libretto
import LibrettoTesting
import TestSupport
import Testing

/// Production on port 1 and staging on port 2. Each has a description, and rows that point to both.
struct TwoServers {
    static let names = ["production", "staging"]
    let transport = MockTransport { request in
        let json: HTTPHeaders = ["Content-Type": "application/json"]
        let item = { (id: Int) in #"{"id": \#(id), "name": "n", "url": "http://127.0.0.1:\#(id)/v1/items/\#(id)"}"# }
        let description = """
            openapi: 3.1.0
            info: {title: Shop}
            servers: [url: /v1]
            security: [key: []]
            components: {securitySchemes: {key: {type: http, scheme: bearer}}}
            paths:
              /items: {get: {operationId: list}}
              /items/{id}:
                get: {operationId: read}
                delete: {operationId: remove}
                patch: {operationId: change, requestBody: {content: {application/json: {}}}}
              /broken: {post: {operationId: fail}}
            """
        let body =
            switch request.url.lastPathComponent {
            case "openapi.yaml": description
            case "items": "[\(item(1)), \(item(2))]"
            default: item(Int(request.url.lastPathComponent) ?? 1)
            }
        return NetworkResponse(
            status: request.url.path == "/v1/broken" ? 500 : 200, headers: json, body: Data(body.utf8))
    }
    let home: ScratchFolder
    let environment = ["TOKEN_1": "token-of-1", "TOKEN_2": "token-of-2"]

    /// - Parameter statesBase: Whether the profiles have a `base`, or only a `source`.
    init(statesBase: Bool, change: (inout Profile) -> Void = { _ in }) throws {
        home = try ScratchFolder()
        for (port, name) in zip(1..., Self.names) {
            var profile = Profile(
                name: name, source: "http://127.0.0.1:\(port)/openapi.yaml",
                base: statesBase ? "http://127.0.0.1:\(port)/v1" : nil, secrets: ["key": "TOKEN_\(port)"])
            change(&profile)
            try Storage(environment: ["HOME": home.url.path]).save(profile)
        }
    }

    func explore(_ source: String = "@production", configure: (inout SessionSettings) -> Void = { _ in }) async throws
        -> Driver
    {
        var settings = SessionSettings(environment: environment.merging(["HOME": home.url.path]) { $1 })
        settings.profileName = "production"
        settings.retries = 0
        configure(&settings)
        var session = try Session(settings, transport: transport)
        let description = try await session.open(source: source)
        let driver = try Driver(home: home, session: session)
        driver.explorer.open(description)
        return driver
    }

    /// Such as `DELETE 2 /v1/items/7 token-of-2`.
    var calls: [String] {
        transport.requests.filter { $0.url.path != "/openapi.yaml" }.map {
            let token = $0.headers["Authorization"]?.replacing("Bearer ", with: "") ?? "none"
            return "\($0.method) \($0.url.port ?? 0) \($0.url.path) \(token)"
        }
    }
}

extension Driver {
    func useProfile(_ name: String?) async throws {
        try await press("Pg" + ["", "j", "jj"][name.flatMap(TwoServers.names.firstIndex).map { $0 + 1 } ?? 0] + "\n")
    }

    func call(_ operation: String, id: Int? = nil) async throws {
        try await press("⎋⎋⎋⎋⎋/\(operation)\n" + (id.map { "⎋xi\($0)" } ?? "") + "\n")
    }
}

struct DestinationTests {
    @Test(arguments: [false, true]) func aSwitchChangesServerAndCredentialsTogether(statesBase: Bool) async throws {
        let servers = try TwoServers(statesBase: statesBase)
        let driver = try await servers.explore()
        try await driver.call("remove", id: 7)
        try await driver.press("n")
        try await driver.useProfile("staging")
        driver.expect("http://127.0.0.1:2/v1", "profile staging", without: "127.0.0.1:1")
        try await driver.press("\ny")
        #expect(servers.calls == ["DELETE 2 /v1/items/7 token-of-2"])
    }

    @Test func theFlagsStayWithTheServerThatTheyWereWrittenFor() async throws {
        let servers = try TwoServers(statesBase: true)
        let driver = try await servers.explore {
            $0.baseURL = URL(string: "http://127.0.0.1:3/v1")
            $0.headers = ["Authorization": "Bearer given"]
        }
        for name in ["staging", "production"] {
            try await driver.useProfile(name)
            try await driver.call("list")
        }
        #expect(servers.calls == ["GET 2 /v1/items token-of-2", "GET 3 /v1/items given"])
    }

    @Test(arguments: ["Hr", "Br"]) func aStoredCredentialStaysWithItsServer(keys: String) async throws {
        let servers = try TwoServers(statesBase: true) { $0.secrets = [:] }
        let driver = try await servers.explore()
        try await driver.call("list")
        try await driver.press("⎋+Authorization: Bearer ${TOKEN_1}\n\nSkept\n")
        try await driver.useProfile("staging")
        try await driver.press(keys)
        #expect(servers.calls.suffix(2) == ["GET 1 /v1/items token-of-1", "GET 2 /v1/items none"])
    }

    @Test func aProfileThatCannotBeUsedChangesNothingAndSaysSo() async throws {
        let servers = try TwoServers(statesBase: false) { if $0.name == "staging" { $0.source = "/absent.yaml" } }
        let driver = try await servers.explore()
        try await driver.useProfile("staging")
        try await driver.press("j\n")
        driver.expect("The profile cannot be used", "Calls still go to http://127.0.0.1:1/v1", "profile production")
    }

    @Test func withoutItsProfileNoOperationOfProductionStaysOpen() async throws {
        let driver = try await TwoServers(statesBase: false).explore()
        try await driver.useProfile(nil)
        driver.expect("Using no profile", without: "/items", "127.0.0.1:1")
    }

    @Test func aFileOfRequestsStaysOpenAndFollowsTheProfile() async throws {
        let servers = try TwoServers(statesBase: false)
        let file = try servers.home.write("@base = http://127.0.0.1:1/v1\nGET {{base}}/items", to: "a.http")
        let driver = try await servers.explore(file.path)
        try await driver.useProfile("staging")
        try await driver.press("\n\n")
        #expect(servers.calls == ["GET 2 /v1/items token-of-2"])
    }

    @Test(arguments: 0..<6 as Range<UInt64>) func noSequenceReachesTheOtherServer(seed: UInt64) async throws {
        var random = SeededGenerator(seed: seed)
        let servers = try TwoServers(statesBase: seed.isMultiple(of: 2))
        let driver = try await servers.explore()
        driver.editor = { $0.replacing(#""n""#, with: #""m""#) }
        let keysOfSteps = [
            "again": "ry", "history": "Hry", "older history": "Hjjry", "save": "Skept\n", "saved request": "Bry",
            "retry an error": "ery", "follow a row": ">\ny", "follow another row": "j>j\ny", "edit a row": "Ey",
            "type a path": "o/items\n", "type a write": "oDELETE /items/3\n\ny", "back": "⎋",
        ]
        let steps = ["switch", "switch", "list", "list", "remove", "fail"] + keysOfSteps.keys.sorted()
        var port = 1
        var taken: [String] = []
        for _ in 0..<60 {
            let step = try #require(steps.randomElement(using: &random))
            let before = servers.calls.count
            taken.append(step)
            switch step {
            case "switch":
                port = 3 - port
                try await driver.press("⎋⎋")
                try await driver.useProfile(TwoServers.names[port - 1])
            case "list": try await driver.call(step)
            case "remove", "fail":
                try await driver.call(step, id: step == "remove" ? 7 : nil)
                try await driver.press("y")
            default: try await driver.press(keysOfSteps[step, default: ""])
            }
            for call in servers.calls.dropFirst(before) {
                try #require(
                    call.contains(" \(port) /") && call.hasSuffix("token-of-\(port)"), "\(call) after \(taken)")
            }
        }
        #expect(Set(servers.calls.map(\.last)) == ["1", "2"])
    }
}
