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

    func read(into saved: inout SavedRequest) {
        guard !body["disabled"].isTrue else { return }
        switch body["mode"].string {
        case "urlencoded":
            let entries = Self.entries(in: body["urlencoded"], allowingFiles: false)
            let own = statedType.flatMap { BodySyntax(mediaType: $0) == .form ? $0 : nil }
            saved.plan.body = entries.isEmpty ? nil : .fields(entries)
            saved.plan.contentType = Template(saved: own ?? "application/x-www-form-urlencoded")
        case "formdata":
            let entries = Self.entries(in: body["formdata"], allowingFiles: true)
            saved.plan.body = entries.isEmpty ? nil : .fields(entries)
            saved.plan.contentType = Template(saved: "multipart/form-data")
        case "file": readFile(into: &saved)
        case "graphql":
            saved.plan.body = .text(Template(saved: graphQL(with: saved.variables)))
            saved.plan.contentType = Template(saved: statedType ?? "application/json")
        case "raw", nil, "", "none": readText(into: &saved)
        case let mode?: saved.plan.omissions.append("The body has the unknown mode '\(mode)', so it is left out.")
        }
        if saved.plan.body == nil { saved.plan.contentType = Template() }
        warnOfReplacedType(in: &saved)
    }

    /// Postman too gives a form the type of its syntax, whatever the header says.
    private func warnOfReplacedType(in saved: inout SavedRequest) {
        guard let statedType, !saved.entries(in: .body).isEmpty else { return }
        let stated = saved.variables.showing(statedType)
        if BodySyntax(mediaType: stated) != BodySyntax(mediaType: saved.plan.contentType.text) {
            saved.plan.notes.append(
                "The saved Content-Type, \(stated), does not fit a form. It was replaced by \(saved.plan.contentType.text)."
            )
        }
    }

    private func readFile(into saved: inout SavedRequest) {
        let path = (body["file"].string ?? body["file"]["src"].string).flatMap { $0.isEmpty ? nil : $0 }
        let content = body["file"]["content"].string.flatMap { $0.isEmpty || path != nil ? nil : $0 }
        saved.plan.body = content.map { .text(Template(saved: $0)) } ?? .file(path.map { Template(saved: $0) })
        let implied = MultipartPart(name: "", data: Data(), filename: path).contentType
        saved.plan.contentType = Template(saved: statedType ?? implied ?? "application/octet-stream")
    }

    private func readText(into saved: inout SavedRequest) {
        let raw = body.string ?? body["raw"].present?.typedText ?? ""
        guard !raw.trimmed.isEmpty else { return }
        let stripped = JSONTokens.removingComments(from: raw)
        let stated = statedType ?? body["options"]["raw"]["language"].string.flatMap { Self.languages[$0] }
        let type = stated ?? ((saved.sample(ofJSON: stripped)?.count ?? 0) > 0 ? "application/json" : "text/plain")
        let isJSON = BodySyntax(mediaType: saved.variables.showing(type)) == .json
        saved.plan.body = .text(Template(saved: isJSON ? stripped : raw))
        saved.plan.contentType = Template(saved: type)
    }

    /// Postman fills the query before it quotes it, so a saved value that needs escapes is put in here.
    private func graphQL(with variables: TemplateVariables) -> String {
        let graph = body["graphql"]
        let query = variables.filling(graph["query"].string ?? "") { name in
            variables[name].map { !$0.isSecret && $0.template.text != $0.template.text.escapedForJSON } ?? false
        }
        var members = ["\"query\":" + JSON(query).text()]
        if let name = graph["operationName"].string { members.append("\"operationName\":" + JSON(name).text()) }
        if let variables = graph["variables"].present?.typedText, !variables.trimmed.isEmpty {
            members.append("\"variables\":" + variables)
        }
        return "{" + members.joined(separator: ",") + "}"
    }

    private static func entries(in list: JSON, allowingFiles: Bool) -> [RequestPlan.Entry] {
        list.elements.compactMap { item in
            guard let name = item["key"].scalarText, !name.isEmpty else { return nil }
            let isFile = item["type"].string == "file" && allowingFiles
            let value = isFile ? nil : item["value"].present?.typedText ?? ""
            var entry = RequestPlan.Entry(postman: name, value: value, docs: item.postmanDocs)
            entry.isEnabled = !item["disabled"].isTrue && (item["enabled"].bool ?? true)
            entry.contentType = item["contentType"].string.flatMap { $0.isEmpty || !allowingFiles ? nil : $0 }
            if isFile { entry.files = item["src"].texts.filter { !$0.isEmpty }.map { Template(saved: $0) } }
            return entry
        }
    }
}
