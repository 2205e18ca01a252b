import Foundation
import Libretto
import TestSupport
import Testing

/// What `run` may not call a pass.
struct RunVerdictTests {
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    var report: String { (try? String(contentsOf: folder["report.xml"], encoding: .utf8)) ?? "" }

    func words(running text: String) throws -> [String] {
        ["run", try folder.write(text, to: "api.http").path, "--junit", folder["report.xml"].path]
    }

    @Test(arguments: [
        "# @assert status == 201", "?? status == 201", "{{\n  test.status(201)\n}}", "{{@response\n  a()\n}}",
    ])
    func aCheckThatWasNotRunFails(check: String) async throws {
        let result = try await libretto(words(running: "GET \(await faultURL("/ok"))\n\n\(check)"))
        #expect(result.status == 1 && result.lines.last == "0 passed, 1 failed, 0 skipped", "\(result.errors)")
        #expect(result.lines.count { $0.contains("at line 3") && $0.contains("is not run") } == 1, "\(result.output)")
        #expect(report.contains(#"failures="1""#) && report.contains("at line 3"), "\(report)")
    }

    @Test(arguments: [
        ("GRAPHQL BASE/graphql\n\n{ a }", false),
        ("POST BASE/graphql\nX-Request-Type: GraphQL\n\nqeury { a }", false),
        ("POST BASE/graphql\nContent-Type: application/json\n\n{\"query\": \"{ a }\"}", false),
        ("# @expect status 200\nGRAPHQL BASE/graphql\n\n{ a }", false),
        ("# @expect $.errors[0].path not exists\nGRAPHQL BASE/graphql\n\n{ a }", false),
        ("# @expect $.errors[0].message contains field\nGRAPHQL BASE/graphql\n\n{ a }", true),
        ("GRAPHQL BASE/graphql/sound\n\n{ a }", true),
        ("POST BASE/graphql\nContent-Type: application/json\n\n{\"query\": \"shoes\"}", true),
    ])
    func graphQLErrorsFailUnlessTheyAreExpected(text: String, passes: Bool) async throws {
        try await withServer("chain_api.py") { base in
            let result = try await libretto(words(running: text.replacing("BASE", with: base)))
            #expect(result.status == (passes ? 0 : 1), "\(result.output)\(result.errors)")
            #expect(report.contains("expected no GraphQL errors, found 1: No such field") == !passes)
        }
    }

    @Test(arguments: ["USERS", "GRPC 127.0.0.1:9/shop.Orders/List\n\n{}", "HTTP/1.1 200 OK\nA: b\n\n{}"])
    func aBlockThatCannotBeReadFailsAlone(block: String) async throws {
        let text = "### bad\n\(block)\n### good\nGET \(try await faultURL("/ok"))"
        let command = try words(running: text)
        let result = try await libretto(command)
        #expect(result.status == 1 && result.lines.last == "1 passed, 1 failed, 0 skipped", "\(result.errors)")
        #expect(result.output.contains("FAIL bad (line 2)") && report.contains(#"tests="2" failures="0" errors="1""#))
        #expect(try await libretto("call", command[1], "good").status == 0)
        #expect(try await libretto("call", command[1], "bad").errors.contains("'bad' cannot be read. Line 2: "))
    }

    @Test func aRequestHasItsOwnDeadlineUnlessOneIsGiven() async throws {
        let command = try words(running: "# @timeout 50 ms\nGET \(await faultURL("/stall?seconds=30"))")
        let result = try await libretto(command)
        #expect(result.status == 1 && result.output.contains("--timeout"), "\(result.output)")
        let slow = try words(running: "# @timeout 1 ms\nGET \(await faultURL("/stall?seconds=0.1"))")
        #expect(try await libretto(slow + ["--timeout", "60"]).status == 0)
    }

    @Test(arguments: [">> out.json", ">>! ./my replies/out"])
    func aReplyThatWouldNotBeSavedIsNotAskedFor(line: String) async throws {
        try await withServer("chain_api.py") { base in
            let command = try words(running: "GET \(base)/graphql/sound\n\n\(line)")
            let result = try await libretto(command)
            #expect(result.status == 2 && result.errors.contains("not saved as line 3 asks"), "\(result.errors)")
            #expect(try await libretto("get", base + "/seen").json == [])
            #expect(try await libretto(command + ["--force"]).status == 0)
        }
    }

    @Test(arguments: [SIGTERM, SIGINT])
    func anInterruptedRunReportsWhatRan(signal: Int32) async throws {
        try await withServer("chain_api.py") { base in
            try folder.write("an earlier report", to: "report.xml")
            let command = try words(running: "### first\nGET \(base)/notes\n###\nGET \(base)/stall")
            let process = try ChildProcess([Project.binary] + command, environment: ["XDG_CONFIG_HOME": "/nonexistent"])
            #expect(try await eventually { try await libretto("get", base + "/seen").output.contains("/stall") })
            process.signal(signal)
            #expect(try await process.wait().status == 128 + signal)
            #expect(report.contains(#"<testsuites tests="2" failures="1" errors="1""#), "\(report)")
            #expect(report.contains("found 401") && report.contains("The run was interrupted."))
        }
    }
}
