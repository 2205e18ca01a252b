import Foundation
import Libretto
import TestSupport
import Testing

struct RunTests {
    static let token = "tok-of-the-reply"
    static let chain = """
        @token = {{login.response.body.$.sha1}}

        # @name read
        # @expect $.id == 7
        # @expect $.cookie == "visit=1"
        GET {{base}}{{create.response.headers.Location}}
        Authorization: Bearer {{token}}

        ###
        # @name create
        # @no-redirect
        # @expect status 303
        POST {{base}}/notes
        Authorization: Bearer {{token}}

        ###
        # @name login
        POST {{base}}/login
        Authorization: Basic ada {{password}}

        """
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    func file(_ text: String, base: String, password: String = "open-sesame") throws -> String {
        try folder.write(#"{"dev": {"base": "\#(base)"}}"#, to: "http-client.env.json")
        try folder.write(#"{"dev": {"password": "\#(password)"}}"#, to: "http-client.private.env.json")
        return try folder.write(text, to: "api.http").path
    }

    func seen(at base: String) async throws -> [String] {
        try await libretto("get", base + "/seen").json.elements.compactMap(\.string)
    }

    @Test func aNeededRequestIsSentFirstAndOnce() async throws {
        try await withServer("chain_api.py") { base in
            let path = try file(Self.chain, base: base)
            let result = try await libretto("run", path, "--env", "dev")
            #expect(
                result.status == 0 && result.lines.last == "3 passed, 0 failed, 0 skipped",
                "\(result.output)\(result.errors)")
            let order = ["POST /login", "POST /notes", "GET /notes/7?full=1"]
            #expect(try await seen(at: base) == order)

            let call = try await libretto("call", path, "read", "base=" + base, "password=open-sesame", "-v")
            #expect(call.json["id"] == 7 && !call.errors.contains(Self.token), "\(call.errors)")
            #expect(try await libretto("call", path, "create", "--env", "dev", "--curl").output.contains("API_LOGIN"))
            _ = try await libretto("call", path, "create", "--env", "dev", "token=mine")
            #expect(try await seen(at: base) == order + order + ["POST /notes"])
        }
    }

    @Test func aRetryAndAnUnescapedPlusAreNoted() async throws {
        let text = "# @expect status 502\nGET {{base}}/html-502?p={{password}}"
        let path = try file(text, base: try await FaultServer.shared.url.absoluteString, password: "one+two")
        let result = try await libretto("run", path, "--env", "dev", "--retries", "1")
        #expect(result.status == 0 && result.output.contains("It was sent 2 times"), "\(result.output)\(result.errors)")
        #expect(result.output.contains("{{%password}} escapes it") && !result.output.contains("one+two"))
    }

    @Test func aReportNeverReplacesRequestsOrOutlivesItsRun() async throws {
        let path = try file("GET {{nowhere}}/a", base: "")
        #expect(try await libretto("run", "--junit", path, path).errors.contains("--junit would replace"))
        #expect(try String(contentsOfFile: path, encoding: .utf8) == "GET {{nowhere}}/a")
        let report = try folder.write("an earlier report", to: "report.xml")
        #expect(try await libretto("run", "--junit", report.path, path).status == 2)
        let text = try String(contentsOf: report, encoding: .utf8)
        #expect(text.contains(#"errors="1""#) && text.contains("nowhere"), "\(text)")
    }

    @Test func aLocationIsAWholeAddressUnderABaseURL() async throws {
        try await withServer("chain_api.py") { base in
            let path = try file(Self.chain.replacing("GET {{base}}", with: "GET "), base: "http://127.0.0.1:9")
            let result = try await libretto("run", path, "--env", "dev", "--base", base)
            #expect(result.status == 0, "\(result.output)\(result.errors)")
            #expect(try await seen(at: base).last == "GET /notes/7?full=1")
        }
    }

    @Test func aValueThatTheReplyLacksIsNotSent() async throws {
        try await withServer("chain_api.py") { base in
            let path = try file(Self.chain.replacing("$.sha1", with: "$.lost"), base: base)
            let result = try await libretto("run", path, "--env", "dev")
            #expect(result.status == 1 && result.output.contains("no value for {{login.response.body.$.lost}}"))
            #expect(try await seen(at: base) == ["POST /login"])
        }
    }

    @Test func aFailureShowsBothValuesAndNoSecret() async throws {
        try await withServer("chain_api.py") { base in
            let checks = "# @expect $.id == 8\n# @expect $.text == x\n# @expect $.echo == x\n"
            let path = try file(checks + Self.chain + "# @expect $.sha1 exists\n", base: base)
            let result = try await libretto("run", path, "--env", "dev", "-v", "--junit", folder["r.xml"].path)
            #expect(
                result.status == 1 && result.output.contains("line 1: expected $.id == 8, found 7"), "\(result.output)")
            let script =
                "import sys, xml.etree.ElementTree as E; r = E.parse(sys.argv[1]); "
                + "print(r.getroot().get('failures'), len(r.findall('*/testcase')), r.find('.//failure').text)"
            let xml = try await run(["python3", "-c", script, folder["r.xml"].path])
            #expect(xml.output.hasPrefix("1 3 line 1") && xml.output.contains("<a>]]>&"), "\(xml.errors)")
            for text in [result.output, result.errors, xml.output] {
                #expect(!text.contains(Self.token) && !text.contains("open-sesame"), "\(text)")
            }
        }
    }

    @Test func whatNeedsAFailedRequestIsSkipped() async throws {
        try await withServer("chain_api.py") { base in
            let result = try await libretto("run", file(Self.chain, base: base, password: "wrong-one"), "--env", "dev")
            #expect(result.status == 1 && result.lines.last == "0 passed, 1 failed, 2 skipped")
            #expect(result.output.contains("found 401") && !result.output.contains("YWRh"), "\(result.output)")
            #expect(try await seen(at: base) == ["POST /login"])
        }
    }

    @Test func aFaultInAnyFileStopsTheRunBeforeItStarts() async throws {
        try await withServer("chain_api.py") { base in
            let good = try file(Self.chain, base: base)
            for text in ["\nGET {{base}}/{{lost}}", "\nnonsense here", "GET {{base}}\n# @expect $.a == {{lost}}"] {
                let result = try await libretto("run", good, folder.write(text, to: "bad.http").path, "--env", "dev")
                #expect(result.status == 2 && result.errors.contains("bad.http:2: "), "\(result.errors)")
            }
            #expect(try await libretto("run", good, "--env", "dev", "bsae=x").status == 2)
            #expect(try await seen(at: base).isEmpty)
        }
    }

    @Test func checkHoldsRepliesToTheDescription() async throws {
        try await withServer("chain_api.py") { base in
            let path = try file("GET \(base)/notes/7", base: base)
            for (type, status) in [("integer", Int32(0)), ("string", 1)] {
                let text = """
                    {openapi: 3.1.0, info: {title: Notes}, servers: [url: '\(base)'], paths: {'/notes/{id}': {get: {operationId: get,
                    responses: {200: {content: {application/json: {schema: {properties: {id: {type: \(type)}}}}}}}}}}}
                    """
                let description = try folder.write(text, to: "notes.yaml").path
                let rest = ["--check", "-H", "Authorization: Bearer " + Self.token]
                for words in [["run", path, description], ["call", description, "get", "id=7"]] {
                    let result = try await libretto(words + rest)
                    let differs = (result.output + result.errors).contains("$.id: expected string, found integer")
                    #expect(result.status == status && differs == (status == 1), "\(result.output)\(result.errors)")
                }
            }
            #expect(try await libretto("run", path, "--check").status == 2)
        }
    }

    @Test(arguments: ["endpoints", "swift read create login", "call login --curl", "call login --help"])
    func otherCommandsTakeTheFileAndKeepItsSecrets(line: String) async throws {
        var words = line.split(separator: " ").map(String.init)
        words.insert(try file(Self.chain, base: "http://127.0.0.1:9"), at: 1)
        let result = try await libretto(words + ["--env", "dev"])
        #expect(
            result.status == 0 && result.output.contains("/login") && !result.output.contains("open-sesame"),
            "\(result.errors)")
    }

    @Test(arguments: [
        ("{{saved}}", "/one"), ("{{other}}", "/two"), ("{{unknown}}", "/%7B%7Bunknown%7D%7D"), ("a", "/a"),
    ])
    func aTypedVariableMeansTheSameInRunAndCall(typed: String, path: String) async throws {
        let base = try await faultURL("/echo")
        let requests = try folder.write("@saved = one\n# @name a\nGET \(base)/{{x}}?o={{other}}", to: "typed.http").path
        for command in [["run", requests], ["call", requests, "a"]] {
            let log = try await libretto(command + ["x=" + typed, "other=two", "-v"]).errors
            #expect(log.contains("GET \(base)\(path)?o=two"), "\(command[0]): \(log)")
        }
    }
}
