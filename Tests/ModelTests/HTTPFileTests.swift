import ExplorerCatalog
import ExplorerModel
import ExplorerSession
import Foundation
import Libretto
import LibrettoTesting
import TestSupport
import Testing

struct HTTPFileTests {
    let json: HTTPHeaders = ["Content-Type": "application/json"]

    @Test func aNeededRequestIsAskedAboutAndItsValueIsNeverKept() async throws {
        let transport = MockTransport(status: 200, headers: json, body: Data(#"{"sha1": "from-the-reply"}"#.utf8))
        let driver = try Driver(transport: transport)
        let text = """
            GET http://127.0.0.1:1/me
            X-Who: {{login.response.body.$.sha1}}
            ###
            # @name login
            POST http://127.0.0.1:1/login
            """
        let path = try driver.home.write(text, to: "api.http").path
        driver.explorer.open(
            APIDescription(try Catalog(httpFileAt: path, environment: HTTPFileEnvironment(process: [:]))))
        try await driver.press("\n\n")
        driver.expect("Send this POST?", "needs its reply")
        #expect(transport.requests.isEmpty)
        try await driver.press("yr")
        #expect(transport.requests.map(\.url.path) == ["/login", "/me", "/me"])
        #expect(transport.requests.last?.headers["X-Who"] == "from-the-reply")
        for key in ["c", "h", "s"] {
            try await driver.press("y\(key)⎋")
            #expect(driver.copied.contains("/me") && !driver.copied.contains("from-the-reply"), "\(driver.copied)")
        }
        let stored = try await run(["grep", "-rhE", "from-the-reply|/me", driver.home.url.path, "--exclude=api.http"])
        #expect(stored.output.contains("/me") && !stored.output.contains("from-the-reply"))
    }

    @Test func aNeededRequestThatFailsItsCheckStopsTheOther() async throws {
        let transport = MockTransport(status: 200, headers: json, body: Data(#"{"id": 7}"#.utf8))
        let driver = try Driver(transport: transport)
        let text =
            "DELETE http://127.0.0.1:1/{{a.response.body.$.id}}\n###\n# @name a\n# @expect $.id == 8\nGET http://127.0.0.1:1/a"
        let path = try driver.home.write(text, to: "api.http").path
        driver.explorer.open(
            APIDescription(try Catalog(httpFileAt: path, environment: HTTPFileEnvironment(process: [:]))))
        try await driver.press("\n\n")
        driver.expect("was not sent", without: "Send this DELETE?")
        #expect(transport.requests.map(\.url.path) == ["/a"])
    }

    @Test func aRequestAddedUnderAProfileRunsUnderAnother() async throws {
        let servers = try TwoServers(statesBase: true)
        let driver = try await servers.explore()
        try await driver.call("list")
        try await driver.press("ya␕~/api.http\n")
        let other = try await servers.explore(servers.home["api.http"].path) { $0.profileName = "staging" }
        try await other.press("\n\n")
        #expect(servers.calls == ["GET 1 /v1/items token-of-1", "GET 2 /v1/items token-of-2"])
    }

    @Test func aRequestIsAddedToAFileAndReadsBackTheSame() async throws {
        let transport = MockTransport(status: 204)
        let driver = try Driver(transport: transport)
        let old = "\u{FEFF}# Mine\r\nGET http://127.0.0.1:1/old"
        let file = try driver.home.write(old, to: "api.http")
        let body = #"{"password": "se\"cret word", "note": "{{x}}"}"#
        try await driver.press("o")
        try await driver.paste("curl 'http://127.0.0.1:1/a?n=1&api_key=k%2Fey12345' --json '\(body)'")
        try await driver.press("\nyya␕~/api.http\n")
        driver.expect("Added the request. Set API_KEY, API_PASSWORD first.")
        let text = String(decoding: try Data(contentsOf: file), as: UTF8.self)
        #expect(text.hasPrefix(old + "\r\n\r\n###\r\n") && !text.contains("cret") && !text.contains("12345"), "\(text)")

        let environment = HTTPFileEnvironment(process: ["API_KEY": "k/ey12345", "API_PASSWORD": "se\"cret word"])
        let added = try #require(try Catalog(httpFileAt: file.path, environment: environment).endpoints.last)
        let request = try CallPlanner.plan(CallSpec(.operation(added)), in: CallContext(environment: [:])).request
        #expect(request.url.absoluteString == "http://127.0.0.1:1/a?n=1&api_key=k%2Fey12345" && request.method == .post)
        #expect(try JSON(parsing: request.body?.data ?? Data()) == JSON(parsing: body))
    }

    @Test func partsReadBackTheSameAndABodyThatWouldBeMisreadIsRefused() async throws {
        let driver = try Driver(transport: MockTransport(status: 204))
        let upload = try driver.home.write("png", to: "a.png").path
        for options in ["-F note=hi -F f=@\(upload)", "-H 'Content-Type: text/plain' --data-raw $'a\\n### b'"] {
            try await driver.press("o")
            try await driver.paste("curl http://127.0.0.1:1/a " + options)
            try await driver.press("\nyya␕~/api.http\n")
        }
        driver.expect("would not read a line")
        let file = try Catalog(httpFileAt: driver.home["api.http"].path, environment: HTTPFileEnvironment(process: [:]))
        let parts = try file.endpoints.flatMap {
            try CallPlanner.plan(CallSpec(.operation($0)), in: CallContext(environment: [:])).rendered.parts
        }
        #expect(file.endpoints.count == 1 && parts.map(\.name.text) == ["note", "f"])
        #expect(parts.first?.content.text == "hi" && parts.last?.part.filename == "a.png")
    }

    @Test(arguments: [#"{"a": "{{$dotenv P}}"}"#, #"{"{{$dotenv P}}": 1}"#])
    func aSecretWithEscapesIsNeverCopied(body: String) async throws {
        let driver = try Driver(transport: MockTransport(status: 204))
        let path = try driver.home.write(
            "PUT http://127.0.0.1:1/a\nContent-Type: application/json\n\n" + body, to: "a.http")
        try driver.home.write(#"P=first\nSEKRET"#, to: ".env")
        driver.explorer.open(
            APIDescription(try Catalog(httpFileAt: path.path, environment: HTTPFileEnvironment(process: [:]))))
        try await driver.press("\n\nyyh")
        #expect(!driver.copied.contains("SEKRET"), "\(driver.copied)")
        if !driver.copied.contains("PUT") { driver.expect("no variable can take") }
    }

    @Test func aReplyThatDiffersIsMarked() async throws {
        let paths = """
            {"/a": {"get": {"responses": {"200": {"content": {"application/json":
            {"schema": {"required": ["name"], "properties": {"id": {"type": "string"}}}}}}}}}}
            """
        let transport = MockTransport(status: 200, headers: json, body: Data(#"{"id": 1}"#.utf8))
        let driver = try Driver.describing(paths, transport: transport)
        try await driver.press("\n\n")
        driver.expect("2 differences from the description")
        try await driver.press("d")
        driver.expect("$.name: is required, and missing", "$.id: expected string, found integer")
    }
}
