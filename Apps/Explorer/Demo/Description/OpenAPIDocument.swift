/// Writes `/openapi.json` from the endpoints themselves, so that the two cannot drift apart.
struct OpenAPIDocument {
    private var schemas: Value = [:]

    static func describing(_ tags: [Tag]) -> Value {
        var document = OpenAPIDocument()
        var paths: Value = [:]
        for tag in tags {
            for endpoint in tag.endpoints {
                var item = paths[endpoint.path] ?? [:]
                item[endpoint.method.lowercased()] = document.operation(endpoint, tag: tag.name)
                paths[endpoint.path] = item
            }
        }
        let schemes: Value = [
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

    private mutating func operation(_ endpoint: Endpoint, tag: String) -> Value {
        var result: Value = [
            "tags": [.string(tag)], "operationId": .string(endpoint.id), "summary": .string(endpoint.summary),
        ]
        result["description"] = endpoint.about.map(Value.string)
        if !endpoint.parameters.isEmpty {
            result["parameters"] = .array(endpoint.parameters.map { parameter($0, inPath: endpoint.isInPath($0)) })
        }
        if let body = endpoint.body {
            result["requestBody"] = ["required": true, "content": content(body, types: endpoint.bodyTypes)]
        }
        result["security"] = endpoint.security.map { [[$0.rawValue: []]] }
        var responses: Value = [:]
        if endpoint.status < 400 {
            responses["\(endpoint.status)"] = response(endpoint.status, endpoint.returns, type: endpoint.replyType)
        }
        for status in endpoint.failures {
            responses["\(status)"] = response(status, .model(.problem), type: "application/json")
        }
        result["responses"] = responses
        return result
    }

    private mutating func parameter(_ field: Field, inPath: Bool) -> Value {
        var result: Value = ["name": .string(field.name), "in": inPath ? "path" : "query"]
        result["description"] = field.about.map(Value.string)
        if field.isRequired { result["required"] = true }
        result["schema"] = schema(Field(field.name, field.kind, default: field.fallback))
        result["example"] = field.example
        return result
    }

    private mutating func response(_ status: Int, _ kind: Field.Kind?, type: String) -> Value {
        var result: Value = ["description": .string(Reply.reason(status))]
        result["content"] = kind.map { content($0, types: [type]) }
        return result
    }

    private mutating func content(_ kind: Field.Kind, types: [String]) -> Value {
        .object(types.map { ($0, ["schema": schema(kind)]) })
    }

    private mutating func schema(_ field: Field) -> Value {
        var result = schema(field.kind)
        if field.isNullable { result["type"] = result["type"].map { [$0, "null"] } }
        result["description"] = field.about.map(Value.string)
        result["default"] = field.fallback
        result["examples"] = field.example.map { [$0] }
        return result
    }

    private mutating func schema(_ kind: Field.Kind) -> Value {
        func typed(_ type: Value, _ details: KeyValuePairs<String, Value?>) -> Value {
            .object([("type", type)] + details.compactMap { name, value in value.map { (name, $0) } })
        }
        switch kind {
        case .text(let format): return typed("string", ["format": format.map(Value.string)])
        case .choice(let choices): return typed("string", ["enum": .array(choices.map(Value.string))])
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
                let required = model.fields.filter(\.isRequired).map { Value.string($0.name) }
                let properties = Value.object(model.fields.map { ($0.name, schema($0)) })
                schemas[model.name] = typed(
                    "object", ["required": required.isEmpty ? nil : .array(required), "properties": properties])
            }
            return ["$ref": "#/components/schemas/\(model.name)"]
        }
    }
}

extension Model {
    static let problem: Model = Model(
        "Problem",
        [
            Field("message", .text(), required: true, example: "Some values are not valid."),
            Field(
                "errors",
                .list(.model(Model("FieldProblem", always: [Field("field", .text()), Field("message", .text())])))),
        ])
}
