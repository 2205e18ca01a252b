import Foundation
import Libretto
import TestSupport

/// A folder for collections and `.http` files with scripts, and a `script_api.py` of their own to send them to.
struct ScriptedFiles {
    let folder: ScratchFolder
    let base: String

    static func with(_ body: (ScriptedFiles) async throws -> Void) async throws {
        try await withServer("script_api.py") { try await body(ScriptedFiles(folder: ScratchFolder(), base: $0)) }
    }

    /// `line` is a method and an address, which may be a path on the server.
    static func item(
        _ name: String, _ line: String, before: String = "", after: String = "", more: [(String, JSON)] = []
    ) -> JSON {
        let words = line.split(separator: " ").map(String.init)
        let url = words[1].hasPrefix("/") ? "{{base}}" + words[1] : words[1]
        let request = JSON(members: [("method", JSON(words[0])), ("url", JSON(url))] + more)
        return ["name": JSON(name), "request": request, "event": events(before: before, after: after)]
    }

    static func events(before: String = "", after: String = "") -> JSON {
        [
            ["listen": "prerequest", "script": ["exec": [JSON(before)]]],
            ["listen": "test", "script": ["exec": [JSON(after)]]],
        ]
    }

    func collection(_ items: JSON..., variables: [String: String] = [:], more: [(String, JSON)] = []) throws -> String {
        let list = variables.merging(["base": base]) { own, _ in own }.map {
            ["key": JSON($0), "value": JSON($1)] as JSON
        }
        let parts: [(String, JSON)] = [
            ("info", ["name": "Shop", "_postman_id": "1"]), ("item", JSON(items)), ("variable", JSON(list)),
        ]
        return try folder.write(JSON(members: parts + more).text(), to: "shop.json").path
    }

    func http(_ text: String, named name: String = "api.http") throws -> String {
        try folder.write(text.replacing("BASE", with: base), to: name).path
    }

    var seen: [JSON] { get async throws { try await Array(libretto("get", base + "/seen").json.elements) } }
    var lines: [String] { get async throws { try await seen.compactMap { $0["line"].string } } }
}

extension CommandResult {
    var all: String { output + errors }
}
