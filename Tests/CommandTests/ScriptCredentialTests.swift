import Foundation
import Libretto
import TestSupport
import Testing

/// What a script cannot do with the user's credentials. `OTHER` is a second server.
struct ScriptCredentialTests {
    static let bearer: (String, JSON) = ("auth", ["type": "bearer"])
    static let stored = "stored-credential"

    @Test(
        arguments: [
            ("pm.variables.set('base', 'OTHER')", ""), ("pm.request.url = 'OTHER/x'", ""),
            ("", "pm.sendRequest('OTHER/x?h=' + [...JSON.stringify(pm.request)].join('.'))"),
            ("", "pm.sendRequest('OTHER/x?h=' + [...pm.response.json().headers.authorization].join('.'))"),
            ("", "pm.variables.set('loot', [...pm.response.json().headers.authorization].join('.'))"),
        ], [false, true])
    func aStoredCredentialReachesNoOtherOrigin(scripts: (before: String, after: String), isHeader: Bool) async throws {
        try await ScriptedFiles.with { files in
            try await ScriptedFiles.with { other in
                let aimed = { (script: String) in script.replacing("OTHER", with: other.base) }
                let first = ScriptedFiles.item(
                    "A", "GET /echo", before: aimed(scripts.before), after: aimed(scripts.after),
                    more: isHeader ? [] : [Self.bearer])
                let second = ScriptedFiles.item("B", "GET \(other.base)/b?l={{loot}}")
                let file =
                    try isHeader ? files.collection(first) : files.collection(first, second, variables: ["loot": ""])
                let result = try await libretto(
                    ["run", file] + (isHeader ? ["-H", "Authorization: Bearer " + Self.stored] : []),
                    environment: ["LIBRETTO_SHOP_BEARER": Self.stored])
                let arrived = JSON(try await other.seen).text().replacing(".", with: "")
                #expect(!arrived.contains(Self.stored) && !result.all.contains(Self.stored), "\(arrived)")
                let sent = JSON(try await files.seen).text()
                #expect(
                    scripts.before.isEmpty
                        ? sent.contains(Self.stored) : result.output.contains("A script chose the server"),
                    "\(result.all)")
            }
        }
    }

    @Test func aScriptsOwnRequestFollowsTheBaseURLOnlyFromItsOwnServer() async throws {
        try await ScriptedFiles.with { files in
            try await ScriptedFiles.with { other in
                let script =
                    "for (const name of ['base', 'issuer']) pm.sendRequest(pm.variables.get(name) + '/' + name)"
                let item = ScriptedFiles.item("A", "GET /a", before: script)
                var file = try files.collection(item, variables: ["issuer": other.base])
                #expect(try await libretto("run", file, "-H", "X-Mine: 1").status == 0)
                file = try files.collection(item, variables: ["base": "http://127.0.0.1:9/v1", "issuer": other.base])
                let words = ["run", file, "--base", files.base, "-H", "X-Mine: 1"]
                #expect(try await libretto(words).output.contains("give that address in a variable"))
                #expect(try await libretto(words + ["issuer=\(other.base)/2"]).status == 0)
                #expect(try await files.lines == ["GET /base", "GET /a", "GET /base", "GET /base", "GET /a"])
                #expect(try await other.lines == ["GET /issuer", "GET /2/issuer"])
                #expect(try await files.seen.allSatisfy { $0["headers"]["x-mine"] == "1" })
                #expect(try await other.seen.allSatisfy { !$0["headers"]["x-mine"].exists })
            }
        }
    }

    @Test func aProfileKeepsItsProtectionAndGetsNoSecretOfAnotherServer() async throws {
        try await ScriptedFiles.with { files in
            let home = try Home()
            let write = "pm.sendRequest({url: pm.variables.get('base') + '/w', method: 'DELETE'}, () => {})"
            let copy = "pm.variables.set('x', pm.variables.get('password'))"
            let file = try files.collection(
                ScriptedFiles.item("A", "GET /a", before: write),
                ScriptedFiles.item("B", "GET /b?x={{x}}", before: copy),
                variables: ["base": "http://127.0.0.1:9", "password": "of-the-saved-server"])
            #expect(try await home.run("add prod \(file) --protect --base \(files.base)").status == 0)
            let result = try await home.run("run \(file) @prod")
            #expect(
                result.output.contains("@prod is protected") && result.output.contains("is not sent to @prod"),
                "\(result.all)")
            #expect(try await files.lines == [])
        }
    }
}
