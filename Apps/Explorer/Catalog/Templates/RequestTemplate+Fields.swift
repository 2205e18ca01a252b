import LibrettoPlumbing

/// What a person can give a saved request: its variables, and a replacement for each thing that it has saved.
extension RequestTemplate {
    private static let listOfTexts: JSON = ["type": "array", "items": ["type": "string"]]

    var apiServer: APIServer? {
        guard !server.isEmpty else { return nil }
        let whole = APIServer(address: Self.addingScheme(to: variables.filling(server)), relativeTo: nil)
        return whole.shown(as: Self.addingScheme(to: variables.showing(server)))
    }

    /// The variables of everything but the server and the secret, which a call may do without.
    public var sentVariables: [String] {
        let entries = (query + headers + entries(in: .body)).filter(\.isSent)
        var texts = [path] + entries.flatMap { [$0.name, $0.value ?? ""] + ($0.files ?? []) } + [contentType]
        if case .text(let text) = body { texts.append(text) }
        if case .file(let path?) = body { texts.append(path) }
        return variables.names(in: texts)
    }

    func details(responses: [Endpoint.Response], method: HTTPMethod) -> Endpoint.Details {
        let sent = sentVariables
        let needed = Set(sent)
        let inSecret = variables.names(in: [secret ?? ""])
        let inPath = Set(pathParameters.map(\.variable))
        let others = (sent + variables.names(in: [server]) + inSecret).unique { $0 }.filter { !inPath.contains($0) }
        let ofPath = pathParameters.map { name, variable, docs in
            var parameter = self.parameter(name, place: .path, variable: variable, isSecret: false)
            parameter.docs = docs
            return parameter
        }
        let ofVariables = others.map { name in
            let isSecret = inSecret.contains(name) && !needed.contains(name)
            var parameter = parameter(name, place: .variable, variable: name, isSecret: isSecret)
            parameter.isRequired = parameter.isRequired && needed.contains(name)
            return parameter
        }
        return Endpoint.Details(
            parameters: ofPath + parameters(in: .query) + parameters(in: .header) + ofVariables,
            bodies: content.map { [$0] } ?? [], requiresBody: body != nil && method.isSafe, responses: responses)
    }

    private func parameter(_ name: String, place: Endpoint.Place, variable: String, isSecret: Bool)
        -> Endpoint.Parameter
    {
        var parameter = Endpoint.Parameter(name: name, place: place)
        let saved = variables[variable]?.text
        let isFresh = FreshValue.make(variable) != nil
        let reference = source == nil ? nil : ReplyReference(variable)
        parameter.isRequired = saved == nil && !isFresh && reference == nil
        if let reference {
            parameter.docs = "A value of the request '\(reference.request)' or of its reply."
        }
        if isFresh { parameter.docs = "Made up anew for each use, unless it is given." }
        if isSecret || reference != nil || variables.isSecret(variable) {
            parameter.schema = Schema([.standalone(["type": "string", "format": "password"])])
            if saved != nil { parameter.docs = "Its saved value is used, unless another is given." }
        } else if let saved {
            parameter.schema = Schema([.standalone(["type": "string", "default": JSON(saved)])])
            if place == .path { parameter.presets = [saved] }
        }
        return parameter
    }

    /// One parameter for each name among the entries.
    private func parameters(in place: Endpoint.Place) -> [Endpoint.Parameter] {
        func text(_ entry: Entry) -> String {
            place == .query ? (entry.value ?? "").unescapedAsQuery : entry.value ?? ""
        }
        let named = entries(in: place).compactMap { entry in fieldName(of: entry, in: place).map { ($0, entry) } }
        let groups = Dictionary(grouping: named, by: \.0)
        return named.map(\.0).unique { $0 }.map { name in
            let group = groups[name, default: []].map(\.1)
            let sent = group.filter(\.isSent)
            var parameter = Endpoint.Parameter(name: name, place: place)
            parameter.docs = group.map(\.docs).first { !$0.isEmpty } ?? ""
            parameter.example = group.map(text).first { !$0.isEmpty }.map { JSON($0) }
            parameter.presets = sent.filter { $0.files == nil }.map(text)
            if parameter.presets.count > 1 { parameter.schema = Schema([.standalone(Self.listOfTexts)]) }
            return parameter
        }
    }

    private var content: Endpoint.Content? {
        var content = Endpoint.Content(mediaType: variables.showing(contentType))
        switch body {
        case nil: return nil
        case .file: break
        case .text(let text):
            content.preset = text
            if content.kind == .json, let sample = sample(ofJSON: text) {
                content.schema = Schema(inferredFrom: sample, wholeNumbers: .number)
            }
        case .form(let entries), .multipart(let entries):
            let groups = Dictionary(grouping: entries) { fieldName(of: $0, in: .body) }
            var properties: [(key: String, value: JSON)] = []
            for var field in parameters(in: .body) {
                let group = groups[field.name, default: []]
                let sent = group.filter(\.isEnabled)
                let files = (sent.isEmpty ? group : sent).compactMap(\.files)
                field.mediaType = group.first?.contentType.flatMap {
                    Endpoint.Content.Kind(mediaType: $0) == .json ? nil : $0
                }
                let one: JSON = ["type": files.isEmpty ? "string" : "file", "description": JSON(field.docs)]
                let isList = field.presets.count > 1 || files.count > 1 || files.joined().count > 1
                properties.append((field.name, isList ? ["type": "array", "items": one] : one))
                content.encodings[field.name] = field
            }
            content.schema = Schema([.standalone(["type": "object", "properties": JSON(members: properties)])])
        }
        return content
    }

    /// What a JSON body comes to with its saved values, and `null` for the rest.
    func sample(ofJSON text: String) -> JSON? {
        try? JSON(parsing: PlaceholderText(variables.showing(text), braces: 2).filled { _ in "null" })
    }

    /// Whether the field has saved nothing but the variable of its own name, so that giving one is giving the other.
    func isSameAsVariable(_ field: Field) -> Bool {
        let name = field.parameter.name
        guard field.parameter.place == .body, case .text(let text) = body else {
            return field.parameter.presets == ["{{\(name)}}"]
        }
        // A number can stand for the variable both inside a string and outside one.
        let mark = "7310592846017"
        let marked = PlaceholderText(text, braces: 2).filled { $0 == name ? mark : "0" }
        return (try? JSON(parsing: marked))?[name].typedText == mark
    }
}
