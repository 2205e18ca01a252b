import ExplorerCatalog
import ExplorerModel
import ExplorerSession
import ExplorerStorage
import Foundation
import Libretto
import LibrettoTesting
import TestSupport
import Testing

/// The command line and the explorer, given the same call.
@Suite struct OnePathTests {
    static let description = """
        openapi: 3.1.0
        info: {title: Shop}
        paths:
          /items/{id}:
            get:
              operationId: read
              security: [{key: [], ask: []}]
              parameters:
                - {name: id, in: path, required: true}
                - {name: tags, in: query, style: pipeDelimited, explode: false, schema: {type: array}}
                - {name: X-Mode, in: header}
                - {name: theme, in: cookie}
              responses: {200: {content: {application/json: {}}}}
          /notes:
            post: {operationId: note, security: [login: []], requestBody: {content: {application/json: {}}}}
          /forms:
            put:
              operationId: fill
              requestBody: {content: {application/x-www-form-urlencoded: {schema: {properties: {a: {}, b: {}}}}}}
          /uploads:
            post:
              operationId: upload
              requestBody: {content: {multipart/form-data: {schema: {properties: {note: {}, file: {format: binary}}}}}}
        components:
          securitySchemes:
            key: {type: apiKey, in: header, name: X-Pass}
            ask: {type: apiKey, in: query, name: k}
            login: {type: http, scheme: basic}
        """

    @Test(arguments: [
        (
            ["call", "API", "read", "id=a/b é", "tags=x,y", "X-Mode=${HOME}", "theme=a;b"],
            "/read\na/b é⇥x,y⇥$${HOME}⇥a;b\n"
        ),
        (["call", "API", "note", "-d", #"{"a": "é"}"#], "/note\nE\ny"),
        (["call", "API", "fill", "a=1&2", "b=é"], "/fill\ni1&2⇥é\ny"),
        (["call", "API", "upload", "note=n", "file=@FILE"], "/upload\nin⇥FILE\ny"),
        (["get", "/user?q=a b"], "o/user?q=a b\n"),
        (["post", "/user", "-d", #"{"a": "é"}"#], "o/user\n⎋klE\ny"),
    ])
    func bothSendTheSameBytes(arguments: [String], keys: String) async throws {
        let home = try ScratchFolder()
        let api = try home.write(Self.description, to: "api.yaml").path
        let file = try home.write("contents", to: "a.txt").path
        let secrets = ["key": "KEY", "ask": "ASK", "login": "LOGIN"]
        let environment = ["HOME": home.url.path, "XDG_CONFIG_HOME": "", "KEY": "k1", "ASK": "k 2", "LOGIN": "a:b"]
        let base = try await FaultServer.shared["/echo/v1"].absoluteString
        try Storage(environment: environment).save(
            Profile(name: "p", source: api, base: base, headers: ["X-Team": "${KEY}", "X-Own": "no"], secrets: secrets))

        let words = arguments.map { $0.replacing("API", with: api).replacing("FILE", with: file) }
        let command = try await run(
            [Project.binary] + words + ["--profile", "p", "-H", "X-Own: yes"], environment: environment)
        #expect(command.status == 0 && command.errors == "" && command.output.contains("X-Team: k1"))

        let driver = try Driver(home: home, environment: environment) {
            $0.profileName = "p"
            $0.headers = ["X-Own": "yes"]
        }
        driver.editor = { _ in #"{"a": "é"}"# }
        driver.explorer.open(APIDescription(try Catalog(Data(Self.description.utf8))))
        try await driver.press(keys.replacing("FILE", with: file) + "yb")
        let boundary = /libretto-[0-9A-F-]{36}/
        #expect(driver.copied.replacing(boundary, with: "") == command.output.replacing(boundary, with: ""))
    }

    /// The root of the description is at `/api.yaml`, and its one path is in another file.
    func descriptionServer(wantsKey: Bool) -> MockTransport {
        MockTransport { request in
            guard !wantsKey || request.headers["X-Key"] == "k" else { return NetworkResponse(status: 401) }
            let root = "openapi: 3.1.0\npaths: {/found: {$ref: part.yaml}}"
            let files = ["/api.yaml": root, "/part.yaml": "get: {}"]
            return NetworkResponse(status: 200, body: Data(files[request.url.path, default: "[1]"].utf8))
        }
    }

    @Test func theFilesOfADescriptionGetTheHeaders() async throws {
        let driver = try Driver(transport: descriptionServer(wantsKey: true)) { $0.headers = ["X-Key": "k"] }
        try await driver.open("http://127.0.0.1:1/api.yaml").expect("GET    /found", without: "warning")
    }

    @Test(arguments: [("/api.yaml", [nil, nil]), ("/list", [nil, "k"])])
    func withABaseOnAnotherServerOnlyAPlainURLGetsTheHeaders(path: String, keys: [String?]) async throws {
        let transport = descriptionServer(wantsKey: false)
        let driver = try Driver(transport: transport) {
            $0.headers = ["X-Key": "k"]
            $0.baseURL = URL(string: "http://127.0.0.1:2")
        }
        try await driver.open("http://127.0.0.1:1" + path)
        #expect(transport.requests.map { $0.headers["X-Key"] } == keys)
    }

    @Test func aDescriptionForACallGetsTheHeadersOnlyIfItAsks() async throws {
        for wantsKey in [false, true] {
            var settings = SessionSettings(environment: [:])
            settings.headers = ["X-Key": "k"]
            let transport = descriptionServer(wantsKey: wantsKey)
            let loader = DescriptionLoader(try Session(settings, transport: transport))
            #expect(try await loader.load("127.0.0.1:1/api.yaml", isForCall: true).catalog.endpoints.count == 1)
            #expect(transport.requests.map { $0.headers["X-Key"] } == (wantsKey ? [nil, "k", nil, "k"] : [nil, nil]))
        }
    }
}
