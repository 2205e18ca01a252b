import Foundation
import Libretto
import TestSupport
import Testing

/// Runs the scripts of `Tests/Scripts`, which test the JavaScript of `CScripts`.
struct ScriptLayerTests {
    static let folder = Project.root.appending(path: "Tests/Scripts")
    static let names = ((try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? []).filter {
        $0.hasSuffix(".js")
    }

    func run(_ code: String, isPostman: Bool, isBefore: Bool, in files: ScriptedFiles) async throws -> CommandResult {
        let values: JSON = [["key": "base", "value": JSON(files.base)], ["key": "colour", "value": "red"]]
        let environment = try files.folder.write((["values": values] as JSON).text(), to: "env.json").path
        try files.folder.write(code, to: "script.js")
        let item = ScriptedFiles.item(
            "Record", "GET /record", before: isBefore ? code : "", after: isBefore ? "" : code)
        let request = "GET {{base}}/record"
        let file =
            try isPostman
            ? files.collection(item) : files.http(isBefore ? "< script.js\n" + request : request + "\n\n> script.js")
        return try await libretto("run", file, "--env", environment)
    }

    @Test(arguments: names.sorted())
    func everyTestOfAScriptPasses(name: String) async throws {
        let code = try String(contentsOf: Self.folder.appending(path: name), encoding: .utf8)
        try await ScriptedFiles.with { files in
            let result = try await run(
                code, isPostman: name.hasPrefix("postman"), isBefore: name.contains("-before-"), in: files)
            #expect(result.status == 0 && result.output.contains("tests passed"), "\(result.all)")
        }
    }

    @Test(arguments: 0..<4)
    func whatIsFalseUnfinishedOrUnknownFails(quarter: Int) async throws {
        let cases = try JSON(parsing: Data(contentsOf: Self.folder.appending(path: "failing.json"))).elements
        try #require(cases.count > 50 && Self.names.count > 5)
        try await ScriptedFiles.with { files in
            for (index, each) in cases.enumerated() where index % 4 == quarter {
                let result = try await run(
                    each["code"].string ?? "", isPostman: each["dialect"] == "postman",
                    isBefore: each["phase"] == "before", in: files)
                #expect(
                    result.status == 1 && result.output.contains(each["message"].string ?? ""), "\(each): \(result.all)"
                )
            }
        }
    }
}
