import Foundation
import TestSupport
import Testing

@testable import ExplorerCatalog

struct MendingTests {
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    /// Mends through a file, and gives the description as that file makes it.
    func mended(_ catalog: Catalog, toFit replies: [SeenReply], into name: String = "mend.yaml") throws -> Catalog {
        let file = OverlayFile(path: folder[name].path)
        let mending = try file.mend(catalog, toFit: replies) { text, _ in text == "sent-secret" }
        #expect(mending.remaining.passes, "\(mending.remaining)")
        guard let overlay = try file.read() else { return catalog }
        let result = try overlay.apply(to: #require(catalog.source).root.json)
        #expect(result.warnings == [])
        let mended = try Catalog(result.document.data)
        for reply in replies { #expect(mended.check(reply).passes, "\(mended.check(reply))") }
        return mended
    }

    func text(_ name: String = "mend.yaml") throws -> String { try String(contentsOf: folder[name], encoding: .utf8) }

    func yaml(_ text: String) throws -> JSON {
        try DocumentText.parse(Data("v: \(text)".utf8), limits: .init()).json["v"]
    }

    @Test(arguments: [
        (openAPI30, "{required: [a, b, c]}", #"[{"b": 1}]"#, "{required: [b]}"),
        (openAPI30, "{required: [a]}", "[{}]", "{}"),
        (openAPI30, "{type: string}", "[null]", "{type: string, nullable: true}"),
        (swagger, "{type: string}", "[null]", "{type: string, x-nullable: true}"),
        (openAPI31, "{type: string, enum: [a]}", "[null]", "{type: [string, 'null'], enum: [a, null]}"),
        (openAPI30, "{$ref: '#/s/B'}", "[null]", "{allOf: [{$ref: '#/s/B'}], nullable: true}"),
        (openAPI31, "{$ref: '#/s/B', title: T}", "[null]", "{title: T, anyOf: [{$ref: '#/s/B'}, {type: 'null'}]}"),
        (openAPI30, "{type: integer}", "[1.5]", "{type: number}"),
        (openAPI30, "{type: integer}", #"["a"]"#, "{anyOf: [{type: integer}, {type: string}]}"),
        (openAPI31, "{type: string}", "[[1]]", "{type: [string, array], items: {type: integer}}"),
        (openAPI31, "{oneOf: [{type: string}]}", "[true]", "{oneOf: [{type: string}, {type: boolean}]}"),
        (openAPI30, "{enum: [a]}", #"["no", "b: c", "no"]"#, "{enum: [a, 'no', 'b: c']}"),
        (openAPI31, "{const: 1}", "[2]", "{enum: [1, 2]}"),
        (openAPI30, "{maxLength: 1, minLength: 1}", #"["ab"]"#, "{minLength: 1}"),
        (openAPI30, "{oneOf: [{}, {type: integer}]}", "[1]", "{anyOf: [{}, {type: integer}]}"),
        (
            openAPI30, "{additionalProperties: false}", #"[{"a": 1}, {"a": null}]"#,
            "{additionalProperties: false, properties: {a: {type: integer, nullable: true}}}"
        ),
        (
            openAPI31, "{oneOf: [{properties: {t: {const: a}}}, {properties: {t: {const: b}}}]}", #"[{"t": "c"}]"#,
            """
            {oneOf: [{properties: {t: {const: a}}}, {properties: {t: {const: b}}},
              {type: object, required: [t], properties: {t: {type: string, enum: [c]}}}]}
            """
        ),
    ])
    func theLeastChangeIsMade(version: String, schema: String, body: String, expected: String) throws {
        let schemas = "A: {items: \(schema)}, B: {type: object}"
        let catalog = try described(schema: "{$ref: '#/s/A'}", schemas: schemas, version: version)
        let root = try #require(try mended(catalog, toFit: [catalog.reply(body)]).source).root.json
        #expect(try root["s"] == yaml("{A: {items: \(expected)}, B: {type: object}}"), "\(root["s"])")
    }

    static let pets = """
        [{required: [t, a], properties: {t: {const: cat}}}, {required: [t, b], properties: {t: {const: dog}}}]
        """
    static let closed = "{properties: {id: {}}, additionalProperties: false}"
    static let shapes =
        "[{type: object, required: [a]}, {type: object, required: [b], properties: {b: {type: string}}}]"

    @Test(arguments: [
        ("{oneOf: \(pets)}", #"{"t": "sent-secret"}"#, #"{"t": "cat", "a": 1}"#, [#"{"t": "cat"}"#, "{}"]),
        ("{anyOf: \(pets)}", #"{"t": "sent-secret"}"#, #"{"t": "dog", "b": 1}"#, [#"{"t": "dog"}"#, "{}"]),
        ("{anyOf: \(shapes)}", #"{"c": 1}"#, #"{"a": 1}"#, ["{}", #"{"b": 3}"#, #"{"b": 3, "c": 1}"#]),
        ("{oneOf: \(shapes)}", #"{"c": 1}"#, #"{"a": 1, "c": 1}"#, ["{}"]),
        (closed, #"{"address.city": "x", "@odata.context": "x", "größe": "x", "line2": "x"}"#, "{}", [#"{"z": "y"}"#]),
        ("{type: string, enum: [x]}", #"{"v": 1}"#, #""x""#, [#""z""#, "{}"]),
        ("{enum: [x]}", #"{"v": 1}"#, #""x""#, [#""z""#, "{}"]),
        ("{type: array}", #"{"data": []}"#, "[]", ["{}", #"{"error": "boom"}"#]),
        (
            "{oneOf: [$ref: '#/s/Cat', $ref: '#/s/Dog'], discriminator: {propertyName: t}}", #"{"t": "Eel"}"#,
            #"{"t": "Cat", "a": 1}"#, [#"{"t": "Cat"}"#, #"{"t": "Dog", "a": 1}"#]
        ),
        (
            "{oneOf: [$ref: '#/s/Cat', $ref: '#/s/Dog'], discriminator: {propertyName: t}}", #"{"t": "Dog", "a": 1}"#,
            #"{"t": "Dog"}"#, [#"{"t": "Cat"}"#]
        ),
    ])
    func aMendLetsInNoMoreThanItHasTo(schema: String, seen: String, valid: String, wrong: [String]) throws {
        for (index, version) in [openAPI30, openAPI31].enumerated() {
            let schemas = "Cat: {required: [t, a]}, Dog: {required: [t, b]}"
            let catalog = try described(schema: schema, schemas: schemas, version: version)
            let result = try mended(catalog, toFit: [catalog.reply(seen)], into: "\(index).yaml")
            #expect(result.findings(valid) == [])
            for body in wrong { #expect(result.findings(body) != [], "\(body)") }
        }
    }

    @Test(arguments: [
        (openAPI31, "{type: integer}", "null", "{type: string}"), (openAPI31, "{type: integer}", "null", "{}"),
        (openAPI30, "{type: integer}", "1.5", "{type: string}"),
        (openAPI30, "{$ref: '#/s/U'}", "null", "{$ref: '#/s/V'}"),
        (openAPI30, "{oneOf: [{}, {type: integer}]}", "1", "{oneOf: [{}, {type: string}]}"),
        (openAPI30, "{oneOf: [{}, {type: integer}]}", "1", "{oneOf: [{}, {type: integer, minimum: 2}]}"),
        (openAPI30, "{maximum: 1}", "2", "{maximum: 9}"), (openAPI30, "{enum: [x]}", #""y""#, "{type: string}"),
        (openAPI30, "{required: [x]}", "{}", "{required: [y]}"), (openAPI31, "false", "1", "{type: integer}"),
        (openAPI30, closed, #"{"n": 1}"#, "{properties: {n: {type: number}}, additionalProperties: false}"),
    ])
    func aMendLeavesWhatTheVendorChangedLater(version: String, schema: String, value: String, later: String) throws {
        func catalog(_ own: String) throws -> Catalog {
            let whole = "{properties: {a: \(own), twin: \(schema)}, x-like: {a: \(schema)}}"
            return try described(schema: whole, schemas: "U: {type: object}, V: {type: object}", version: version)
        }
        let first = try catalog(schema)
        let result = try mended(first, toFit: [first.reply(#"{"a": \#(value)}"#)])
        #expect(result.findings(#"{"twin": \#(value)}"#) != [])
        #expect(try !#require(result.source).root.json.text().contains("x-mending"))
        let overlay = try #require(try OverlayFile(path: folder["mend.yaml"].path).read())
        let changed = try #require(try catalog(later).source).root.json
        let applied = try overlay.apply(to: changed)
        #expect(applied.document == changed && applied.warnings.count == overlay.actions.count)
    }

    @Test(arguments: [
        "cus_NffrFeUfNV", "PROJ-123", "i-0abc12de", "dQw4w9WgXcQ", "jsmith42", "ada.lovelace", "山田太郎",
    ])
    func aKeyThatLooksLikeDataIsNotWritten(key: String) throws {
        let catalog = try described(schema: Self.closed)
        _ = try mended(catalog, toFit: [catalog.reply(#"{"map": {"\#(key)": 1}, "one": {"sha256": 1, "htmlUrl": 1}}"#)])
        #expect(try !text().contains(key) && text().contains("sha256") && text().contains("htmlUrl"))
    }

    @Test(arguments: [
        ("ada@example.com", false), ("3f2b8c1e-1111-4222-8333-123456789abc", false), ("cus_NffrFeUfNV", false),
        ("gpt-4o", true), ("2024-06-20", true), ("application/json", true), ("IN_PROGRESS", true),
    ])
    func aValueThatLooksLikeDataJoinsNoEnum(value: String, isWritten: Bool) throws {
        let catalog = try described(schema: "{enum: [a]}")
        _ = try mended(catalog, toFit: [catalog.reply(JSON(value).text())])
        #expect(try text().contains(value) == isWritten)
    }

    @Test func aBrokenOrUntypedBodyIsNotMended() throws {
        let json = try described(schema: "{type: object}")
        let old = try described("200: {schema: {type: object}}", version: swagger + "\nproduces: [application/json]")
        let events = try described("200: {content: {text/event-stream: {schema: {type: object}}}}")
        let cases = [
            (json, json.reply("{}", type: "")), (json, json.reply("{", status: 500)),
            (old, old.reply("{}", type: "")), (old, old.reply("<p>", type: "text/html")),
            (events, events.reply("data: {\"n\":\n\n", type: "text/event-stream")),
        ]
        for (catalog, reply) in cases {
            let mending = try Mending(catalog, toFit: [reply]) { _, _ in false }
            #expect(mending.actionCount == 0 && mending.remaining.differences.count == 1, "\(mending.remaining)")
        }
    }

    @Test func aBlockOfTextWithNoLastLineBreakIsNamedAsTheCause() throws {
        let before = "overlay: 1.1.0\nactions:\n- target: $.info\n  remove: false\n  description: |\n    text"
        let file = OverlayFile(path: try folder.write(before, to: "mend.yaml").path)
        #expect(try failure { try file.read() }.description.contains("End the file with one"))
    }

    @Test(arguments: [swagger, openAPI30, openAPI31])
    func aStatusATypeAndABodyAreDescribed(version: String) throws {
        let catalog = try described("200: {$ref: '#/s/Empty'}", schemas: "Empty: {description: None}", version: version)
        let replies = [
            catalog.reply(#"{"id": 1}"#), catalog.reply(#"{"error": "gone"}"#, status: 404),
            catalog.reply("busy", status: 503, type: "text/plain"),
        ]
        let result = try mended(catalog, toFit: replies)
        #expect(result.findings(#"{"id": "1"}"#) == ["$.id: expected integer, found string"])
        #expect(result.findings("{}", status: 500).count == 1)
        #expect(result.source?.root.json["s"] == ["Empty": ["description": "None"]])
    }

    @Test func noDataIsWrittenButNewChoices() throws {
        let schema = """
            {additionalProperties: false, properties: {state: {enum: [a]}, token: {enum: [a]}, echo: {enum: [a]},
              age: {maximum: 1}, byMail: {additionalProperties: false}}}
            """
        let catalog = try described(schema: schema)
        let body = """
            {"state": "paused", "token": "hunter", "echo": "sent-secret", "age": 4711, "byMail": {"ada@x.test": 1},
             "extra": {"name": "Lovelace", "users": {"grace": {"login": "grace"}}}}
            """
        _ = try mended(catalog, toFit: [catalog.reply(body)])
        let text = try text()
        #expect(text.contains("paused") && text.contains("description: 'Seen once: another value.'"), "\(text)")
        for data in ["hunter", "sent-secret", "4711", "ada@", "Lovelace", "grace"] { #expect(!text.contains(data)) }
    }

    @Test(arguments: [
        "# Ours\noverlay: 1.0.0\nactions:\n- target: $.info  # why\n  update:\n    description: |\n      # Shop\n\n# Last\ninfo: {}\n",
        "overlay: 1.1.0\r\nactions:\r\n    -   target: $.info\r\n        update: {a: 1}",
        "overlay: 1.1.0\nactions:\n- target: $.info\n  update:\n    description: |+\n      keep\n\n...\n",
        "overlay: 1.1.0\ractions:\r- {target: $.info, update: {}}\r",
        "---\noverlay: 1.1.0\nactions: [] # none yet\n...\n", "overlay: 1.1.0\nactions:\n",
        #"{"overlay": "1.1.0", "actions": [{"target": "$.info", "update": {"a": 1.50}}], "x-é": 1}"#,
    ])
    func whatTheUserWroteStays(before: String) throws {
        try folder.write(before, to: "mend.yaml")
        let catalog = try described(schema: "{type: string}")
        _ = try mended(catalog, toFit: [catalog.reply("null")])
        let after = try text()
        var rest = after.unicodeScalars[...]
        let isKept = before.replacing(" []", with: "").unicodeScalars.allSatisfy { scalar in
            rest = rest.drop { $0 != scalar }
            return rest.popFirst() != nil
        }
        #expect(isKept, "\(after)")
        _ = try mended(catalog, toFit: [catalog.reply("null")])
        #expect(try text() == after)
    }

    @Test(arguments: ["openapi: 3.1.0", "overlay: 1.0.0\nactions: [{target: $, update: {}}]"])
    func aFileThatCannotBeAddedToIsLeftAlone(before: String) throws {
        let file = OverlayFile(path: try folder.write(before, to: "mend.yaml").path)
        let catalog = try described(schema: "{type: string}")
        #expect(
            try failure { try file.mend(catalog, toFit: [catalog.reply("null")]) { _, _ in false } }.kind == .overlay)
        #expect(try text() == before)
    }

    @Test func whatNoOverlayCanMendRemains() throws {
        let root = try folder.write(
            "\(swagger)\npaths: {/x/7: {get: {responses: {200: {schema: {$ref: 'pet.yaml'}}}}}}", to: "api.yaml")
        try folder.write("required: [a]", to: "pet.yaml")
        let catalog = try Catalog(Data(contentsOf: root), from: root)
        let mending = try Mending(catalog, toFit: [catalog.reply("{}"), catalog.reply("{")]) { _, _ in false }
        #expect(mending.actionCount == 0 && mending.remaining.differences.map(\.place) == ["GET /x/7", "pet.yaml#"])
    }

    @Test func writtenYAMLReadsBackTheSame() throws {
        var random = SeededGenerator(seed: 12)
        for _ in 0..<500 {
            let words = [random.awkwardText(), "a" + random.awkwardText(length: 3), "No", "1e3", "$\u{85}\u{2028}"]
            let json: JSON = ["v": JSON(words.map { [JSON(members: [($0, JSON($0))]), [], [:], .null, 1.5] })]
            let text = YAMLWriter.lines(of: json).joined(separator: "\n")
            #expect(try DocumentText.parse(Data(text.utf8), limits: .init()).json == json, "\(text)")
        }
    }

    @Test(arguments: [swagger, openAPI30, openAPI31], 0..<25)
    func aSpoiledDescriptionIsMended(version: String, seed: UInt64) throws {
        var api = RandomAPI(version: version, seed: seed)
        let right = try Catalog(api.description.data)
        let replies = (0..<6).map { _ in right.reply(api.body().text()) }
        #expect(replies.allSatisfy { right.check($0).passes })
        var spoiled = right
        var spoilings = 0
        while spoilings < 3 || replies.allSatisfy({ spoiled.check($0).passes }) {
            spoiled = try Catalog(api.spoil().data)
            spoilings += 1
        }
        let result = try mended(spoiled, toFit: replies, into: seed % 2 == 0 ? "mend.yaml" : "mend.json")
        #expect(result.findings(#"{"canary": "text"}"#).contains("$.canary: expected integer, found string"))
    }
}
