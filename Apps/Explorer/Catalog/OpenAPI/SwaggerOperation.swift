/// Reads the parameters, bodies and responses of a Swagger 2 operation into the shape of OpenAPI 3.
struct SwaggerOperation {
    let node: Node
    let root: JSON
    let declared: DeclaredParameters

    var details: Endpoint.Details {
        let body = declared.nodes.first { $0.text("in") == "body" }
        let fields = declared.nodes.filter { $0.text("in") == "formData" }
        return Endpoint.Details(
            parameters: declared.parameters(refine: refine),
            bodies: body.map { contents("consumes", of: $0) } ?? forms(of: fields),
            requiresBody: (body.map { [$0] } ?? fields).contains { $0.json["required"].isTrue },
            responses: node["responses"].resolved.members.filter { !$0.key.hasPrefix("x-") }.map { status, response in
                let response = response.resolved
                return Endpoint.Response(
                    status: status, docs: response.text("description"),
                    contents: response.json["schema"].exists ? contents("produces", of: response) : [])
            })
    }

    private func refine(_ parameter: inout Endpoint.Parameter, _ node: Node) {
        parameter.schema = Schema([node.json["type"].exists ? node : node["schema"]])
        parameter.example = node.json["x-example"].present
        let format = node.text("collectionFormat")
        let styles: [String: Endpoint.Style] = ["ssv": .spaceDelimited, "tsv": .tabDelimited, "pipes": .pipeDelimited]
        var items = node["items"].resolved
        while items.text("type") == "array", parameter.innerDelimiters.count < 8 {
            parameter.innerDelimiters.append((styles[items.text("collectionFormat")] ?? .simple).delimiter)
            items = items["items"].resolved
        }
        parameter.style = styles[format] ?? parameter.style
        parameter.explodes = format == "multi"
    }

    private func mediaTypes(_ key: String) -> [String] { (node.json[key].present ?? root[key]).texts }

    private func contents(_ key: String, of holder: Node) -> [Endpoint.Content] {
        let schema = Schema([holder["schema"]])
        let types = mediaTypes(key).isEmpty ? ["*/*"] : mediaTypes(key)
        let contents = types.map { type in
            Endpoint.Content(
                mediaType: OpenAPIOperation.concrete(type, schema: schema), schema: schema,
                example: holder.json["examples"][type].present ?? holder.json["x-examples"][type].present,
                mediaRange: type.contains("*") ? type : nil)
        }
        return contents.sorted { $0.kind < $1.kind }
    }

    private func forms(of fields: [Node]) -> [Endpoint.Content] {
        guard !fields.isEmpty else { return [] }
        let required = fields.filter { $0.json["required"].isTrue }.map { JSON($0.text("name")) }
        // The fields may come from different files, so each is a layer that keeps its own for its references.
        let layers = fields.map { $0.with(["properties": JSON(members: [($0.text("name"), $0.json)])]) }
        let schema = Schema([node.with(["type": "object", "required": JSON(required)])] + layers)
        var encodings: [String: Endpoint.Parameter] = [:]
        for field in fields where field.text("type") == "array" {
            var encoding = Endpoint.Parameter(name: field.text("name"), place: .body)
            encoding.isStyledField = true
            refine(&encoding, field)
            encodings[encoding.name] = encoding
        }
        let types = formMediaTypes(hasFile: fields.contains { $0.text("type") == "file" })
        return types.map { Endpoint.Content(mediaType: $0, schema: schema, encodings: encodings) }
    }

    private func formMediaTypes(hasFile: Bool) -> [String] {
        let form = "application/x-www-form-urlencoded"
        let multipart = "multipart/form-data"
        if hasFile { return [multipart] }
        let kinds = mediaTypes("consumes").map(BodySyntax.init)
        guard kinds.contains(.multipart) else { return [form] }
        return kinds.contains(.form) ? [form, multipart] : [multipart]
    }
}
