import ExplorerDemo
import ExplorerScreen
import Libretto
import LibrettoTesting
import TestSupport
import Testing

@Suite struct BrowsingTests {
    @Test func endpointsAreListedByTagWithTheirDocs() async throws {
        let driver = try await Driver.onDemo()
        driver.expect("▾ Stations", "GET    /stations", "listStations", "Parameters", "terrain")
        try await driver.press("h")
        driver.expect("▸ Stations", without: "/stations/{id}")
        try await driver.press("/get acount")
        driver.expect("GET    /account", "bearerAuth", without: "/readings")
        try await driver.press("zzz")
        driver.expect("None matches.")
        try await driver.press("⎋")
        driver.expect("/readings")
    }

    @Test func aRecursiveSchemaIsOutlinedOnceAndABadReferenceIsAWarning() async throws {
        let node = ##"{"$ref": "#/paths/~1a/x-node"}"##
        let paths = """
            {"/a": {"x-node": {"properties": {"label": {"type": "string"}, "parent": \(node)}},
              "get": {"parameters": [{"$ref": "#/nowhere"}],
                "responses": {"200": {"description": "ok", "content": {"application/json": {"schema": \(node)}}}}}}}
            """
        let driver = try Driver.describing(paths, transport: MockTransport(status: 204))
        #expect(driver.screen.ranges(of: "label string").count == 1)
        try await driver.press("e")
        driver.expect("warning", "#/nowhere")
    }

    @Test func aTypedPathGoesToTheDescriptionsServer() async throws {
        let driver = try await Driver.onDemo()
        try await driver.press("o/stations/7\n")
        driver.expect("Heather Ridge", "200")
    }

    @Test func withoutADescriptionAPathGoesToTheSameServerAndMayOpenOne() async throws {
        let demo = try DemoServer()
        defer { demo.stop() }
        let driver = try await Driver().open("\(demo.url)/stations/7?x=1")
        try await driver.press("o/stations/1\n")
        driver.expect("Alder Point")
        try await driver.press("o/openapi.json\n")
        driver.expect("Endpoints", "listStations")
    }

    @Test func aDescriptionFromAnotherServerIsOnlyAReply() async throws {
        let demo = try DemoServer()
        defer { demo.stop() }
        let driver = try await Driver().open("\(demo.url)/stations/7")
        let second = try DemoServer()
        defer { second.stop() }
        try await driver.press("o\(second.url)/openapi.json\n")
        driver.expect("2 tree", without: "Endpoints")
    }

    @Test func theWayBackIsShown() async throws {
        let driver = try await Driver.onDemo()
        driver.expect(without: "Esc to")
        try await driver.press("\n")
        driver.expect("Esc to endpoints")
        try await driver.press("\n")
        driver.expect("Esc to form")
    }

    @Test func longUntaggedPathsAreGroupedAndShownWhole() throws {
        let paths = (0..<32).map {
            #""/v1/\#($0 < 2 ? "cats" : "dogs")/{owner}/collars/{collar}/tag\#($0)": {"get": {}}"#
        }
        let driver = try Driver.describing("{\(paths.joined(separator: ","))}", transport: MockTransport(status: 204))
        driver.expect(
            "▾ cats 2", "▾ dogs 30", "GET    /v1/dogs/{owner}/collars/{collar}/tag3", "Docs", without: "Other")
    }

    @Test func markupInDocsIsNotShown() throws {
        let paths = """
            {"/a": {"get": {"summary": "<p>Lists <code>a</code>.</p>", "description":
              "See [the guide](/g) &amp; <a href='x'>**this**</a>.<ul><li>Keep `<b>`</li><li>Bearer <token></li></ul>"}}}
            """
        let driver = try Driver.describing(paths, transport: MockTransport(status: 204))
        driver.expect("Lists a.", "See the guide & this.", "- Keep <b>", "- Bearer <token>", without: "<p>", "</")
    }

    @Test func serverTextCannotDriveTheTerminal() async throws {
        let body = #"[{"na\u001b[2Jme": "\u001b]0;title\u0007\u009b31m\u202e"}]"#
        let driver = try await Driver.showing(body, headers: ["X-Note": "a\u{1B}[31mb"])
        for (keys, shown) in [("1", "␛]0;title␇<U+009B>"), ("2", "na␛[2Jme"), ("3", "u001b"), ("4", "a␛[31mb")] {
            try await driver.press(keys)
            driver.expect(shown, without: "\u{1B}", "\u{9B}", "\u{202E}")
        }
    }

    @Test func helpScrollsToItsEnd() async throws {
        let driver = try await Driver.onDemo()
        try await driver.press("?")
        driver.expect("Anywhere", "go where it leads", "↓ more")
        try await driver.press("G")
        driver.expect("pipe to a command, save", "fold, unfold a tag", "move a column")
        try await driver.press("?q")
        #expect(driver.explorer.hasQuit)
    }

    @Test func drawingChangesNothing() async throws {
        var screens: [String] = []
        for draws in [true, false] {
            let rows = (1...90).map { #"{"id": \#($0), "text": "\#(String(repeating: "x", count: $0 / 3))"}"# }
            let driver = try await Driver.showing("[\(rows.joined(separator: ","))]")
            for key in [Key.pageDown, .pageDown, "G", "k", .pageUp, "2", .pageDown, "k", "1", "?", "G", "?"] {
                driver.explorer.handle(.key(key))
                if draws { #expect(driver.explorer.render() == driver.explorer.render()) }
            }
            screens.append(driver.explorer.render().lines.dropFirst(3).joined(separator: "\n"))
        }
        #expect(screens[0] == screens[1] && screens[0].contains("row "))
    }

    @Test(arguments: 0..<4 as Range<UInt64>) func noKeysAtAnySizeBreakTheScreen(seed: UInt64) async throws {
        var random = SeededGenerator(seed: seed)
        let transport = MockTransport { request in
            let page = Int(request[query: "page"] ?? "") ?? 1
            let body =
                #"{"items": [{"id": \#(page), "名前": "値", "in": {"a": [1, {}]}}, 7], "next": "?page=\#(page + 1)"}"#
            return NetworkResponse(status: page > 3 ? 500 : 200, body: Data(body.utf8))
        }
        let paths = """
            {"/a": {"get": {"parameters": [{"name": "c", "in": "query", "schema": {"enum": ["x", "y"]}}]},
              "post": {"requestBody": {"content": {"application/json": {"example": {"a": 1}}}}}}}
            """
        let driver = try Driver.describing(paths, transport: transport)
        // Without |, w and y a, since what is typed at their prompts would run and write files.
        let keys = "\n\n\n\n\n⎋⎋⇥↓↑jkhlgGnpa12345/sefci x+-[]rHBPSoEd?語".map(String.init) + ["yc⎋", "ys⎋", "yh⎋"]
        for _ in 0..<400 {
            let size = driver.explorer.render().size
            let point = Point(
                x: .random(in: 0...size.width, using: &random), y: .random(in: 0...size.height, using: &random))
            switch Int.random(in: 0..<20, using: &random) {
            case 0:
                driver.explorer.handle(
                    .resize(
                        Size(width: .random(in: 0..<140, using: &random), height: .random(in: 0..<26, using: &random))))
            case 1: driver.explorer.handle(.click(point))
            case 2: driver.explorer.handle(.scroll(1, at: point))
            case 3: driver.explorer.handle(.paste(random.awkwardText()))
            default: try await driver.press(#require(keys.randomElement(using: &random)))
            }
        }
        driver.explorer.handle(.resize(Size(width: 80, height: 24)))
        try await driver.press("⎋⎋⎋⎋⎋⎋")
        driver.expect("Endpoints", "q quit")
    }
}
