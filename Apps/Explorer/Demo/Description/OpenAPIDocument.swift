/// Writes `/openapi.json` from the endpoints themselves, so that the two cannot drift apart.
struct OpenAPIDocument {
    private var schemas: JSONValue = [:]

    static func describing(_ tags: [Tag]) -> JSONValue {
        var document = OpenAPIDocument()
        var paths: JSONValue = [:]
        for tag in tags {
            for endpoint in tag.endpoints {
                var item = paths[endpoint.path] ?? [:]
                item[endpoint.method.lowercased()] = document.operation(endpoint, tag: tag.name)
                paths[endpoint.path] = item
            }
        }
        let schemes: JSONValue = [
            "bearerAuth": ["type": "http", "scheme": "bearer", "description": "From POST /login: demo-token."],
            "apiKey": ["type": "apiKey", "in": "header", "name": "X-API-Key", "description": "Use demo-key."],
        ]
        return [
            "openapi": "3.1.0",
            "info": [
                "title": "Weather stations", "version": "1.0",
                "description": "Libretto's demo: a made-up network of weather stations, served from this machine.",
            ],
            "servers": [["url": "/"]],
            "tags": .array(tags.map { ["name": .string($0.name), "description": .string($0.about)] }),
            "paths": paths,
            "components": ["schemas": document.schemas, "securitySchemes": schemes],
        ]
    }

    private mutating func operation(_ endpoint: DemoEndpoint, tag: String) -> JSONValue {
        var result: JSONValue = [
            "tags": [.string(tag)], "operationId": .string(endpoint.id), "summary": .string(endpoint.summary),
        ]
        result["description"] = endpoint.about.map(JSONValue.string)
        if !endpoint.parameters.isEmpty {
            result["parameters"] = .array(endpoint.parameters.map { parameter($0, inPath: endpoint.isInPath($0)) })
        }
        if let body = endpoint.body {
            result["requestBody"] = ["required": true, "content": content(body, types: endpoint.bodyTypes)]
        }
        result["security"] = endpoint.security.map { [[$0.rawValue: []]] }
        var responses: JSONValue = [:]
        if endpoint.status < 400 {
            responses["\(endpoint.status)"] = response(endpoint.status, endpoint.returns, type: endpoint.replyType)
        }
        for status in endpoint.failures {
            responses["\(status)"] = response(status, .model(.problem), type: "application/json")
        }
        result["responses"] = responses
        return result
    }

    private mutating func parameter(_ field: SchemaField, inPath: Bool) -> JSONValue {
        var result: JSONValue = ["name": .string(field.name), "in": inPath ? "path" : "query"]
        result["description"] = field.about.map(JSONValue.string)
        if field.isRequired { result["required"] = true }
        result["schema"] = schema(SchemaField(field.name, field.kind, default: field.defaultValue))
        result["example"] = field.example
        return result
    }

    private mutating func response(_ status: Int, _ kind: SchemaField.Kind?, type: String) -> JSONValue {
        var result: JSONValue = ["description": .string(DemoResponse.reason(status))]
        result["content"] = kind.map { content($0, types: [type]) }
        return result
    }

    private mutating func content(_ kind: SchemaField.Kind, types: [String]) -> JSONValue {
        .object(types.map { ($0, ["schema": schema(kind)]) })
    }

    private mutating func schema(_ field: SchemaField) -> JSONValue {
        var result = schema(field.kind)
        if field.isNullable { result["type"] = result["type"].map { [$0, "null"] } }
        result["description"] = field.about.map(JSONValue.string)
        result["default"] = field.defaultValue
        result["examples"] = field.example.map { [$0] }
        return result
    }

    private mutating func schema(_ kind: SchemaField.Kind) -> JSONValue {
        func typed(_ type: JSONValue, _ details: KeyValuePairs<String, JSONValue?>) -> JSONValue {
            .object([("type", type)] + details.compactMap { name, value in value.map { (name, $0) } })
        }
        switch kind {
        case .text(let format): return typed("string", ["format": format.map(JSONValue.string)])
        case .choice(let choices): return typed("string", ["enum": .array(choices.map(JSONValue.string))])
        case .integer(let range):
            return typed(
                "integer", ["minimum": range.map { .int($0.lowerBound) }, "maximum": range.map { .int($0.upperBound) }])
        case .number(let range):
            return typed(
                "number",
                ["minimum": range.map { .int(Int($0.lowerBound)) }, "maximum": range.map { .int(Int($0.upperBound)) }])
        case .boolean: return ["type": "boolean"]
        case .list(let element): return ["type": "array", "items": schema(element)]
        case .anything: return [:]
        case .model(let model):
            if schemas[model.name] == nil {
                let required = model.fields.filter(\.isRequired).map { JSONValue.string($0.name) }
                let properties = JSONValue.object(model.fields.map { ($0.name, schema($0)) })
                schemas[model.name] = typed(
                    "object", ["required": required.isEmpty ? nil : .array(required), "properties": properties])
            }
            return ["$ref": "#/components/schemas/\(model.name)"]
        }
    }
}

extension ObjectSchema {
    static let problem: ObjectSchema = ObjectSchema(
        "Problem",
        [
            SchemaField("message", .text(), required: true, example: "Some values are not valid."),
            SchemaField(
                "errors",
                .list(
                    .model(
                        ObjectSchema(
                            "FieldProblem", always: [SchemaField("field", .text()), SchemaField("message", .text())])))),
        ])
}
