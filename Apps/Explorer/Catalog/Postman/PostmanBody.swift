import LibrettoPlumbing

/// Reads the body of a Postman request.
struct PostmanBody {
    private static let languages: [String: String] = [
        "json": "application/json", "xml": "application/xml", "html": "text/html", "text": "text/plain",
        "javascript": "application/javascript",
    ]

    let body: JSON
    /// The request's own `Content-Type` header.
    let statedType: String?

    func read(into template: inout RequestTemplate) {
        guard !body["disabled"].isTrue else { return }
        switch body["mode"].string {
        case "urlencoded":
            let entries = Self.entries(in: body["urlencoded"], allowingFiles: false)
            let own = statedType.flatMap { Endpoint.Content.Kind(mediaType: $0) == .form ? $0 : nil }
            template.body = entries.isEmpty ? nil : .form(entries)
            template.contentType = own ?? "application/x-www-form-urlencoded"
        case "formdata":
            let entries = Self.entries(in: body["formdata"], allowingFiles: true)
            template.body = entries.isEmpty ? nil : .multipart(entries)
            template.contentType = "multipart/form-data"
        case "file": readFile(into: &template)
        case "graphql":
            template.body = .text(graphQL(with: &template))
            template.contentType = statedType ?? "application/json"
        case "raw", nil, "", "none": readText(into: &template)
        case let mode?: template.warnings.append("The body has the unknown mode '\(mode)', so it was left out.")
        }
        if template.body == nil { template.contentType = "" }
        warnOfReplacedType(in: &template)
    }

    /// Postman too gives a form the type of its syntax, whatever the header says.
    private func warnOfReplacedType(in template: inout RequestTemplate) {
        guard let statedType, !template.entries(in: .body).isEmpty else { return }
        let stated = template.variables.showing(statedType)
        if Endpoint.Content.Kind(mediaType: stated) != Endpoint.Content.Kind(mediaType: template.contentType) {
            template.warnings.append(
                "The saved Content-Type, \(stated), does not fit a form. It was replaced by \(template.contentType).")
        }
    }

    private func readFile(into template: inout RequestTemplate) {
        let path = (body["file"].string ?? body["file"]["src"].string).flatMap { $0.isEmpty ? nil : $0 }
        let content = body["file"]["content"].string.flatMap { $0.isEmpty || path != nil ? nil : $0 }
        template.body = content.map { .text($0) } ?? .file(path)
        let implied = MultipartPart(name: "", data: Data(), filename: path).contentType
        template.contentType = statedType ?? implied ?? "application/octet-stream"
    }

    private func readText(into template: inout RequestTemplate) {
        let raw = body.string ?? body["raw"].present?.typedText ?? ""
        guard !raw.trimmed.isEmpty else { return }
        let stripped = JSONTokens.removingComments(from: raw)
        let stated = statedType ?? body["options"]["raw"]["language"].string.flatMap { Self.languages[$0] }
        let type = stated ?? ((template.sample(ofJSON: stripped)?.count ?? 0) > 0 ? "application/json" : "text/plain")
        let isJSON = Endpoint.Content.Kind(mediaType: template.variables.showing(type)) == .json
        template.body = .text(isJSON ? stripped : raw)
        template.contentType = type
    }

    /// Postman fills the query before it quotes it, so a saved value that needs escapes is put in here.
    private func graphQL(with template: inout RequestTemplate) -> String {
        let graph = body["graphql"]
        let query = template.variables.filling(graph["query"].string ?? "") { name in
            template.variables[name].map { !$0.isSecret && $0.text != $0.text.escapedForJSON } ?? false
        }
        var members = ["\"query\":" + JSON(query).text()]
        if let name = graph["operationName"].string { members.append("\"operationName\":" + JSON(name).text()) }
        if let variables = graph["variables"].present?.typedText, !variables.trimmed.isEmpty {
            members.append("\"variables\":" + variables)
        }
        return "{" + members.joined(separator: ",") + "}"
    }

    private static func entries(in list: JSON, allowingFiles: Bool) -> [RequestTemplate.Entry] {
        list.elements.compactMap { item in
            guard let name = item["key"].scalarText, !name.isEmpty else { return nil }
            var entry = RequestTemplate.Entry(name: name, docs: item.postmanDocs)
            entry.isEnabled = !item["disabled"].isTrue && (item["enabled"].bool ?? true)
            entry.contentType = item["contentType"].string.flatMap { $0.isEmpty || !allowingFiles ? nil : $0 }
            if item["type"].string == "file", allowingFiles {
                entry.files = item["src"].texts.filter { !$0.isEmpty }
            } else {
                entry.value = item["value"].present?.typedText ?? ""
            }
            return entry
        }
    }
}
