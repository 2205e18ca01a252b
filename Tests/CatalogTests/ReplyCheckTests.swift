import ExplorerCatalog
import Foundation
import TestSupport
import Testing

let swagger = "swagger: '2.0'"
let openAPI30 = "openapi: 3.0.3"
let openAPI31 = "openapi: 3.1.0"

/// A description of `GET /x/{id}`. `responses` and `schemas`, which are at `#/s`, are YAML in flow style.
func described(_ responses: String, schemas: String = "", version: String = openAPI30) throws -> Catalog {
    let paths = "{'/x/{id}': {get: {responses: {\(responses)}}}, /x/mine: {get: {responses: {204: {}}}}}"
    return try catalog("\(version)\ninfo: {title: Shop}\npaths: \(paths)\ns: {\(schemas)}")
}

func described(schema: String, schemas: String = "", version: String = openAPI30) throws -> Catalog {
    let response = version == swagger ? "schema: \(schema)" : "content: {application/json: {schema: \(schema)}}"
    return try described("200: {\(response)}", schemas: schemas, version: version)
}

extension Catalog {
    func reply(_ body: String, status: Int = 200, type: String = "application/json", path: String = "x/7") -> SeenReply
    {
        let response = NetworkResponse(status: status, headers: ["Content-Type": type], body: Data(body.utf8))
        let request = NetworkRequest(method: .get, url: base.appending(path: path))
        return SeenReply(response, to: request, of: nil, in: self, baseURL: base)
    }

    /// Each difference without its place, and then each gap.
    func findings(_ body: String, status: Int = 200, type: String = "application/json") -> [String] {
        let check = check(reply(body, status: status, type: type))
        return check.differences.map { "\($0.path): \($0.message)" } + check.gaps
    }
}

struct ReplyCheckTests {
    @Test func aTaggedValueHasToFitTheAlternativeThatItNames() throws {
        let catalog = try described(
            schema:
                "{oneOf: [$ref: '#/s/Cat', $ref: '#/s/Dog'], discriminator: {propertyName: is, mapping: {pup: Dog}}}",
            schemas: "Cat: {type: object}, Dog: {required: [bark]}")
        #expect(catalog.findings(#"{"is":"Cat","bark":1}"#) == [] && catalog.findings(#"{"is":"pup","bark":1}"#) == [])
        for tag in ["Dog", "pup"] {
            #expect(catalog.findings(#"{"is":"\#(tag)"}"#) == ["$.bark: is required, and missing"])
        }
    }

    @Test(.enabled(if: Project.corpus != nil)) func theJSONSchemaSuitePasses() throws {
        let suite = try #require(Project.corpus).appending(path: "json-schema")
        let folder = try ScratchFolder()
        let root = try folder.write(
            "\(openAPI31)\npaths: {/x/7: {get: {responses: {200: {content: {'*/*': {schema: {$ref: s.json}}}}}}}}",
            to: "api.yaml")
        var count = 0
        for name in try FileManager.default.contentsOfDirectory(atPath: suite.path) where name.hasSuffix(".json") {
            for group in try JSON(parsing: Data(contentsOf: suite.appending(path: name))).elements {
                let text = group["schema"].text()
                let isRemote = text.contains("localhost:1234") || text.contains(#""$ref":"https://json-schema.org"#)
                guard !isRemote else { continue }
                try folder.write(text, to: "s.json")
                let catalog = try Catalog(Data(contentsOf: root), from: root)
                #expect(catalog.warnings == [], "\(name): \(group["description"])")
                for test in group["tests"].elements {
                    count += 1
                    let check = catalog.check(catalog.reply(test["data"].text()))
                    #expect(
                        check.gaps.isEmpty && check.differences.isEmpty == test["valid"].bool,
                        "\(name): \(group["description"]): \(test["description"]) \(check)")
                }
            }
        }
        #expect(count == 1238)
    }

    @Test(arguments: [
        ("{type: integer}", "1.5", "$: expected integer, found number"),
        (
            "{items: {properties: {a b: {type: string}}}}", #"[{}, {"a b": null}]"#,
            #"$[1]["a b"]: expected string, found null"#
        ),
        ("{allOf: [{required: [a]}]}", "{}", "$.a: is required, and missing"),
        ("{additionalProperties: {enum: [x, z]}}", #"{"k": "secret"}"#, #"$.k: is not one of "x", "z""#),
        ("{additionalProperties: false}", #"{"k": 1}"#, "$.k: is not described"),
        ("{oneOf: [{type: string}, {type: array}]}", "1", "$: expected string or array, found integer"),
        ("{oneOf: [{type: number}, {type: integer}]}", "1", "$: fits more than one of its oneOf"),
        ("{anyOf: [{type: string}, {type: object, required: [a]}]}", "{}", "$.a: is required, and missing"),
        (
            "{oneOf: [{properties: {t: {enum: [a]}}}, {properties: {t: {enum: [b]}}, required: [n]}]}", #"{"t": "b"}"#,
            "$.n: is required, and missing"
        ),
        ("{minimum: 1, exclusiveMinimum: true}", "1", "$: is not above 1"),
        ("{maximum: 9007199254740992}", "9007199254740993", "$: is above 9007199254740992"),
        ("{pattern: '^(a+)+$'}", "\"\(String(repeating: "a", count: 99))!\"", "$: does not match ^(a+)+$"),
        ("{enum: [1]}", "{}", "$: is not one of 1"), ("{type: object}", "{", "body: is not valid JSON"),
    ])
    func aDifferenceIsListedByPath(schema: String, body: String, expected: String) throws {
        #expect(try described(schema: schema).findings(body) == [expected])
    }

    @Test(arguments: [
        ("{type: integer}", "1e2"), ("{type: string, nullable: true, enum: [a]}", "null"),
        ("{type: [string, 'null']}", "null"), ("{allOf: [{$ref: '#/s/A'}], nullable: true}", "null"),
        ("{allOf: [{$ref: '#/s/A'}, {nullable: true}]}", "null"), ("{$ref: '#/s/A', type: string}", "{}"),
        ("{type: string, enum: [1, 2]}", #""1""#), ("{required: [p], properties: {p: {$ref: '#/s/W'}}}", "{}"),
        ("{allOf: [{required: [p]}, {properties: {p: {$ref: '#/s/W'}}}]}", "{}"), ("{multipleOf: 0.01}", "19.99"),
        ("{type: array, enum: [a, b]}", #"["a"]"#), ("{type: string, format: uuid}", #""no""#),
        ("{$ref: '#/s/Loop'}", "{}"), ("{properties: {a: {type: string}}}", "[]"),
        ("{oneOf: [{$ref: '#/s/A'}, {}], discriminator: {propertyName: t}}", "{}"),
    ])
    func whatAuthorsOf30MeanIsNoDifference(schema: String, body: String) throws {
        let schemas = "A: {type: object}, W: {writeOnly: true}, Loop: {allOf: [{$ref: '#/s/Loop'}]}"
        #expect(try described(schema: schema, schemas: schemas).findings(body) == [])
    }

    @Test func differencesAreGroupedByTheirPlace() throws {
        let catalog = try described(schema: "{items: {$ref: '#/s/A'}}", schemas: "A: {properties: {n: {type: string}}}")
        let page = catalog.reply(JSON([["n": "a"]] + Array(repeating: ["n": 1], count: 500)).text())
        var check = catalog.check(page)
        check.add(catalog.check(page))
        let expected = "$[1].n: expected string, found integer (1000 times, #/s/A/properties/n)"
        #expect(check.differences.map(\.description) == [expected])
    }

    @Test func theStatusAndTheTypeAreChecked() throws {
        let catalog = try described("200: {content: {application/json: {}}}, 201: {}, 4XX: {content: {'image/*': {}}}")
        #expect(catalog.findings("", status: 500) == ["status: expected 200, 201, 4XX, found 500"])
        #expect(catalog.findings("", type: "text/html") == ["Content-Type: expected application/json, found text/html"])
        #expect(catalog.findings("{}", status: 201) == ["body: is not described"])
        #expect(catalog.findings("x", status: 404, type: "image/png") + catalog.findings("", status: 201) == [])
    }

    @Test func swaggerAllowsNullOnlyByItsExtension() throws {
        let schema = "{properties: {a: {type: string}, b: {type: string, x-nullable: true}}}"
        let found = try described(schema: schema, version: swagger).findings(#"{"a": null, "b": null}"#)
        #expect(found == ["$.a: expected string, found null"])
    }

    @Test(arguments: [
        ("{$ref: '#/s/Gone'}", "its $ref #/s/Gone leads nowhere"), ("{$ref: '#/s/Loop'}", "leads back to itself"),
        (#"{pattern: '(a)\1'}"#, "back reference"), ("{type: uuid}", #"its type "uuid" is none"#),
    ])
    func whatWasNotCheckedDoesNotPass(schema: String, reason: String) throws {
        let catalog = try described(schema: schema, schemas: "Loop: {$ref: '#/s/Loop'}")
        let check = catalog.check(catalog.reply(#""aa""#))
        #expect(!check.passes && check.differences.isEmpty && check.gaps.joined().contains(reason), "\(check.gaps)")
    }

    @Test func aReplyWithNothingToBeHeldToDoesNotPass() throws {
        let catalog = try described("200: {$ref: '#/gone'}, 201: {content: {text/xml: {schema: {type: object}}}}")
        #expect(catalog.findings("{}") == ["The reply was not checked: the $ref #/gone leads nowhere."])
        #expect(catalog.findings("<a/>", status: 201, type: "text/xml").joined().contains("and not JSON"))
        #expect(catalog.check(catalog.reply("{}", path: "y")).gaps.joined().contains("no one operation"))
    }

    @Test func aValueTooDeepForTheStackIsNotChecked() throws {
        let catalog = try described(schema: "{$ref: '#/s/A'}", schemas: "A: {items: {$ref: '#/s/A'}}")
        let deep = String(repeating: "[", count: 300_000) + String(repeating: "]", count: 300_000)
        #expect(catalog.findings(deep).first?.contains("nested too deeply") == true)
    }

    @Test(arguments: [
        ("application/x-ndjson", "schema: {items: {$ref: '#/s/A'}}", "{\"n\": 1}\n{\"n\": true}"),
        ("text/event-stream", "schema: {$ref: '#/s/A'}", "data: {\"n\": 1}\n\ndata: {\"n\": true}\n\ndata: [DONE]\n\n"),
        (
            "text/event-stream", "itemSchema: {properties: {data: {type: string, contentSchema: {$ref: '#/s/A'}}}}",
            "data: {\"n\": 1}\n\ndata: {\"n\": true}\n\n"
        ),
    ])
    func eachRowOfAStreamIsChecked(type: String, media: String, body: String) throws {
        let schemas = "A: {type: object, properties: {n: {type: integer}}}"
        let catalog = try described("200: {content: {\(type): {\(media)}}}", schemas: schemas, version: openAPI31)
        #expect(catalog.findings(body, type: type) == ["$.n: expected integer, found boolean"])
    }

    /// Trying the alternatives one after another would take 2³⁰ steps for each level of the reply.
    @Test func nestedAlternativesDoNotMultiply() throws {
        let next = "{type: object, properties: {n: {$ref: '#/s/L0'}}}"
        let levels = (0..<30).map {
            "L\($0): {\($0 % 2 == 0 ? "anyOf" : "allOf"): [{$ref: '#/s/L\($0 + 1)'}, {$ref: '#/s/L\($0 + 1)'}]}"
        }
        let schemas = (levels + ["L30: {anyOf: [\(next), \(next)]}"]).joined(separator: ", ")
        let catalog = try described(schema: "{$ref: '#/s/L0'}", schemas: schemas)
        let nested = { (leaf: String) in
            String(repeating: #"{"n":"#, count: 20) + leaf + String(repeating: "}", count: 20)
        }
        #expect(catalog.findings(nested("{}")) == [])
        #expect(catalog.findings(nested("1")).map { $0.hasSuffix("n: expected object, found integer") } == [true])
    }
}
