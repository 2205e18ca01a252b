import ExplorerCatalog
import Foundation
import LibrettoPlumbing
import TestSupport
import Testing

struct HTTPFileTests {
    let folder: ScratchFolder
    let root = "http://127.0.0.1:9/v1"

    init() throws { folder = try ScratchFolder() }

    func open(_ text: String, at name: String = "api.http", env: String? = nil, process: [String: String] = [:]) throws
        -> Catalog
    {
        var environment = HTTPFileEnvironment(process: process)
        environment.name = env
        return try Catalog(httpFileAt: folder.write(text, to: name).path, environment: environment)
    }

    func requests(_ catalog: Catalog) throws -> [NetworkRequest] {
        try catalog.endpoints.map { try TypedCall($0).request() }
    }

    @Test func aRequestIsSentAsItIsWritten() throws {
        let catalog = try open(
            """
            @host = \(root)
            @who = A & B

            ### Find them
            // @name = find
            get {{ host }}/people/:id
                ?q={{%who}}
                # &off=1
                &tag=<string> HTTP/1.1
            Accept: text/csv
            # X-Off: 1

            ####
            POST {{host}}/people
            content-type: application/json

            {
              // left out
              "name": "{{who}}"
            }

            > {%
              client.log("x")
            %}
            # The end
            ###
            POST /v1/login
            Host: 127.0.0.1:9
            Content-Type: application/x-www-form-urlencoded

            a=1
            &b=2
            """)
        let sent = try requests(catalog)
        #expect(catalog.endpoints.map(\.id) == ["find", "POST /people", "POST /v1/login"])
        #expect(sent.map(\.target) == ["/people/:id?q=A%20%26%20B&tag=%3Cstring%3E", "/people", "/login"])
        #expect(sent[0].headers.map(\.name) == ["Accept"])
        #expect(sent.map(\.bodyText) == [nil, "{\n  \"name\": \"A & B\"\n}", "a=1&b=2"])
        #expect(catalog.warnings.isEmpty && catalog.endpoints.flatMap(\.scripts.all).count == 1)
    }

    @Test func aDisabledRequestIsLeftOut() throws {
        let catalog = try open("# @disabled\nDELETE \(root)/a\n###\nGET \(root)/b\n")
        #expect(try requests(catalog).map(\.target) == ["/b"])
        #expect(catalog.warnings == ["The request at line 2 is marked @disabled, and is left out."])
    }

    @Test func onlyTextKeepsLinesThatLookLikeComments() throws {
        let sent = try requests(
            open(["text/plain", "text/xml"].map { "PUT \(root)\nContent-Type: \($0)\n\na\n// @b\nc\n###\n" }.joined()))
        #expect(sent.map(\.bodyText) == ["a\n// @b\nc", "a\nc"])
    }

    @Test func noLineOfATextIsDroppedInSilence() throws {
        let bodies = [("csv", "id\n#1\n#2\n\n# note"), ("plain", "#ff0000"), ("xml", "<a>\n# b\n</a>")]
        let catalog = try open(bodies.map { "POST \(root)/\($0)\nContent-Type: text/\($0)\n\n\($1)\n###\n" }.joined())
        #expect(try requests(catalog).map(\.bodyText) == ["id\n#1\n#2", "#ff0000", "<a>\n</a>"])
        let warnings = try catalog.endpoints.flatMap { try TypedCall($0).build().warnings }
        #expect(warnings.count == 1 && warnings[0].hasPrefix("Line 19 is taken for a comment"))
        let get = try requests(open("GET \(root)/i?a=1 # why\nContent-Type: text/plain\n\n# note"))[0]
        #expect(get.target == "/i?a=1" && get.body == nil)
        #expect(throws: CatalogError.self) { try open("### @expect status 404\nGET \(root)") }
    }

    @Test func aRequestGetsTheDefinitionAboveIt() throws {
        let text = "GET \(root)/{{n}}\n###\n@n = 1\nGET \(root)/{{n}}\n###\n@n = 2\nGET \(root)/{{n}}"
        #expect(try requests(open(text)).map(\.target) == ["/1", "/1", "/2"])
        let many = (0..<50).map { "@v\($0 % 7) = \($0)\nGET \(root)/{{v\($0 % 7)}}/{{v0}}\n###\n" }.joined()
        #expect(try requests(open(many)).map(\.target) == (0..<50).map { "/\($0)/\($0 - $0 % 7)" })
    }

    @Test(arguments: [
        ("hello there", 1, "method and a URL"), ("GET http://a/\n{\"a\": 1}", 2, "empty line"),
        ("GET http://a/\n\nGET http://a/", 3, "###"), ("\ncurl http://a/", 2, "'curl'"),
        ("GET http://a/\n\n> {% x", 3, "closing"), ("# @expect status 200\n###", 1, "no request"),
        ("# @expect $.a = 1\nGET http://a/", 1, "=="), ("# @expect $.a == 'x'\nGET http://a/", 1, "double quotes"),
        ("# @expect status ok\nGET http://a/", 1, "number"), ("# @expect $.a[ exists\nGET http://a/", 1, "JSONPath"),
        ("# @expect $.a[?@.n == '{{n}}'] not exists\nGET http://a/", 1, "only in a check's value"),
        ("# @expect header {{n}} not exists\nGET http://a/", 1, "only in a check's value"),
        ("\nGET http://a/{{x.response.body.$[?@.n == '{{n}}'].id}}", 2, "inside the path of a chained value"),
        ("# @expect $[?search(@.n, '(?i)N')] not exists\nGET http://a/", 1, "RFC 9485"),
        ("\nGET http://a/{{x.response.body.$[?match(@.n, '(n')].id}}", 2, "RFC 9485"),
        ("\nGET http://a/{{x.response.body.$.id}}", 2, "No request has"),
        ("\nGET http://a/{{x.response.body.$.a[x]}}", 2, "cannot be read"),
        ("# @timeout soon\nGET http://a/", 1, "ms, s or m"), ("GET http://a/\nA: b\n  {\"a\": 1}", 3, "empty line"),
        ("PUT http://a/\nContent-Type: application/x-www-form-urlencoded\n\na=b%&c", 4, "%26"),
        (
            "# @name a\nGET http://a/{{b.response.body.*}}\n###\n# @name b\nGET http://a/{{a.response.body.*}}", 2,
            "a → b → a"
        ),
    ])
    func aFaultNamesItsLine(text: String, line: Int, words: String) throws {
        let message = try failure { try open(text) }.description
        #expect(message.contains("api.http:\(line): ") && message.contains(words), "\(message)")
    }

    @Test func anEnvironmentLiesUnderTheFileAndItsPrivateTwinIsSecret() throws {
        try folder.write(
            #"{"$shared": {"a": "s", "b": "s"}, "dev": {"b": 2, "c": "open", "d": "env"}}"#, to: "http-client.env.json")
        try folder.write(#"{"dev": {"c": "private"}}"#, to: "http-client.private.env.json")
        try folder.write("# x\nexport E=\"dot env\"\n", to: ".env")
        let text = "@d = file\nGET \(root)/{{a}}/{{b}}/{{c}}/{{d}}?e={{$dotenv E}}&p={{$processEnv P}}"
        let catalog = try open(text, env: "dev", process: ["P": "{{a}}&"])
        let built = try TypedCall(catalog.endpoints[0]).build()
        #expect(built.request.target == "/s/2/private/file?e=dot%20env&p=%7B%7Ba%7D%7D%26")
        #expect(Set(built.secrets.map(\.name)) == ["c", "$dotenv E", "$processEnv P"])
        #expect(catalog.warnings == ["@d at line 1 wins over the environment's value."])
        #expect(try failure { try open(text, env: "prod") }.description.contains("There is dev."))
    }

    @Test func aBodyFileStaysInsideTheProject() throws {
        for name in ["repo/.git/HEAD", "repo/data/a.json", "repo/.hidden", "outside.json"] {
            try folder.write("{}", to: name)
        }
        try FileManager.default.createSymbolicLink(
            at: folder["repo/link.json"], withDestinationURL: folder["outside.json"])
        let sends = { (path: String) in (try? requests(open("PUT \(root)\n\n< \(path)", at: "repo/api/a.http"))) != nil
        }
        #expect(sends("../data/a.json") && sends(#"..\data\a.json"#))
        #expect(
            !["../../outside.json", "../link.json", "../.hidden", folder["outside.json"].path].contains(where: sends))
        try folder.write("K=outside", to: "env")
        try FileManager.default.createSymbolicLink(at: folder["repo/api/.env"], withDestinationURL: folder["env"])
        #expect(throws: CallProblems.self) { try requests(open("GET \(root)/{{$dotenv K}}", at: "repo/api/a.http")) }
    }

    @Test func partsFilesWithVariablesAndGraphQLAreRead() throws {
        try folder.write("png", to: "a.png")
        try folder.write(#"{"n": {{n}}}"#, to: "a.json")
        let catalog = try open(
            """
            @n = 7
            POST \(root)
            Content-Type: multipart/form-data; boundary=B

            --B
            Content-Disposition: form-data; name="t"

            {{n}}
            --B
            Content-Disposition: form-data; name="f"; filename="b.png"

            < ./a.png
            --B--
            ###
            POST \(root)
            Content-Type: application/json

            <@ a.json
            ###
            GRAPHQL \(root)

            query { a }

            {"n": {{n}}}
            """)
        let parts = try TypedCall(catalog.endpoints[0]).build().multipartFields
        #expect(parts.map(\.name.text) == ["t", "f"] && parts[0].text == "7" && parts[1].filename?.text == "b.png")
        let bodies = try requests(catalog).dropFirst().map(\.bodyText)
        #expect(bodies == [#"{"n": 7}"#, #"{"query":"query { a }","variables":{"n": 7}}"#])
    }

    @Test(arguments: [
        ("$randomInt 5 6", "5"), ("$random.integer(3, 4)", "3"), ("$uuid", "[-0-9a-f]{36}"),
        ("$timestamp -1 d", #"\d{10}"#),
        ("$datetime iso8601 1 y", #"\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z"#),
        ("$datetime \"DD.MM YYYY\"", #"\d\d\.\d\d \d{4}"#),
        ("$datetime rfc1123", #"\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT"#),
    ])
    func aDynamicVariableIsMadeUp(name: String, pattern: String) throws {
        let value = try #require(requests(open("GET \(root)\nX-A: {{\(name)}}"))[0].headers["X-A"])
        #expect(try value.wholeMatch(of: Regex(pattern)) != nil, "\(value)")
    }

    @Test func aValueFromAReplyStaysAValue() throws {
        let text = """
            @password = hunter22
            # @name a
            GET \(root)
            ###
            POST \(root)/{{a.response.body.$.v}}
            Content-Type: application/json

            ["{{a.response.body.$.v}}"]
            """
        var draft = TypedCall(try open(text).endpoints[1])
        let login = NetworkRequest(method: .get, url: base)
        let reply = { (value: String) in
            Exchanged(
                login, NetworkResponse(status: 200, headers: [:], body: Data(#"{"v": \#(JSON(value).text())}"#.utf8)))
        }
        draft.exchanges = ["a": reply("/\"{{password}}")]
        let request = try draft.request()
        #expect(request.target == "/%2F%22%7B%7Bpassword%7D%7D" && request.bodyText == #"["/\"{{password}}"]"#)
        draft.exchanges = ["a": reply("..")]
        #expect(throws: CallProblems.self) { try draft.request() }
    }

    @Test(arguments: [
        ("status 201", true), ("status 2xx", true), ("status != 2xx", false), ("status < 201", false),
        (#"$.name == "Ada""#, true), ("$.name==Ada", true), ("$.id == 7.0", true), (#"$.id == "7""#, false),
        ("$.id >= 7", true), ("$.id > 7", false), ("$.name > 1", false), ("$.none exists", true),
        ("$.no exists", false),
        ("$.no not exists", true), ("$.no != 1", false), ("$.no not contains 1", false), ("$.tags contains b", true),
        ("$.tags[-1] == b", true), ("$.tags count 2", true), ("$.tags count > 2", false), ("$.name count 3", false),
        ("$['a b'] is boolean", true), ("$.id is string", false), ("header x-n == 12", true), ("header X-N < 9", false),
        ("header X-No exists", false), ("body contains Ada", true), ("body not contains Ada", false),
        ("$..tags not contains a", false), ("$..tags not contains c", true), ("$..tags contains a", true),
        (#"$..tags != ["a","b"]"#, false), (#"$..tags == [["a","b"]]"#, true), (#"$.tags[*] == ["a","b"]"#, true),
        ("$..owner not contains Ada", false),
    ])
    func aCheckHoldsOrNot(check: String, holds: Bool) throws {
        let endpoint = try open("GET \(root)\n# @expect \(check)").endpoints[0]
        let expectation = try #require(endpoint.saved?.source?.expectations.first)
        let body = Data(#"{"name": "Ada", "id": 7, "none": null, "tags": ["a", "b"], "a b": true, "owner": {}}"#.utf8)
        let exchange = Exchanged(
            try endpoint.request(), NetworkResponse(status: 201, headers: ["X-N": "12"], body: body))
        #expect((expectation.miss(in: exchange, filled: expectation.operand) == nil) == holds)
    }

    @Test(arguments: 0..<40 as Range<UInt64>)
    func everyLayoutGivesTheSameRequestsAndNoDamageTraps(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        func any(_ choices: String...) -> String { choices.randomElement(using: &random) ?? "" }
        var lines = [any("@base=", "@base = ", "  @base =\t") + root]
        var bodies: [String] = []
        for index in 0..<4 {
            let body = JSON([JSON(random.awkwardText().replacing("{", with: ""))]).text()
            bodies.append(body)
            lines += [any("###", "##### T\(index) ##", " ### "), any("", "# note", "// @name r\(index)")]
            lines.append(any("PUT ", "put\t", " PUT  ") + any("{{base}}", "{{ base }}", root) + "/\(index)")
            lines += [
                any("?a=1&b=2", "  ?a=1\n\t&b=2 HTTP/1.1"), any("Content-Type: ", "content-type:") + "application/json",
            ]
            lines += [any("", " \t", "\n"), body, any("", "\n\n", "\n# end", "\n> {% a %}", "\n<> 1.json")]
        }
        let text =
            any("", "\u{FEFF}") + lines.joined(separator: "\n").replacingScalars("\n", with: any("\n", "\r\n", "\r"))
        let sent = try requests(open(text))
        #expect(sent.map(\.target) == (0..<4).map { "/\($0)?a=1&b=2" })
        #expect(sent.map(\.bodyText) == bodies && sent.allSatisfy { $0.method == .put })

        let scraps = [
            "{{", "}}", "\n", "# @expect $[", "< ", "> {%", "@", "{{r1.response.body.$[", "'", "{{$datetime '", "%",
        ]
        var scalars = Array(text.unicodeScalars)
        for _ in 0..<8 {
            let place = Int.random(in: 0..<scalars.count, using: &random)
            scalars.replaceSubrange(
                place...place, with: scraps.randomElement(using: &random)?.unicodeScalars ?? "".unicodeScalars)
            do { _ = try requests(open(String(String.UnicodeScalarView(scalars)))) } catch {
                #expect(error is CatalogError || error is CallProblems, "\(error)")
            }
        }
    }
}
