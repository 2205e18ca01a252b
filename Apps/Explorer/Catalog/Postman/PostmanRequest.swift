import LibrettoPlumbing

/// Reads one request of a Postman collection. What it has saved becomes presets.
struct PostmanRequest {
    let item: JSON
    let scope: PostmanScope

    private var request: JSON { item["request"] }

    var endpoint: Endpoint {
        let url = PostmanURL(request.kind == .string ? request : request["url"], scope: scope)
        let name = item["name"].scalarText?.singleLine
        let docs = request.postmanDocs.isEmpty ? item.postmanDocs : request.postmanDocs
        var headers = parameters(headerItems, place: .header)
        var scheme = scope.scheme
        if let (index, implied) = impliedScheme(in: headers) {
            headers[index].presets = []
            scheme = scheme ?? implied
        }
        let body = PostmanBody(request: self, contentType: headers.first(where: Self.isContentType)?.presets.first)
        return Endpoint(
            operationID: name, method: HTTPMethod(rawValue: request["method"].string?.uppercased() ?? "GET"),
            path: url.path, summary: name ?? docs.firstLine, docs: docs, tags: scope.folder.map { [$0] } ?? [],
            isDeprecated: false, servers: url.server.map { [$0] } ?? [], security: scheme.map { [[$0]] } ?? [],
            details: Deferred { [headers] in details(url: url, headers: headers, body: body.content) })
    }

    /// One parameter for each key among `items`. Those that are switched off or empty are offered and not sent.
    func parameters(_ items: [JSON], place: Endpoint.Place) -> [Endpoint.Parameter] {
        func text(_ json: JSON) -> String {
            let text = scope.filling(json.scalarText ?? "")
            // Postman leaves the escapes and plus signs of a query as they are.
            return place == .query ? text.replacingScalars("+", with: " ").unescaped : text
        }
        let groups = Dictionary(grouping: items) { text($0["key"]) }
        return items.map { text($0["key"]) }.unique { $0 }.filter { !$0.isEmpty }.map { name in
            let group = groups[name, default: []]
            var parameter = Endpoint.Parameter(name: name, place: place)
            parameter.docs = group.map(\.postmanDocs).first { !$0.isEmpty } ?? ""
            parameter.example = group.map { text($0["value"]) }.first { !$0.isEmpty }.map { JSON($0) }
            parameter.presets = group.filter { !$0["disabled"].isTrue }.compactMap { item in
                let value = text(item["value"])
                let isFlag = place == .query && item["value"].isNull
                if value.isTypeHint || (value.isEmpty && !isFlag) { return nil }
                return value
            }
            if parameter.presets.count > 1 { parameter.schema = Schema([.standalone(Self.listOfTexts)]) }
            return parameter
        }
    }

    static let listOfTexts: JSON = ["type": "array", "items": ["type": "string"]]

    private var headerItems: [JSON] {
        guard let lines = request["header"].string else { return request["header"].array ?? [] }
        return lines.split(whereSeparator: \.isNewline).map { $0.cut(at: ":") }.map {
            ["key": JSON($0.head.trimmed), "value": JSON($0.tail?.trimmed ?? "")]
        }
    }

    private static func isContentType(_ header: Endpoint.Parameter) -> Bool {
        header.name.lowercased() == "content-type"
    }

    /// `Authorization: Bearer {{token}}` counts as a bearer scheme, so that its secret comes from the environment.
    private func impliedScheme(in headers: [Endpoint.Parameter]) -> (index: Int, scheme: SecurityScheme)? {
        guard let index = headers.firstIndex(where: { $0.name.lowercased() == "authorization" }),
            let value = headers[index].presets.first, let name = PlaceholderText(value, braces: 2).names.first,
            value == "Bearer {{\(name)}}"
        else { return nil }
        return (index, scope.scheme(named: name, .bearer))
    }

    private func details(url: PostmanURL, headers: [Endpoint.Parameter], body: Endpoint.Content?) -> Endpoint.Details {
        // The body states its own type, and the transport works out the other two.
        let supplied = ["content-length", "host"] + (body == nil ? [] : ["content-type"])
        let parameters =
            url.pathParameters + parameters(url.query, place: .query)
            + headers.filter { !supplied.contains($0.name.lowercased()) }
        let fields = body?.schema.properties.compactMap { body?.encodings[$0.name] } ?? []
        let texts = (parameters + fields).flatMap(\.presets) + [body?.preset ?? ""]
        let variables = texts.flatMap { PlaceholderText($0, braces: 2).names }.unique { $0 }.map { name in
            var variable = Endpoint.Parameter(name: name, place: .variable)
            variable.isRequired = Variables.dynamic[name] == nil && !url.pathParameters.contains { $0.name == name }
            return variable
        }
        return Endpoint.Details(
            parameters: parameters + variables, bodies: body.map { [$0] } ?? [],
            responses: item["response"].elements.map(Self.response).unique(by: \.status))
    }

    private static func response(_ saved: JSON) -> Endpoint.Response {
        let example = saved["body"].string.flatMap { try? JSON(parsing: $0) }
        let content = example.map {
            Endpoint.Content(mediaType: "application/json", schema: Schema(inferredFrom: $0), example: $0)
        }
        return Endpoint.Response(
            status: saved["code"].scalarText ?? "default", docs: saved["name"].scalarText ?? "",
            contents: content.map { [$0] } ?? [], headerNames: saved["header"].elements.compactMap { $0["key"].string })
    }
}
