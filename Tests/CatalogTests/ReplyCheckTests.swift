import ExplorerCatalog
import Foundation
import Testing

struct ReplyCheckTests {
    func check(
        _ responses: String, _ body: String, status: Int = 200, type: String = "application/json",
        version: String = "openapi: 3.0.3", schemas: String = ""
    ) throws -> ReplyCheck {
        let text = """
            \(version)
            info: {title: Shop}
            paths: {'/x/{id}': {get: {responses: {\(responses)}}}, /x/mine: {get: {responses: {204: {}}}}}
            s: {\(schemas)}
            """
        let response = NetworkResponse(status: status, headers: ["Content-Type": type], body: Data(body.utf8))
        let request = NetworkRequest(method: .get, url: base.appending(path: "x/7"))
        return try catalog(text).check(response, to: request, of: nil, baseURL: base)
    }

    func differences(_ schema: String, _ body: String, schemas: String = "") throws -> [String] {
        try check("200: {content: {application/json: {schema: \(schema)}}}", body, schemas: schemas).differences.map(
            \.description)
    }

    @Test(arguments: [
        ("{type: integer}", "1.5", "$: expected integer, found number"),
        (
            "{items: {properties: {a b: {type: string}}}}", #"[{}, {"a b": null}]"#,
            #"$[1]["a b"]: expected string, found null"#
        ),
        ("{allOf: [{required: [a]}, {required: [a]}]}", "{}", "$.a: is required, and missing"),
        ("{additionalProperties: {enum: [x, z]}}", #"{"k": "secret"}"#, #"$.k: is not one of "x", "z""#),
        ("{oneOf: [{type: string}, {type: array}]}", "1", "$: matches none of its 2 alternatives"),
        ("{anyOf: [{type: string}, {type: object, required: [a]}]}", "{}", "$.a: is required, and missing"),
        ("{enum: [1]}", "{}", "$: is not one of 1"),
        ("{type: object}", "{", "body: is not valid JSON"),
    ])
    func aDifferenceIsListedByPath(schema: String, body: String, expected: String) throws {
        #expect(try differences(schema, body) == [expected])
    }

    @Test(arguments: [
        ("{type: integer}", "1e2"), ("{type: string, nullable: true, enum: [a]}", "null"),
        ("{type: [string, 'null']}", "null"),
        ("{allOf: [{$ref: '#/s/A'}], nullable: true}", "null"),
        ("{allOf: [{$ref: '#/s/A'}, {nullable: true}]}", "null"),
        ("{$ref: '#/s/A', type: string}", "{}"), ("{oneOf: [{type: number}, {type: integer}]}", "1"),
        ("{type: string, enum: [1, 2]}", #""1""#), ("{required: [p], properties: {p: {$ref: '#/s/W'}}}", "{}"),
        ("{type: array, enum: [a, b]}", #"["a"]"#), ("{prefixItems: [{}], items: {type: string}}", #"[1, "a"]"#),
        ("{patternProperties: {x: {}}, additionalProperties: {type: string}}", #"{"x": 1}"#), ("{type: uuid}", "1"),
        ("{$ref: '#/s/Loop'}", "{}"), ("{properties: {a: {type: string}}}", "[]"),
    ])
    func whatIsAllowedOrUncertainIsNoDifference(schema: String, body: String) throws {
        let schemas = "A: {type: object}, W: {writeOnly: true}, Loop: {allOf: [{$ref: '#/s/Loop'}]}"
        #expect(try differences(schema, body, schemas: schemas).isEmpty)
    }

    @Test func theStatusAndTheTypeAreChecked() throws {
        let responses = "200: {content: {application/json: {}}}, 4XX: {content: {'image/*': {}}}"
        #expect(
            try check(responses, "", status: 500).differences.map(\.description) == [
                "status: expected 200, 4XX, found 500"
            ])
        #expect(try check(responses, "", type: "text/html").differences.map(\.path) == ["Content-Type"])
        let image = try check(responses, "x", status: 404, type: "image/png")
        #expect(image.differences.isEmpty && image.gaps.count == 1)
    }

    @Test func swaggerCannotSayWhetherNullIsAllowed() throws {
        let responses = "200: {schema: {properties: {a: {type: string}, b: {type: string, x-nullable: false}}}}"
        let found = try check(responses, #"{"a": null, "b": null}"#, version: "swagger: '2.0'")
        #expect(found.differences.map(\.description) == ["$.b: is null"])
    }

    @Test func whatWasNotCheckedIsSaid() throws {
        let schema = "200: {content: {application/json: {schema: {$ref: '#/s/A'}}}}"
        #expect(try check(schema, "1").gaps == ["Values whose $ref leads nowhere were not checked."])
        let many = try check(
            schema, JSON(Array(repeating: JSON(1), count: 500)).text(), schemas: "A: {items: {type: string}}")
        #expect(many.differences.count == 100 && many.gaps.count == 1)
    }

    /// Trying the alternatives one after another would take 2⁶⁰ steps, in the schema and again in the reply.
    @Test func nestedAlternativesDoNotMultiply() throws {
        let next = "{type: object, properties: {n: {$ref: '#/s/L0'}}}"
        let levels = (0..<60).map {
            "L\($0): {\($0 % 2 == 0 ? "oneOf" : "allOf"): [{$ref: '#/s/L\($0 + 1)'}, {$ref: '#/s/L\($0 + 1)'}]}"
        }
        let schemas = (levels + ["L60: {oneOf: [\(next), \(next)]}"]).joined(separator: ", ")
        let nested = { (leaf: String) in
            String(repeating: #"{"n":"#, count: 60) + leaf + String(repeating: "}", count: 60)
        }
        #expect(try differences("{$ref: '#/s/L0'}", nested("{}"), schemas: schemas).isEmpty)
        #expect(try differences("{$ref: '#/s/L0'}", nested("1"), schemas: schemas).count == 1)
    }
}
