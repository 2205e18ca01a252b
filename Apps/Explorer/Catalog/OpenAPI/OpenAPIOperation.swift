/// Reads the parameters, bodies and responses of an OpenAPI 3 operation.
struct OpenAPIOperation {
    let node: Node
    let declared: DeclaredParameters
    /// The 1 of OpenAPI 3.1.
    let minorVersion: Int

    var details: Endpoint.Details {
        let body = node["requestBody"].resolved
        let bodies = contents(of: body)
        return Endpoint.Details(
            parameters: parameters, bodies: bodies, requiresBody: !bodies.isEmpty && body.json["required"].isTrue,
            responses: node["responses"].resolved.members.filter { !$0.key.hasPrefix("x-") }.map { status, response in
                let response = response.resolved
                return Endpoint.Response(
                    status: status, docs: response.text("description"), contents: contents(of: response),
                    links: response["links"].members.map { ResponseLink(name: $0.key, node: $0.value.resolved) })
            })
    }

    private var parameters: [Endpoint.Parameter] {
        declared.parameters { parameter, node in
            let content = node["content"].members.first
            parameter.mediaType = content?.key
            parameter.schema = Schema([(content?.value.resolved ?? node)["schema"]])
            parameter.example = example(in: node) ?? content.flatMap { example(in: $0.value.resolved) }
            applyStyle(of: node, to: &parameter)
            if let (_, media) = content {
                if parameter.contentKind == .json { parameter.explodes = false }
                if parameter.place == .querystring { parameter.encodings = encodings(of: media.resolved, in: .form) }
            }
            if parameter.place == .path, minorVersion < 2 { parameter.allowsReserved = false }
            // The specification has these ignored. They stay on offer, but the body and the schemes supply them.
            let isSupplied = ["accept", "content-type", "authorization"].contains(parameter.name.lowercased())
            if parameter.place == .header, isSupplied { parameter.isRequired = false }
        }
    }

    private func applyStyle(of node: Node, to parameter: inout Endpoint.Parameter) {
        parameter.style = .named(node.text("style")) ?? parameter.style
        parameter.explodes = node.json["explode"].present?.isTrue ?? parameter.style.explodesByDefault
        parameter.allowsReserved = node.json["allowReserved"].isTrue
    }

    private func contents(of holder: Node) -> [Endpoint.Content] {
        let contents = holder["content"].members.map { type, media in
            let media = media.resolved
            let schema = Schema([media["schema"]])
            var content = Endpoint.Content(mediaType: Self.concrete(type, schema: schema), schema: schema)
            content.example = example(in: media)
            if type.contains("*") { content.mediaRange = type }
            if media.json["itemSchema"].exists { content.itemSchema = Schema([media["itemSchema"]]) }
            content.encodings = encodings(of: media, in: content.kind)
            for (name, encoding) in media["encoding"].members where content.kind == .multipart {
                let headers = encoding["headers"].members.map(\.value.resolved.json)
                if headers.contains(where: { $0["required"].isTrue }) { content.partsWithHeaders.insert(name) }
            }
            return content
        }
        return contents.sorted { $0.kind < $1.kind }
    }

    private func encodings(of media: Node, in kind: BodySyntax) -> [String: Endpoint.Parameter] {
        var fields: [String: Endpoint.Parameter] = [:]
        for (name, encoding) in media["encoding"].members {
            var field = Endpoint.Parameter(name: name, place: .body)
            // Before 3.1, a style is only for a form that is URL-encoded.
            let takesStyle = kind != .multipart || minorVersion > 0
            if takesStyle, ["style", "explode", "allowReserved"].contains(where: { encoding.json[$0].exists }) {
                field.isStyledField = true
                applyStyle(of: encoding, to: &field)
            } else {
                field.mediaType = encoding.json["contentType"].string
                // Only 3.2 says that a form's list is a value of JSON for each item, and not one for all.
                if field.contentKind == .json { field.explodes = kind == .multipart || minorVersion > 1 }
            }
            if field.isStyledField || field.mediaType != nil { fields[name] = field }
        }
        return fields
    }

    private func example(in node: Node) -> JSON? {
        let named = node["examples"].members.lazy.map(\.value.resolved.json)
        return node.json["example"].present ?? named.compactMap { $0["dataValue"].present ?? $0["value"].present }.first
    }

    /// A range such as `*/*` cannot be a `Content-Type`.
    static func concrete(_ type: String, schema: Schema) -> String {
        guard type.contains("*") else { return type }
        if type.hasPrefix("text/") { return "text/plain" }
        let allowsJSON = type.hasPrefix("*/") || type.hasPrefix("application/*")
        return allowsJSON && !schema.isFile ? "application/json" : "application/octet-stream"
    }
}
