import ExplorerGenerator
import Foundation
import TestSupport
import Testing

/// What the build plugin makes of a target's files. scripts/check-packages builds with it.
struct TargetSourcesTests {
    static let description = """
        openapi: 3.1.0
        paths:
          /a: {get: {operationId: getA, tags: [one], responses: {"200": {$ref: "parts/reply.yaml"}}}}
          /b: {get: {operationId: getB, tags: [2024]}}
          /c: {get: {operationId: getC}}
        """
    static let reply = "content: {application/json: {schema: {properties: {total: {type: number}}}}}"
    static let overlay = """
        overlay: 1.0.0
        actions: [{target: "$.paths['/b'].get", update: {operationId: fetchB}}, {target: $.absent, remove: true}]
        """

    func sources(_ more: [String: String] = [:], target: String = "App") throws -> TargetSources {
        let folder = try ScratchFolder()
        defer { withExtendedLifetime(folder) {} }
        try FileManager.default.createDirectory(at: folder["parts"], withIntermediateDirectories: true)
        let files = ["openapi.yaml": Self.description, "parts/reply.yaml": Self.reply].merging(more) { $1 }
        let inputs = try files.map { try folder.write($1, to: $0) }.filter { $0.pathExtension != "txt" }
        return try TargetSources(target: target, inputs: inputs, fileCount: 4)
    }

    @Test(arguments: [("App", "AppAPI"), ("my-app", "MyAppAPI"), ("ShopAPI", "ShopAPIServer")])
    func theClientIsNamedAfterTheTarget(target: String, client: String) throws {
        let texts = try sources(target: target).texts
        #expect(texts.count == 4 && texts[0].contains("enum \(client) {"))
        #expect(texts.joined().contains("var total: Double?"))
    }

    @Test func theSettingsChooseAndChange() throws {
        let settings = "tags: [2024]\noperations: [getA]\noverlays: [parts/fix.yaml]\ntypes: {number: Decimal}"
        let sources = try sources(["libretto.yaml": settings, "parts/fix.yaml": Self.overlay])
        let all = sources.texts.joined()
        #expect(all.matches(of: /struct (\w+): GetRoute/).map(\.1).sorted() == ["FetchB", "GetA"])
        #expect(all.contains("var total: Decimal?"))
        #expect(sources.warnings.count == 1 && sources.warnings[0].contains("Action 2"))
    }

    @Test(arguments: [
        ("libretto.yaml", "tag: [one]", "'tag' is not a setting"), ("libretto.yaml", "tags: one", "list of names"),
        ("libretto.yaml", "tags: [two]", "no operation with the tag"), ("libretto.json", "[]", "a mapping"),
        ("libretto.yaml", "types: [a]", "a mapping to Swift types"), ("libretto.yaml", "tags: [", "libretto.yaml"),
        ("libretto.json", #"{"tags": ["one"], "tags": []}"#, "twice"), ("openapi.json", "{}", "Keep one"),
        ("libretto.yaml", "overlays: [../fix.yaml]", "not among the target's"),
        ("openapi.yaml", "openapi: 3.1.0\npaths: {}", "has no operations"),
        ("libretto.yaml", "tags: []", "choose nothing"),
    ])
    func whatWouldBeIgnoredIsAnError(file: String, text: String, message: String) {
        let error = #expect(throws: (any Error).self) { try sources([file: text]) }
        #expect(error.map { "\($0)".contains(message) } == true, "\(error.debugDescription)")
    }

    @Test func aFileThatTheBuildDoesNotWatchIsRefused() {
        let files = [
            "openapi.yaml": Self.description.replacing("reply.yaml", with: "a.txt"), "parts/a.txt": Self.reply,
        ]
        let error = #expect(throws: (any Error).self) { try sources(files) }
        #expect(error.map { "\($0)".contains("a.txt is not among") } == true)
    }

    @Test func aTargetWithNoDescriptionIsToldSo() {
        let error = #expect(throws: (any Error).self) { try TargetSources(target: "App", inputs: [], fileCount: 1) }
        #expect(error.map { "\($0)".contains("App has no openapi.yaml") } == true)
    }
}
