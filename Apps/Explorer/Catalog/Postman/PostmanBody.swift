import LibrettoPlumbing

/// Reads the body of a Postman request. The files that it names are never opened.
struct PostmanBody {
    let request: PostmanRequest
    /// The request's own `Content-Type` header.
    let contentType: String?

    private var body: JSON { request.item["request"]["body"] }

    var content: Endpoint.Content? {
        guard !body["disabled"].isTrue else { return nil }
        switch body["mode"].string {
        case "urlencoded": return form(body["urlencoded"], mediaType: "application/x-www-form-urlencoded")
        case "formdata": return form(body["formdata"], mediaType: "multipart/form-data")
        case "file": return Endpoint.Content(mediaType: contentType ?? "application/octet-stream")
        case "graphql":
            let query = JSON(request.scope.filling(body["graphql"]["query"].string ?? "")).text()
            let variables = body["graphql"]["variables"].present?.typedText.trimmed ?? ""
            let rest = variables.isEmpty ? "" : ", \"variables\": " + request.scope.filling(variables)
            return text("{\"query\": \(query)\(rest)}", language: "json")
        default:
            let raw = request.scope.filling(body.string ?? body["raw"].string ?? "")
            return raw.trimmed.isEmpty ? nil : text(raw, language: body["options"]["raw"]["language"].string)
        }
    }

    private func text(_ raw: String, language: String?) -> Endpoint.Content {
        let stripped = JSONComments.removed(from: raw)
        let sample = try? JSON(parsing: PlaceholderText(stripped, braces: 2).filled { _ in "null" })
        let types = ["json": "application/json", "xml": "application/xml", "html": "text/html", "text": "text/plain"]
        let hasMembers = (sample?.count ?? 0) > 0
        let guess = hasMembers ? "application/json" : "text/plain"
        var content = Endpoint.Content(mediaType: contentType ?? language.flatMap { types[$0] } ?? guess)
        content.preset = content.kind == .json ? stripped : raw
        if content.kind == .json, let sample { content.schema = Schema(inferredFrom: sample, wholeNumbers: .number) }
        return content
    }

    private func form(_ list: JSON, mediaType: String) -> Endpoint.Content? {
        let items = list.array ?? []
        let files = Set(items.filter { $0["type"].string == "file" }.compactMap { $0["key"].string })
        var content = Endpoint.Content(mediaType: mediaType)
        var properties: [(key: String, value: JSON)] = []
        for var field in request.parameters(items, place: .body) {
            if files.contains(field.name) { field.presets = [] }
            let item = items.first { $0["key"].string == field.name }
            if let type = item?["contentType"].string, !type.isEmpty, Endpoint.Content.Kind(mediaType: type) != .json {
                field.mediaType = type
            }
            let schema: JSON = [
                "type": files.contains(field.name) ? "file" : "string", "description": JSON(field.docs),
            ]
            properties.append((field.name, field.presets.count > 1 ? PostmanRequest.listOfTexts : schema))
            content.encodings[field.name] = field
        }
        content.schema = Schema([.standalone(["type": "object", "properties": JSON(members: properties)])])
        return properties.isEmpty ? nil : content
    }
}
