import ExplorerCatalog
import TestSupport

/// A random description, bodies that fit it, and ways to make it wrong.
struct RandomAPI {
    private(set) var description: JSON = [:]
    private let version: String
    private var random: SeededGenerator
    /// The schemas as they were before any was spoiled.
    private var components: [JSON] = []

    init(version: String, seed: UInt64) {
        self.version = version
        random = SeededGenerator(seed: seed)
        for _ in 0..<4 { components.append(object(depth: 2)) }
        let root: JSON = [
            "type": "object",
            "properties": ["canary": ["type": "integer"], "rows": ["type": "array", "items": ["$ref": "#/s/3"]]],
        ]
        let media: JSON = ["schema": root]
        description = [
            version == swagger ? "swagger" : "openapi": JSON(version == swagger ? "2.0" : String(version.suffix(5))),
            "paths": [
                "/x/7": [
                    "get": ["responses": ["200": version == swagger ? media : ["content": ["application/json": media]]]]
                ]
            ],
            "s": JSON(components),
        ]
    }

    mutating func body() -> JSON { ["canary": 1, "rows": JSON((0..<3).map { _ in value(of: components[3]) })] }

    /// Makes one more schema stricter or other than the bodies are.
    mutating func spoil() throws -> JSON {
        let holders = description["s"].values(at: try JSONPath(query: "$..[?@.type || @['$ref']]"))
        let target = pick(holders)
        let changes: [(String, JSON)] = [
            ("required", ["m0", "m1", "m2", "gone"]), ("nullable", .missing), ("x-nullable", .missing),
            ("type", pick(["string", "integer", "boolean", "array", "object"])), ("enum", ["red"]),
            ("properties", .missing), ("additionalProperties", false), ("maxLength", 1), ("maximum", -1),
            ("minItems", 9), ("pattern", "^z"), ("not", [:]), ("oneOf", [["type": "boolean"], [:], [:]]),
        ]
        let (keyword, value) = pick(changes)
        description = try description.setting(target.exactPath.appending(keyword), to: value)
        return description
    }

    private mutating func pick<Option>(_ options: [Option]) -> Option { options.randomElement(using: &random)! }

    private mutating func object(depth: Int) -> JSON {
        let members = (0..<4).map { (key: "m\($0)", value: schema(depth: depth)) }
        return [
            "type": "object", "properties": JSON(members: members), "required": pick([["m0"], ["m1", "m3"]]),
            "additionalProperties": pick([false, .missing]),
        ]
    }

    private mutating func schema(depth: Int) -> JSON {
        switch pick(Array(0..<(depth > 0 ? 9 : 4))) {
        case 0: return ["type": "string", "enum": ["red", "green", "on"]]
        case 1: return ["type": pick(["integer", "number", "boolean", "string"])]
        case 2 where version == openAPI31: return ["type": ["string", "null"]]
        case 2, 3: return ["type": "integer", version == swagger ? "x-nullable" : "nullable": true]
        case 4: return ["type": "array", "items": schema(depth: depth - 1)]
        case 5: return ["oneOf": [object(depth: depth - 1), ["type": "string"]]]
        case 6 where !components.isEmpty: return ["allOf": [["$ref": "#/s/\(pick(Array(components.indices)))"]]]
        case 7 where !components.isEmpty: return ["$ref": "#/s/\(pick(Array(components.indices)))"]
        default: return object(depth: depth - 1)
        }
    }

    private mutating func value(of schema: JSON) -> JSON {
        if let index = schema["$ref"].string.flatMap({ Int($0.suffix(1)) }) { return value(of: components[index]) }
        if let options = schema["oneOf"].array ?? schema["allOf"].array { return value(of: pick(options)) }
        if let choices = schema["enum"].array { return pick(choices) }
        if schema["nullable"].exists || schema["x-nullable"].exists, pick([true, false]) { return .null }
        switch pick(schema["type"].array ?? [schema["type"]]).string {
        case "string": return JSON(random.awkwardText())
        case "integer": return pick([0, 7, -3])
        case "number": return pick([1, 2.5])
        case "boolean": return pick([true, false])
        case "array": return JSON((0..<pick([0, 2])).map { _ in value(of: schema["items"]) })
        case "object":
            let members = schema["properties"].members.filter {
                schema["required"].elements.contains(JSON($0.key)) || pick([true, true, false])
            }
            return JSON(members: members.map { ($0.key, value(of: $0.value)) })
        default: return .null
        }
    }
}
