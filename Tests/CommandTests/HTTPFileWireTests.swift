import Foundation
import TestSupport
import Testing

/// What a server receives of a request in a `.http` file.
struct HTTPFileWireTests {
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    /// `ECHO` stands for an address that replies with the request.
    func call(_ text: String, _ more: String...) async throws -> CommandResult {
        let written = "### it\n" + text.replacing("ECHO", with: try await faultURL("/echo"))
        return try await libretto(["call", folder.write(written, to: "api.http").path, "it"] + more)
    }

    @Test(arguments: [
        ("x-www-form-urlencoded", "user = ada &\ncolour = teal", "user=ada&colour=teal"),
        ("x-www-form-urlencoded", "a[b]=Zoë Q\n&c=1+2%20=&d=5%", "a[b]=Zo%C3%AB%20Q&c=1+2%20=&d=5%25"),
        ("x-www-form-urlencoded", "who = {{who}}", "who=Zo%C3%AB%20Q"),
        ("x-www-form-urlencoded", #"{"a": "b = c"}"#, #"{"a": "b = c"}"#),
        ("x-ndjson", "{\"index\": {}}\n{\"n\": 1}\n\n", "{\"index\": {}}\n{\"n\": 1}\n"),
        ("jsonl; charset=utf-8", "{}", "{}\n"), ("x-ndjson", "{}{{lf}}", "{}\n"),
    ])
    func aBodyIsSpelledAsItsTypeAsks(type: String, body: String, sent: String) async throws {
        let result = try await call("@who = Zoë Q\n@lf = \\n\nPOST ECHO\nContent-Type: application/\(type)\n\n\(body)")
        #expect(result.output.hasSuffix("\r\n\r\n" + sent), "\(result.output)\(result.errors)")
    }

    @Test(arguments: [
        ("query A { a }\nquery B { b }", #"{"query":"query A { a }\nquery B { b }","operationName":"A"}"#),
        ("query A($n: Int) { a }\n\n{}", #"{"query":"query A($n: Int) { a }","operationName":"A","variables":{}}"#),
        ("query { a }", #"{"query":"query { a }"}"#),
    ])
    func theFirstQueryIsNamed(document: String, sent: String) async throws {
        #expect(try await call("GRAPHQL ECHO\n\n" + document).output.hasSuffix(sent))
    }

    @Test(arguments: [
        ("GET ECHO\nCookie: a=1\ncookie: b=2", "Cookie: a=1; b=2\r\n"),
        ("GET ECHO\nX-A:\u{A0}b\u{A0}", "X-A: b\r\n"), ("GET\u{A0}ECHO\u{A0}", "GET /echo HTTP"),
        ("@a =\u{A0}b\nGET ECHO/{{a}}", "GET /echo/b HTTP"),
        ("GET ECHO\nX-A: b,\n  c;\n\td:e\nX-B: f", "X-A: b, c; d:e\r\nX-B: f\r\n"),
        ("GET ECHO\nX-A: b\n  X-B: c", "X-A: b\r\nX-B: c\r\n"),
        ("GET ECHO?\n  a=1&\n  at=12:30 HTTP/1.1\nX-A: b", "GET /echo?a=1&at=12:30 HTTP"),
        ("GET ECHO?a=1&\n  X-A: b=c", "X-A: b=c\r\n"), ("GET ECHO/\n  api\n  /get", "GET /echo/api/get HTTP"),
    ])
    func aHeadIsReadAsEditorsReadIt(text: String, sent: String) async throws {
        let result = try await call(text)
        #expect(result.output.contains(sent), "\(result.output)\(result.errors)")
    }

    @Test func anEnvironmentsHeadersGoUnderTheRequestsOwn() async throws {
        let shared = #"{"X-A": "shared", "X-B": "shared", "X-C": "shared", "X-Off": "on", "Host": "127.0.0.1:9"}"#
        try folder.write(
            #"{"$shared": {"$default_headers": \#(shared)}, "dev": {"$default_headers": {"x-b": "dev", "X-Off": false}}}"#,
            to: "http-client.env.json")
        try folder.write(
            #"{"dev": {"$default_headers": {"Authorization": "Basic ada sesame", "X-D": "hidden-one"}}}"#,
            to: "http-client.private.env.json")
        let result = try await call("GET ECHO\nx-c: own", "--env", "dev", "-v")
        for header in [
            "X-A: shared", "x-b: dev", "x-c: own", "X-D: hidden-one", "Authorization: Basic YWRhOnNlc2FtZQ==",
        ] {
            #expect(result.output.contains(header + "\r\n"), "\(result.output)\(result.errors)")
        }
        #expect(!["X-B", "X-C", "X-Off", "127.0.0.1:9\r"].contains(where: result.output.contains))
        #expect(!result.errors.contains("hidden-one") && !result.errors.contains("YWRh"))
    }

    @Test func anEnvironmentMayGroupItsValues() async throws {
        try folder.write(
            #"{"dev": {"a.b": "own", "a": {"b": "inner", "c": [1, {"d": 2}], "password": "hunter22"}}}"#,
            to: "http-client.env.json")
        let result = try await call("GET ECHO/{{a.b}}/{{a.c[0]}}/{{a.c[1].d}}/{{a.password}}", "--env", "dev", "-v")
        #expect(result.output.hasPrefix("GET /echo/own/1/2/hunter22 "), "\(result.output)\(result.errors)")
        #expect(!result.errors.contains("hunter22"))
    }

    @Test func aPromptedValueHasToBeGiven() async throws {
        let text = "@code = stale\n# @prompt code The one of today\nGET ECHO/{{code}}"
        let refused = try await call(text)
        #expect(refused.status == 2 && refused.errors.contains("'code' is required"), "\(refused.errors)")
        #expect(try await call(text, "code=7").output.hasPrefix("GET /echo/7 "))
        let run = try await libretto("run", folder["api.http"].path, "code=7", "-v")
        #expect(run.status == 0 && run.errors.contains("/echo/7"), "\(run.errors)")
    }
}
