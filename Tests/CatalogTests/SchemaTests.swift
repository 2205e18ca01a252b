import ExplorerCatalog
import Foundation
import Testing

private func content(_ media: String, _ components: String = "") throws -> Endpoint.Content {
    let rest = "components: {schemas: {\(components)}}".replacing("@", with: "#/components/schemas/")
    let body = "requestBody: {content: {application/json: {\(media)}}}".replacing("@", with: "#/components/schemas/")
    return try endpoint("post /x", body, rest: rest).bodies[0]
}

private func schema(_ text: String, _ components: String = "") throws -> Schema {
    try content("schema: \(text)", components).schema
}

struct SchemaTests {
    @Test func aSchemaMayContainItself() throws {
        let tree = try schema(
            "{$ref: '@Tree'}",
            "Tree: {required: [kids, up], properties: {kids: {items: {$ref: '@Tree'}}, up: {allOf: [$ref: '@Tree']}}}")
        #expect(tree.properties.map(\.schema.summary) == ["array of Tree", "Tree"])
        #expect(
            tree.id != nil && tree.properties[0].schema.items?.id == tree.id && tree.properties[1].schema.id == tree.id)
        #expect(tree.sample == ["kids": [], "up": .null])
    }

    @Test(arguments: [
        "A: {$ref: '@A'}", "A: {allOf: [$ref: '@B']}, B: {allOf: [$ref: '@A']}", "A: {items: {$ref: '@A'}}",
        "A: {oneOf: [$ref: '@A', $ref: '@A']}", "A: {anyOf: [$ref: '@A']}",
        "A: {properties: {a: {allOf: [$ref: '@A', {properties: {b: {}}}]}}}",
    ])
    func everyCyclePassesThroughAnID(components: String) throws {
        let root = try schema("{$ref: '@A'}", components)
        var pending = [root]
        var seen: Set<String> = []
        var visits = 0
        while let next = pending.popLast(), visits < 100 {
            visits += 1
            guard next.id.map({ seen.insert($0).inserted }) ?? true else { continue }
            pending += next.properties.map(\.schema) + next.alternatives + [next.items].compactMap { $0 }
        }
        #expect(visits < 100 && root.sample.exists && !root.summary.isEmpty)
    }

    @Test func allOfMergesWithInheritedMembersFirst() throws {
        let dog = try schema(
            "{$ref: '@Dog', description: Near}",
            """
            Pet: {required: [id], properties: {id: {type: integer}, name: {type: string}}, \
            oneOf: [$ref: '@Cat', $ref: '@Dog']}, Cat: {allOf: [$ref: '@Pet', {properties: {purr: {}}}]}, \
            Dog: {description: Far, allOf: [$ref: '@Pet', {required: [name], properties: {bark: {}, id: {minimum: 3}}}]}
            """)
        #expect(dog.name == "Dog" && dog.docs == "Near" && dog.alternatives.isEmpty)
        #expect(dog.properties.map { "\($0.name) \($0.isRequired)" } == ["id true", "name true", "bark false"])
        #expect(dog.sample == ["id": 3, "name": ""])
    }

    @Test(arguments: [
        ("{type: string, nullable: true}", "string", true), ("{type: [integer, 'null']}", "integer", true),
        ("{anyOf: [$ref: '@Pet', {type: 'null'}]}", "Pet", true), ("{enum: [a, null]}", "string", true),
        ("{type: string, format: date}", "string (date)", false),
        ("{type: [string, number]}", "string or number", false),
        ("{oneOf: [{type: integer}, $ref: '@Pet']}", "integer or Pet", false), ("true", "any", false),
        ("{type: string, format: binary}", "file", false), ("{$ref: '@Gone'}", "any", false),
        ("{$ref: '#pet'}", "pet", false), ("{$ref: 'https://a.test/Cat'}", "Cat", false),
    ])
    func typesAreSummarized(text: String, summary: String, isNullable: Bool) throws {
        let schema = try schema(text, "Pet: {type: object, $anchor: pet}, C: {type: object, $id: 'https://a.test/Cat'}")
        #expect(schema.summary == summary)
        #expect(schema.isNullable == isNullable)
    }

    @Test(arguments: [
        ("example: {a: 1}, schema: {example: {a: 2}}", #"{"a":1}"#), ("schema: {example: [2]}", "[2]"),
        ("examples: {one: {value: {a: 3}}}", #"{"a":3}"#), (#"example: '{"a": 4}'"#, #"{"a":4}"#), ("", "{}"),
        (
            "schema: {properties: {id: {readOnly: true}, e: {enum: [x, y]}, d: {default: 5}, t: {items: {type: boolean}}}}",
            #"{"e":"x","d":5,"t":[false]}"#
        ),
    ])
    func aBodyStartsFromItsExampleOrSchema(media: String, json: String) throws {
        #expect(try JSON(parsing: content(media).startingText).text() == json)
    }

    @Test func aSampleStaysSmallWhereSchemasMultiply() throws {
        let levels = (0..<30).map { level in
            "S\(level): {properties: {" + (0..<10).map { "p\($0): {$ref: '@S\(level + 1)'}" }.joined(separator: ",")
                + "}}"
        }
        let size = try schema("{$ref: '@S0'}", levels.joined(separator: ",")).sample.data.count
        #expect(size > 100 && size < 50_000)
    }
}
