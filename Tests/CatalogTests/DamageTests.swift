import ExplorerCatalog
import Foundation
import TestSupport
import Testing

private let samples = [
    """
    openapi: 3.1.0
    servers: [{url: 'https://{h}/v1', variables: {h: {default: a.test}}}]
    paths:
      /a/{id}:
        parameters: &p [{name: id, in: path, style: label}, {name: q, in: query, schema: {$ref: '#/x/A'}}]
        post:
          <<: {parameters: *p}
          description: |
            \tcode
          requestBody: {content: {application/json: {schema: {$ref: '#/x/A'}}, multipart/form-data: {}}}
    x: {A: {allOf: [{properties: {n: {$ref: '#/x/A'}}}], oneOf: [{type: array, items: {$ref: '#/x/A'}}, {enum: [1]}]}}
    """,
    """
    {"swagger": "2.0", "host": "a.test", "paths": {"/a/{id}": {"post": {"security": [{"k": []}], "parameters": [
    {"name": "f", "in": "formData", "type": "array", "items": {"$ref": "#/definitions/A"}}]}}},
    "securityDefinitions": {"k": {"type": "apiKey", "in": "query", "name": "k"}}, "definitions": {"A": {}}}
    """,
    """
    {"info": {"_postman_id": "1"}, "variable": [{"key": "v", "value": "{{v}}/{{w}}"}], "item": [{"item": [{"request":
    {"url": "{{v}}x://a/:b/{{c}}?d={{e}}", "header": "A: {{v}}", "body": {"raw": "{/*c*/\\"a\\": {{e}}}"}}}]}]}
    """,
]

struct DamageTests {
    @Test(arguments: samples.indices) func aDamagedDescriptionOpensOrIsRefusedInWords(index: Int) throws {
        var random = SeededGenerator(seed: UInt64(index))
        let marks = Array("{}[]:,\"'\\/#$*&%~.-? \t\n0a".utf8) + [0, 0xC3, 0xFF]
        var opened = 0
        var built = 0
        for _ in 0..<400 {
            var bytes = Array(samples[index].utf8)
            for _ in 0..<Int.random(in: 1...2, using: &random) {
                let start = Int.random(in: 0..<bytes.count - 3, using: &random)
                let new = marks.shuffled(using: &random).prefix(Int.random(in: 0...2, using: &random))
                bytes.replaceSubrange(start..<start + Int.random(in: 0...2, using: &random), with: new)
            }
            do {
                for endpoint in try Catalog(Data(bytes)).endpoints {
                    opened += 1
                    var draft = TypedCall(endpoint)
                    draft.body = draft.content.map { Data($0.startingText.utf8) }
                    draft.values = draft.fields.filter { $0.parameter.place != .body }.map { ($0.key, "1") }
                    let target = try draft.request(baseURL: base).target
                    built += 1
                    #expect(!target.prefix { $0 != "?" }.contains("%7B"), "\(target)")
                }
            } catch {
                #expect(error is CatalogError || error is CallProblems, "\(error)")
            }
        }
        #expect(opened > 40 && built > 20)
    }
}
