import ExplorerCatalog
import Foundation
import LibrettoTesting
import TestSupport
import Testing

private let yaml = "openapi: 3.0.3\ninfo:\n  title: Café\npaths:\n  /a:\n    get:\n      summary: |\n        Größe 😀\n"
private let json =
    "{\"openapi\": \"3.0.3\",\n\"info\": {\"title\": \"Café\"},\n"
    + "\"paths\": {\"/a\": {\"get\": {\"summary\": \"Größe 😀\"}}}}\n"
private let offline = NetworkClient(transport: MockTransport(failingWith: .offline))

private func server(_ files: [String: String]) -> MockTransport {
    MockTransport { request in
        files[request.url.absoluteString].map { NetworkResponse(status: 200, body: Data($0.utf8)) }
            ?? NetworkResponse(status: 404)
    }
}

struct LoadingTests {
    @Test(
        arguments: [yaml, json],
        [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian])
    func encodingLineEndsAndExtensionChangeNothing(text: String, encoding: String.Encoding) async throws {
        let folder = try ScratchFolder()
        for (mark, end, name) in [("", "\n", "a.json"), ("\u{FEFF}", "\r\n", "a b#.yaml"), ("\u{FEFF}", "\r", "50%")] {
            let data = try #require((mark + text.replacing("\n", with: end)).data(using: encoding))
            let catalog = try await Catalog.load(folder.write(data, to: name).path, client: offline)
            #expect([catalog.title] + catalog.endpoints.map(\.summary) + catalog.warnings == ["Café", "Größe 😀"])
            #expect(Catalog.isDescription(data))
        }
    }

    @Test(arguments: [
        ("", "empty"), ("<!doctype html>", "HTML"), ("[1]", "not an API description"), ("plain words", "not an API"),
        (#"{"openapi": "3.0.0",}"#, "not valid JSON at line 1"), ("openapi: 4.0.0", "OpenAPI 4.0.0"),
        ("swaggerVersion: '1.2'", "Swagger 1.2"), ("asyncapi: 2.0.0", "AsyncAPI"),
        (#"{"requests": [], "order": []}"#, "Postman 1"), ("{\"openapi\": \"3.0.0\" // why\n}", "not valid JSON"),
    ])
    func whatCannotBeReadSaysWhy(text: String, words: String) throws {
        let message = try failure { try catalog(text, from: "file:///api.yaml") }.description
        #expect(message.hasPrefix("/api.yaml: ") && message.contains(words))
    }

    @Test func aFileThatCannotBeReadIsNamed() async throws {
        let folder = try ScratchFolder()
        let cases = [
            (folder["none"].path, "No such file"), (folder.url.path, "directory"),
        ]
        for (source, words) in cases {
            let error = await #expect(throws: CatalogError.self) { try await Catalog.load(source, client: offline) }
            #expect(error?.kind == .unreadable && (error?.description ?? "").contains(words))
        }
    }

    @Test(arguments: [
        (#"{"openapi": "3.1.0", "info": {}}"#, true), ("# Ours\ninfo: {}\n'swagger': \"2.0\"", true),
        (#"{"info": {"_postman_id": "1"}, "item": []}"#, true), (#"{"openapi": "3.1.0", "paths": {"#, true),
        (#"{"openapi": "/openapi.json", "info": "An index"}"#, false), (#"[{"openapi": "3.0.0"}]"#, false),
        (#"{"info": {"name": "x"}, "item": [1]}"#, false), ("id,name\n1,openapi: 3", false), ("", false),
    ])
    func descriptionsAreToldFromData(text: String, isDescription: Bool) {
        #expect(Catalog.isDescription(Data(text.utf8)) == isDescription)
    }

    private static let parts = [
        "api/main.yaml": "openapi: 3.1.0\npaths:\n  /pets: {$ref: 'paths/all pets.yaml#/~1pets'}\n"
            + "components: {schemas: {Id: {type: integer}}}",
        "api/paths/all pets.yaml": "/pets: {get: {responses: {200: {content: {application/json: "
            + "{schema: {$ref: ../../shared/Pet.json}}}}}}}",
        "shared/Pet.json":
            ##"{"properties": {"id": {"$ref": "../api/main.yaml#/components/schemas/Id"}, "mate": {"$ref": "#"}}}"##,
    ]

    @Test(arguments: [true, false]) func severalFilesAreOneDescription(onDisk: Bool) async throws {
        let folder = try ScratchFolder()
        for (name, text) in Self.parts { try folder.write(text, to: name) }
        let mock = server(
            Dictionary(
                uniqueKeysWithValues: Self.parts.map { ("http://127.0.0.1:9/" + $0.replacing(" ", with: "%20"), $1) }))
        let source = (onDisk ? folder.url.path : "http://127.0.0.1:9") + "/api/main.yaml"
        let catalog = try await Catalog.load(source, client: NetworkClient(transport: mock))
        let pet = try #require(catalog.endpoints.first?.success?.schema)
        #expect(catalog.warnings == [])
        #expect(pet.properties.map { "\($0.name): \($0.schema.summary)" } == ["id: integer", "mate: Pet"])
        #expect(mock.requests.count == (onDisk ? 0 : 3))
    }

    @Test func aRelativeServerIsResolvedAgainstItsOwnFile() async throws {
        let mock = server([
            "http://127.0.0.1:9/api/main.yaml":
                "openapi: 3.2.0\nservers: [{url: v1}]\npaths: {/a: {$ref: ../b/a.yaml}, /c: {$ref: '../b/a.yaml#/x-c'}}",
            "http://127.0.0.1:9/b/a.yaml":
                "{servers: [{url: v2}], get: {}, put: {servers: [{url: v3}]}, x-c: {get: {}}}",
        ])
        let catalog = try await Catalog.load("http://127.0.0.1:9/api/main.yaml", client: NetworkClient(transport: mock))
        #expect(try catalog.endpoints.map { try $0.baseURL().path } == ["/b/v2", "/b/v3", "/api/v1"])
    }

    @Test func aDownloadReachesNeitherLocalFilesNorOtherOrigins() async throws {
        let folder = try ScratchFolder()
        let local = try folder.write("get: {}", to: "item.yaml").absoluteString
        let refs = [local, "http://127.0.0.1:10/a", "https://127.0.0.1:9/a", "//localhost:9/a", "missing.yaml"]
        let paths = refs.enumerated().map { "  /p\($0): {$ref: '\($1)'}\n" }.joined()
        let mock = server(["http://127.0.0.1:9/api": "openapi: 3.0.0\npaths:\n\(paths)  /ok: {get: {}}"])
        let catalog = try await Catalog.load("http://127.0.0.1:9/api", client: NetworkClient(transport: mock))
        #expect(catalog.endpoints.map(\.path) == ["/ok"])
        #expect(
            mock.requests.map(\.url.absoluteString) == ["http://127.0.0.1:9/api", "http://127.0.0.1:9/missing.yaml"])
        #expect(catalog.warnings.count == refs.count)
        for (ref, cause) in zip(refs, ["local files", "another origin", "another origin", "another origin", "404"]) {
            #expect(catalog.warnings.contains { $0.contains(" \(ref) ") && $0.contains(cause) })
        }
    }

    @Test func aFileReachesNoServerAndWaitsForNoPipe() async throws {
        let folder = try ScratchFolder()
        let mock = server([:])
        #expect(mkfifo(folder["pipe"].path, 0o600) == 0)
        try folder.write("a: [", to: "bad.yaml")
        let paths = "{/a: {$ref: 'http://127.0.0.1:9/a'}, /b: {$ref: pipe}, /c: {$ref: bad.yaml}, /d: {get: {}}}"
        let file = try folder.write("openapi: 3.0.0\npaths: \(paths)", to: "api.yaml")
        let catalog = try await Catalog.load(file.absoluteString, client: NetworkClient(transport: mock))
        #expect(mock.requests.isEmpty && catalog.endpoints.count == 1 && catalog.warnings.count == 3)
        for cause in ["another origin", "Not a regular file", "not valid YAML"] {
            #expect(catalog.warnings.contains { $0.contains(cause) })
        }
    }

    @Test func theLimitsHoldAcrossFiles() async throws {
        let endless = MockTransport { request in
            let next = (Int(request.url.lastPathComponent) ?? 0) + 1
            return NetworkResponse(status: 200, body: Data("openapi: 3.0.0\npaths: {$ref: '\(next)'}".utf8))
        }
        for (limits, words) in [(DescriptionLimits(maxFiles: 20), "limit of 20"), (.init(maxSize: 500), "500 bytes")] {
            let error = await #expect(throws: CatalogError.self) {
                try await Catalog.load(
                    "http://127.0.0.1:9/0", client: NetworkClient(transport: endless), limits: limits)
            }
            #expect(error?.kind == .limit && (error?.description ?? "").contains(words))
        }
    }
}
