import ExplorerCatalog
import TestSupport
import Testing

struct HTTPFileScriptTests {
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    func open(_ text: String) throws -> Catalog {
        try Catalog(httpFileAt: folder.write(text, to: "api.http").path, environment: HTTPFileEnvironment(process: [:]))
    }

    @Test(arguments: [
        ("> {% a() %}", " a() "), ("> {%\n// {{ b }}\na('%}')\n%} # end", "\n// {{ b }}\na('%}')\n"),
        ("> ./check.js", "b()"),
    ])
    func aScriptIsReadAsItIsWritten(written: String, code: String) throws {
        try folder.write("\u{FEFF}b()", to: "check.js")
        #expect(try open("GET http://127.0.0.1:9\n\n" + written).endpoints[0].scripts.after.map(\.code) == [code])
    }

    @Test(arguments: [
        ("./none.js", "is not a visible file"), ("../out.js", "is not a visible"), ("a.ts", "is not JavaScript"),
    ])
    func aScriptThatCannotBeReadFailsItsBlock(path: String, reason: String) throws {
        let catalog = try open("GET http://127.0.0.1:9\n\n> \(path)\n###\nGET http://127.0.0.1:9/b")
        #expect(
            catalog.endpoints.count == 1
                && catalog.unreadBlocks.map { $0.line == 3 && $0.reason.contains(reason) } == [true])
    }

    @Test(arguments: [
        ("client.global.set('a', 1)", true), ("client.global.set (\n\"a\" , 1)", true),
        ("client.global.set('b', 1)", false),
        ("client.global.set(name, 1)", true), ("client.global.set('b' + c, 1)", true), ("eval(text)", true),
        ("client.log('a')", false),
    ])
    func theTextShowsWhatAScriptMaySet(code: String, maySet: Bool) throws {
        #expect(try open("GET http://127.0.0.1:9\n\n> {% \(code) %}").endpoints[0].scripts.after.maySet("a") == maySet)
    }

    @Test func aVariableThatOnlyRepeatsItselfIsTheEnvironments() throws {
        try folder.write(#"{"$shared": {"id": "7"}}"#, to: "http-client.env.json")
        let endpoint = try open("@id = {{id}}\n### @name one\nGET http://127.0.0.1:9/{{id}}").endpoints[0]
        #expect(endpoint.id == "one" && endpoint.saved?.variables["id"]?.template.text == "7")
    }

    @Test func aDamagedFileOfEnvironmentsMattersOnlyIfItCouldGiveSomething() throws {
        try folder.write(#"{"dev": {"id" "7"}}"#, to: "http-client.env.json")
        #expect(try open("GET http://127.0.0.1:9").endpoints.count == 1)
        try folder.write(#"{"$shared": {"id" "7"}}"#, to: "http-client.env.json")
        #expect(try failure { try open("GET http://127.0.0.1:9") }.description.contains("not valid JSON"))
    }

    @Test(arguments: [
        "{} > {% client.assert(false) %}", "{%\nclient.test('a', b)\n%}", ">\n{% client.global.set('a', 1) %}",
    ])
    func aScriptThatIsOutOfPlaceIsNotSent(body: String) throws {
        #expect(
            try failure { try open("POST http://127.0.0.1:9\n\n" + body) }.description.contains(
                "would be sent as the body"))
    }

    @Test func aCheckingScriptWithNoRequestIsAFault() throws {
        let message = try failure { try open("###\n> {% client.assert(false) %}") }.description
        #expect(message.contains("api.http:2: This check belongs to no request"))
    }
}
