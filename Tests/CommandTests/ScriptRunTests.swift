import Foundation
import Libretto
import TestSupport
import Testing

private let item = ScriptedFiles.item
private let bearer: (String, JSON) = ("auth", ["type": "bearer", "bearer": [["key": "token", "value": "{{token}}"]]])
private let signIn = ScriptedFiles.item(
    "Log in", "POST /login",
    after: "pm.environment.set('token', pm.response.json().sha1); console.log(pm.response.text())")

/// Scripts in `run` and `call`.
struct ScriptRunTests {
    @Test func aHandlerPassesAValueAlongAndAFalseAssertFailsWithItsLine() async throws {
        try await ScriptedFiles.with { files in
            let first = try files.http(
                "POST BASE/login\n\n> {% client.global.set('t', response.body.sha1) %}", named: "a.http")
            let second = try files.http(
                """
                # @expect $.headers.x-t == {{t}}
                < {% request.variables.set('n', '50%} off') %}
                GET BASE/echo
                X-T: {{t}}
                X-N: {{n}}

                > {%
                client.log(response.body.headers['x-t'])
                client.test('made', () => client.assert(response.status === 201, 'not <201>'))
                %}
                """.replacing("\n", with: "\r\n"))
            let report = files.folder["report.xml"]
            let result = try await libretto("run", first, second, "--junit", report.path, "-v")
            let xml = try String(contentsOf: report, encoding: .utf8)
            #expect(result.status == 1 && result.output.contains("line 9: made: not <201>"), "\(result.all)")
            #expect(xml.contains(#"failures="1""#) && xml.contains("not &lt;201&gt;") && !xml.contains("line 1:"))
            #expect(!(result.all + xml).contains("given-by-the-reply") && result.output.contains("log: REDACTED"))
            let headers = try #require(await files.seen.last)["headers"]
            #expect(headers["x-t"] == "given-by-the-reply" && headers["x-n"] == "50%} off")
        }
    }

    @Test func aCollectionRunsInOrderWithItsInheritedScriptsAndPostmansScopes() async throws {
        try await ScriptedFiles.with { files in
            let mark = { (word: String) in "pm.variables.set('trail', pm.variables.get('trail') + '\(word)');" }
            let scopes = "pm.globals.set('a', 'global'); pm.globals.set('b', 'global'); pm.environment.unset('c');"
            let inner = ScriptedFiles.item(
                "Me", "POST /me?t={{trail}}&a={{a}}&b={{b}}&c={{c}}&d={{d}}", before: mark("R") + scopes)
            let file = try files.collection(
                signIn, ["name": "Users", "item": [inner], "event": ScriptedFiles.events(before: mark("F"))],
                variables: ["trail": "", "a": "saved", "c": "saved", "d": "saved"],
                more: [bearer, ("event", ScriptedFiles.events(before: mark("C")))])
            let environment = try files.folder.write(#"{"values": [{"key": "c", "value": "env"}]}"#, to: "env.json")
            let result = try await libretto("run", file, "--env", environment.path, "d=given")
            #expect(result.status == 0 && result.output.contains("ok   Users / Me"), "\(result.all)")
            #expect(try await files.lines == ["POST /login", "POST /me?t=CCFR&a=saved&b=global&c=saved&d=given"])
            #expect(try await files.seen.last?["headers"]["authorization"] == "Bearer given-by-the-reply")
        }
    }

    @Test func aServersTextStaysOneValue() async throws {
        try await ScriptedFiles.with { files in
            let keep = "for (const name of ['text', 'braces', 'path']) pm.variables.set(name, pm.response.json()[name])"
            let body: JSON = ["mode": "raw", "raw": #"{"a": "{{text}}", "b": "{{braces}}", "c": "{{path}}"}"#]
            let file = try files.collection(
                item("Get", "GET /awkward", "", keep, []), item("Put", "POST /x?q={{text}}", "", "", [("body", body)]),
                variables: ["key": "not-for-the-server"])
            #expect(try await libretto("run", file).status == 0)
            let sent = try #require(await files.seen.last)
            #expect(
                try JSON(parsing: sent["body"].string ?? "") == [
                    "a": #"x","admin":"1&admin=1"#, "b": "{{key}}", "c": #"C:\new"#,
                ])
            #expect(sent["line"].string?.contains("&") == false)
        }
    }

    @Test(arguments: [
        ("pm.environment.set('id', pm.response.json().none)", "set to null or undefined"),
        ("pm.environment.set('id', null)", "set to null or undefined"),
        ("pm.environment.set('id', pm.response.json().big)", "It needs {{id}} from 'Make', which did not pass."),
        ("pm.environment.set('id', Number('none'))", "set to null or undefined"),
        (
            "const id = pm.response.json().id; if (id) pm.environment.set('id', id)",
            "from 'Make', which did not set it."
        ),
        ("pm.response.to.have.status(201); pm.environment.set('id', 1)", "It needs {{id}} from 'Make'"),
    ])
    func aWriteIsNotSentWithAValueThatItsScriptFailedToGive(script: String, reason: String) async throws {
        try await ScriptedFiles.with { files in
            let file = try files.collection(
                item("Make", "GET /awkward", "", script, []), ScriptedFiles.item("Drop", "DELETE /x?id={{id}}"),
                variables: ["id": "5"])
            let result = try await libretto("run", file)
            #expect(result.status == 1 && result.output.contains(reason), "\(result.all)")
            #expect(result.output.contains(" 1 failed"), "\(result.all)")
            #expect(try await files.lines == ["GET /awkward"])
        }
    }

    @Test func whatCouldBeATokenIsHiddenAndAShortIDIsShown() async throws {
        try await ScriptedFiles.with { files in
            let script = """
                for (const [name, value] of Object.entries(pm.response.json())) pm.variables.set('my' + name, value)
                console.log(pm.variables.get('mysha1'), pm.variables.get('myuser'), pm.variables.get('mypin').trim())
                pm.variables.set('a', pm.variables.get('mypin'))
                """
            let result = try await libretto("run", files.collection(item("A", "POST /login", "", script, [])))
            #expect(result.output.contains("log: REDACTED 42421 REDACTED"), "\(result.all)")
        }
    }

    @Test(arguments: ["pm.environment.unset('token')", "pm.environment.set('token', '')"])
    func aWriteGoesWithoutTheLoginThatAScriptHasCleared(script: String) async throws {
        try await ScriptedFiles.with { files in
            let file = try files.collection(
                signIn, item("Log out", "POST /out", "", script, []), ScriptedFiles.item("A", "POST /a"), more: [bearer]
            )
            #expect(try await libretto("run", file).status == 0)
            #expect(try await files.seen.map { $0["headers"]["authorization"].exists } == [false, true, false])
        }
    }

    @Test(arguments: [#"{"id": "{{$uuid}}", "q": "{{user.name}}"}"#, "< ./body.json"])
    func aScriptReadsTheBodyThatIsSent(body: String) async throws {
        try await ScriptedFiles.with { files in
            try files.folder.write("[1]", to: "body.json")
            let text = """
                < {%
                client.global.set('user', {name: 'a"b'})
                request.variables.set('signed', btoa(request.body.tryGetSubstituted()))
                %}
                POST BASE/a
                Content-Type: application/json
                X-Signed: {{signed}}

                \(body)
                """
            let result = try await libretto("run", files.http(text))
            let sent = try #require(await files.seen.last, "\(result.all)")
            #expect(sent["headers"]["x-signed"].string == Data((sent["body"].string ?? "").utf8).base64EncodedString())
            #expect(sent["body"] == "[1]" || (sent["body"].string ?? "").contains(#""a\"b""#))
        }
    }

    @Test func aSignatureIsNotMadeOfAnotherBodyThanTheOneTyped() async throws {
        try await ScriptedFiles.with { files in
            let sign = "pm.request.headers.add({key: 'X-S', value: CryptoJS.SHA256(pm.request.body.raw).toString()})"
            let file = try files.collection(
                item("A", "POST /a", sign, "", [("body", ["mode": "raw", "raw": #"{"n": 1}"#])]))
            #expect(try await libretto("call", file, "A", "n=2").errors.contains("without your changes"))
            #expect(try await libretto("call", file, "A", "-d", "123").status == 0)
            #expect(try await files.seen.map { $0["headers"]["x-s"].string?.prefix(8) } == ["a665a459"])
        }
    }

    @Test func aScriptSeesTheQueryValuesThatWereTyped() async throws {
        try await ScriptedFiles.with { files in
            let url: JSON = [
                "host": ["{{base}}"], "path": ["a"], "query": [["key": "q", "value": "", "disabled": true]],
            ]
            let copy = "pm.request.headers.add({key: 'X-Q', value: pm.request.url.getQueryString()})"
            let file = try files.collection([
                "name": "A", "request": ["url": url], "event": ScriptedFiles.events(before: copy),
            ])
            #expect(try await libretto("call", file, "A", "q=a&b").status == 0)
            #expect(
                try await files.seen.map { [$0["line"], $0["headers"]["x-q"]] } == [["GET /a?q=a%26b", "q=a%26b"]])
        }
    }

    @Test func callGoesWithoutASignInThatCannotBeMade() async throws {
        try await ScriptedFiles.with { files in
            let login = item("Log in", "POST /login?u={{user}}", "", "pm.globals.set('token', 1)", [])
            let result = try await libretto("call", files.collection(login, item("A", "GET /a", "", "", [bearer])), "A")
            #expect(result.status == 0 && result.errors.contains("'Log in' cannot sign in first"), "\(result.all)")
            #expect(try await files.lines == ["GET /a"])
        }
    }

    @Test(arguments: [
        #""event": [{"listen": "test", "script": {"exec": "// c\rpm.expect(1).to.equal(2)"}}]"#,
        #""event": [{"listen": "tests", "script": {"exec": "1"}}]"#, #""event": {"listen": "test"}"#,
        #""events": [{"listen": "test"}]"#, #""event": [{"listen": "test", "script": {"src": "a.js"}}]"#,
    ])
    func anEventOfAnOddShapeIsRunOrFails(member: String) async throws {
        try await ScriptedFiles.with { files in
            let file = try files.collection(JSON(parsing: #"{"name": "A", "request": "{{base}}/a", \#(member)}"#))
            #expect(try await libretto("run", file).lines.last == "0 passed, 1 failed, 0 skipped")
        }
    }

    @Test func aScriptRepeatsItsRequestWithTheSavedLogin() async throws {
        try await ScriptedFiles.with { files in
            let file = try files.collection(
                item("A", "GET /a", "", "pm.sendRequest(pm.request)", [bearer]), variables: ["token": "saved"])
            #expect(try await libretto("run", file).status == 0)
            #expect(try await files.seen.map { $0["headers"]["authorization"] } == ["Bearer saved", "Bearer saved"])
        }
    }

    @Test func aPathVariableKeepsItsOwnValue() async throws {
        try await ScriptedFiles.with { files in
            let url: JSON = ["raw": "{{base}}/x/:id", "variable": [["key": "id", "value": "5"]]]
            let file = try files.collection(
                [
                    "name": "One", "request": ["url": url],
                    "event": ScriptedFiles.events(before: "pm.variables.set('id', 9)"),
                ])
            #expect(try await libretto("run", file).status == 0)
            #expect(try await files.lines == ["GET /x/5"])
        }
    }

    @Test func aVariableThatNoScriptSetsStopsTheRunBeforeItStarts() async throws {
        try await ScriptedFiles.with { files in
            let result = try await libretto("run", files.collection(signIn, ScriptedFiles.item("One", "GET /x/{{id}}")))
            #expect(result.status == 2 && result.errors.contains("One: The path parameter 'id' is required"))
            #expect(try await files.lines == [])
        }
    }

    @Test(arguments: [
        ("pm.test('gone', () => pm.response.to.have.status(404))", 0),
        ("pm.test('fast', () => pm.expect(pm.response.responseTime).to.be.below(1e6))", 1),
        ("console.log(pm.response.code, pm.response.text()); pm.test('any', () => pm.expect(1).to.equal(1))", 1),
        ("const code = pm.response.code; pm.test('gone', () => pm.expect(code).to.equal(404))", 0),
        ("tests['gone'] = responseCode.code === 404", 0), ("pm.test('a', () => pm.response.to.be.clientError)", 0),
        ("if (pm.response.code === 200) pm.variables.set('a', 1)", 1), ("", 1),
    ])
    func anErrorPassesOnlyIfATestLookedAtIt(script: String, status: Int32) async throws {
        try await ScriptedFiles.with { files in
            let result = try await libretto(
                "run", files.collection(ScriptedFiles.item("A", "GET /status/404", after: script)))
            #expect(result.status == status, "\(result.all)")
        }
    }

    @Test func scriptsChooseTheNextRequest() async throws {
        try await ScriptedFiles.with { files in
            let loop = "n = (globalThis.n || 0) + 1; pm.execution.setNextRequest(n < 3 ? 'Poll' : 'Skip')"
            let file = try files.collection(
                item("Poll", "GET /poll", "", loop, []), ScriptedFiles.item("Never", "GET /never"),
                item("Skip", "GET /skip", "pm.execution.skipRequest()", "", []), ScriptedFiles.item("Last", "GET /last")
            )
            let result = try await libretto("run", file)
            #expect(result.status == 0 && result.lines.last == "4 passed, 0 failed, 2 skipped", "\(result.all)")
            #expect(try await files.lines == ["GET /poll", "GET /poll", "GET /poll", "GET /last"])
            let lost = try await libretto(
                "run", files.collection(item("A", "GET /a", "", "postman.setNextRequest('B')", [])))
            #expect(lost.status == 1 && lost.output.contains("no request is called so"), "\(lost.all)")
        }
    }

    @Test(arguments: [
        ("while (true) { try { pm.variables.get('a') } catch (_) {} }", "limit of 10 seconds"),
        ("const kept = []; while (true) kept.push(new Uint8Array(2e9).fill(1))", "limit of 1 GB"),
        ("setTimeout(() => {}, 1e9)", "limit of 5 minutes"), ("(function deep() { deep() })()", "call stack"),
    ])
    func aScriptThatPassesALimitFailsAlone(script: String, reason: String) async throws {
        try await ScriptedFiles.with { files in
            let file = try files.collection(
                item("A", "POST /a", script, "", []),
                item("B", "GET /b", "", "pm.test('t', () => pm.response.to.be.ok)", []))
            let result = try await libretto("run", file)
            // On a busy machine, time may run out before memory does.
            #expect(result.output.contains(reason) || result.output.contains("limit of 10 seconds"), "\(result.all)")
            #expect(result.lines.last == "1 passed, 1 failed, 0 skipped", "\(result.all)")
            #expect(try await files.lines == ["GET /b"])
        }
    }

    #if os(Linux)
    @Test func withoutTheLibraryNothingIsSentAndOnlyScriptsNeedIt() async throws {
        try await ScriptedFiles.with { files in
            try files.folder.write("", to: "libjavascriptcoregtk-4.1.so.0")
            let environment = ["LD_LIBRARY_PATH": files.folder.url.path]
            let file = try files.collection(signIn)
            for words in [["run", file], ["call", file, "Log in"]] {
                let result = try await libretto(words, environment: environment)
                #expect(result.status == 2 && result.errors.contains("apt-get install libjavascriptcoregtk-4.1-0"))
            }
            #expect(try await files.lines == [])
            #expect(try await libretto("run", files.http("GET BASE/a"), environment: environment).status == 0)
            #expect(try await libretto("call", file, "Log in", "--no-scripts", environment: environment).status == 0)
        }
    }
    #endif

    @Test func callSignsInFirstAndSendsNoOtherRequestUnasked() async throws {
        try await ScriptedFiles.with { files in
            let file = try files.collection(
                signIn, item("Make", "POST /make", "", "pm.variables.set('id', 1)", []),
                ScriptedFiles.item("Me", "GET /echo"), ScriptedFiles.item("One", "GET /x/{{id}}"), more: [bearer])
            let one = try await libretto("call", file, "One")
            #expect(one.status == 2 && one.errors.contains("A script of 'Make' sets it"), "\(one.all)")
            #expect(try await libretto("call", file, "Me", "--curl").output.contains("API_TOKEN"))
            #expect(
                try await libretto("call", file, "Me", "token=mine").json["headers"]["authorization"] == "Bearer mine")
            let me = try await libretto("call", file, "Me")
            #expect(me.json["headers"]["authorization"] == "Bearer given-by-the-reply")
            #expect(
                me.errors.contains("Sent 'Log in' first") && !me.errors.contains("given-by-the-reply"), "\(me.errors)")
            #expect(try await files.lines == ["GET /echo", "POST /login", "GET /echo"])
        }
    }

    @Test func callRunsBothScriptsAndPrintsTheReplyThatFailsOne() async throws {
        try await ScriptedFiles.with { files in
            let before = "pm.request.headers.add({key: 'X-Who', value: pm.environment.get('who')})"
            let file = try files.collection(item("A", "POST /echo", before, "pm.response.to.have.status(201)", []))
            let result = try await libretto("call", file, "A", "who=ada")
            #expect(result.status == 1 && result.json["headers"]["x-who"] == "ada", "\(result.all)")
            #expect(result.errors.contains("test script, line 1: expected response to have status code 201"))
            #expect(try await libretto("call", file, "A", "who=ada", "--curl").output.contains("X-Who: ada"))
            #expect(try await libretto("call", file, "A", "--no-scripts").errors.contains("--force"))
            #expect(try await files.lines == ["POST /echo"])
        }
    }
}
