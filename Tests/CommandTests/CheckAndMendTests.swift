import Foundation
import TestSupport
import Testing

struct CheckAndMendTests {
    let home: Home
    var overlay: String { home.folder["mend.yaml"].path }

    init() throws { home = try Home() }

    @Test(arguments: ["list --all", "feed", "feed --format csv"])
    func everyPageOrRowIsCheckedAndMended(call: String) async throws {
        try await withServer("drifted_api.py") { base in
            let source = "call \(base)/openapi.json "
            let before = try await home.run(source + call + " --check")
            #expect(before.status == 1 && before.output.contains("adopted"), "\(before.errors)")
            for text in ["found null (#/components/schemas/Pet/properties/name)", "is not one of", "is required"] {
                #expect(before.errors.contains(text), "\(before.errors)")
            }
            let mending = try await home.run(source + call + " --check --mend", overlay)
            #expect(mending.status == 0 && mending.errors.contains("Added 3 actions"), "\(mending.errors)")
            let after = try await home.run(source + call + " --check --overlay", overlay)
            #expect(after.status == 0 && after.errors.isEmpty && after.output == before.output, "\(after.errors)")
            let broken = try await home.run(source + "get id=broken --check --overlay", overlay)
            #expect(broken.status == 1 && broken.errors.contains("$.id: expected integer, found string"))
        }
    }

    @Test func aRunMendsWhatItCanAndFailsWhatIsNotDescribed() async throws {
        try await withServer("drifted_api.py") { base in
            let requests = "GET \(base)/pets/3\n###\n# @expect status 404\nGET \(base)/pets/9\n"
            let run = "run \(try home.folder.write(requests, to: "a.http").path) \(base)/openapi.json --check"
            #expect(try await home.run(run).output.contains("0 passed, 2 failed"))
            #expect(try await home.run(run + " --mend", overlay).status == 0)
            #expect(try await home.run(run + " --overlay", overlay).status == 0)
            try home.folder.write("# @expect status 404\nGET \(base)/owners", to: "a.http")
            let unknown = try await home.run(run + " --mend", overlay)
            #expect(unknown.status == 1 && unknown.output.contains("no one operation"), "\(unknown.output)")
        }
    }

    @Test func aSecretThatIsEchoedIsNotWritten() async throws {
        try await withServer("drifted_api.py") { base in
            let call = "call \(base)/openapi.json get id=echo --check --mend"
            #expect(try await home.run(call, overlay, "-H", "Authorization: Bearer sesame").status == 0)
            let text = try String(contentsOfFile: overlay, encoding: .utf8)
            #expect(text.contains("state.enum") && !text.contains("sesame"), "\(text)")
        }
    }

    @Test func aProfileKeepsItsOverlayAndAnIdleActionIsReported() async throws {
        try await withServer("drifted_api.py") { base in
            let actions = "- {target: '$.paths[\"/feed\"]', remove: true}\n- {target: $.fixed, remove: true}"
            try home.folder.write("overlay: 1.1.0\nactions:\n" + actions, to: "mend.yaml")
            #expect(try await home.run("add api \(base)/openapi.json --overlay", overlay).status == 0)
            #expect(try await home.run("call @api get id=3 --check --mend", overlay).status == 0)
            for line in ["endpoints @api", "call @api get id=3 --check", "swift @api get"] {
                let result = try await home.run(line)
                #expect(result.status == 0 && !result.output.contains("/feed"), "\(result.errors)")
                #expect(result.errors.ranges(of: "Action 2 of mend.yaml matches nothing").count == 1, "\(line)")
            }
        }
    }

    @Test func nothingIsSentIfTheOverlayCannotBeWritten() async throws {
        try await withServer("drifted_api.py") { base in
            let result = try await home.run("call \(base)/openapi.json get id=3 --check --mend", overlay + "/no/a.yaml")
            #expect(
                result.status == 1 && result.output.isEmpty && result.errors.contains("no/a.yaml"), "\(result.errors)")
        }
    }

    @Test(arguments: ["get http://127.0.0.1:9 --overlay", "run a.http --overlay", "call a.yaml x --mend"])
    func anOptionThatWouldDoNothingIsRefused(line: String) async throws {
        try home.folder.write("overlay: 1.1.0\nactions: []", to: "mend.yaml")
        #expect(try await home.run(line, overlay).status == 2)
    }

    @Test func aQueryThatSelectsNothingSaysSo() async throws {
        try await withServer("drifted_api.py") { base in
            let result = try await home.run("get \(base)/pets --items $.items[?@.nope]")
            #expect(result.status == 0 && result.errors.contains("selects nothing"), "\(result.errors)")
        }
    }

    @Test(arguments: [
        ("--items $.items --columns $.id", (1...6).map { #"{"$.id":\#($0)}"# }),
        ("--items $.items[-1].id", ["2", "4", "6"]),
        ("--items $.items[0] --columns id", [1, 3, 5].map { #"{"id":\#($0)}"# }),
        ("--items $.items[?@.id>4].id", ["5", "6"]), ("--items $..t --max-items 3", ["1", "2", "3"]),
        (
            "--items $.items[?@.id==4] --columns $['id','state'],$.tags[0].t --format csv",
            [
                #""$['id','state']",$.tags[0].t"#, #""[4,""here""]",4"#,
            ]
        ),
    ])
    func aQueryPicksFromEveryPage(options: String, expected: [String]) async throws {
        try await withServer("drifted_api.py") { base in
            let result = try await home.run("get \(base)/pets " + options)
            let lines = result.output.split(whereSeparator: \.isNewline).map(String.init)
            #expect(result.status == 0 && lines == expected, "\(result.errors)")
        }
    }

    @Test(arguments: [
        ("$.items[*].id is number", true), ("$.items[*].id == 1", false), ("$.items[*].id == [1, 2]", true),
        ("$..t contains 2", true), ("$.items[?@.name == 'Pet 2'].id == 2", true), ("$.items[?@.id > 2] count 0", true),
        ("$.items[?@.id > 2] not exists", true), ("$..nme != 1", false), ("$..nme not contains 1", false),
    ])
    func aCheckHoldsForAllThatItSelects(check: String, passes: Bool) async throws {
        try await withServer("drifted_api.py") { base in
            let file = try home.folder.write("# @expect \(check)\nGET \(base)/pets", to: "a.http")
            #expect(try await home.run("run", file.path).status == (passes ? 0 : 1))
        }
    }

    @Test func aChainedQueryHasToSelectOneValue() async throws {
        try await withServer("drifted_api.py") { base in
            let requests = """
                # @name all
                GET \(base)/pets
                ###
                # @expect $.name == "Pet 2"
                GET \(base)/pets/{{all.response.body.$.items[?(@.name == "Pet 2")].id}}
                ###
                # @expect $.offset == 2
                GET \(base)/pets?offset={{all.response.body.$.items[?@.id > 1 && @.name != '#/'].id}}&limit=2
                ###
                GET \(base)/pets/{{all.response.body.$.items[*].id}}
                """
            let output = try await home.run("run", home.folder.write(requests, to: "a.http").path).output
            #expect(output.contains("3 passed, 1 failed") && output.contains("gave 2 values"), "\(output)")
        }
    }
}
