import LibrettoPlumbing

/// What a person can give a saved request: its variables, and a replacement for each thing that it has saved.
extension SavedRequest {
    private static let listOfTexts: JSON = ["type": "array", "items": ["type": "string"]]

    var apiServer: APIServer? {
        guard !plan.server.isEmpty else { return nil }
        let whole = { (server: String) in TypedAddress.missingScheme(of: server) + server }
        var server = APIServer(address: whole(variables.filling(plan.server.text)), relativeTo: nil)
        // What is shown leaves its secrets out.
        server.address = whole(variables.showing(plan.server.text))
        return server
    }

    /// Its server, unless that holds a secret.
    var openServer: URL? { apiServer.flatMap { $0.address.containsBytes(of: "{{") ? nil : $0.url } }

    /// The path that a call sends after `base`, as far as the saved values tell.
    public func path(below base: URL) -> Template {
        guard let server = openServer, let url = URL(string: server.absoluteString + plan.path.sample.text),
            let length = ServerReplacement(base).serverPathLength(in: url, hasOwnPath: !plan.path.isEmpty)
        else { return plan.path }
        return Template(
            saved: String(decoding: (server.rootPath + plan.path.text).utf8.dropFirst(length), as: UTF8.self))
    }

    func details(responses: [Endpoint.Response]) -> Endpoint.Details {
        let sent = plan.sentVariables
        let needed = Set(sent)
        let inSecret = variables.names(in: [secret ?? Template()])
        let inPath = Set(pathParameters.map(\.variable))
        let others = (sent + variables.names(in: [plan.server]) + inSecret + scriptInputs).unique { $0 }.filter {
            !inPath.contains($0)
        }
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
            bodies: content.map { [$0] } ?? [], requiresBody: plan.body != nil && plan.method.isSafe,
            responses: responses, saved: self)
    }

    private func parameter(_ name: String, place: Endpoint.Place, variable: String, isSecret: Bool)
        -> Endpoint.Parameter
    {
        var parameter = Endpoint.Parameter(name: name, place: place)
        // An empty value is sent, except as a whole segment.
        let isSegment = place == .path && plan.path.text.pieces(between: "/").contains("{{\(variable)}}")
        let saved = (variables[variable]?.template.text).flatMap { $0.isEmpty && isSegment ? nil : $0 }
        let isFresh = FreshValue.make(variable) != nil
        let reference = source == nil ? nil : ReplyReference(variable)
        parameter.isRequired = saved == nil && !isFresh && reference == nil && !scriptOutputs.contains(variable)
        if scriptOutputs.contains(variable) { parameter.docs = "The request's script sets it, unless it is given." }
        if let reference {
            parameter.docs = "A value of the request '\(reference.request)' or of its reply."
        }
        if isFresh { parameter.docs = "Made up anew for each use, unless it is given." }
        if isSecret || reference != nil || variables.isSecret(variable) {
            parameter.schema = Schema([.standalone(["type": "string", "format": "password"])])
            if saved != nil { parameter.docs = "Its saved value is used, unless another is given." }
        } else if let saved, !saved.isEmpty {
            parameter.schema = Schema([.standalone(["type": "string", "default": JSON(saved)])])
            if place == .path { parameter.presets = [saved] }
        }
        return parameter
    }

    /// One parameter for each name among the entries.
    private func parameters(in place: Endpoint.Place) -> [Endpoint.Parameter] {
        func text(_ entry: RequestPlan.Entry) -> String {
            let written = entry.value?.text ?? ""
            return place == .query ? written.unescapedAsQuery : written
        }
        let named = entries(in: place).compactMap { entry in fieldName(of: entry, in: place).map { ($0, entry) } }
        return named.grouped(by: \.0).map { name, pairs in
            let group = pairs.map(\.1)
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
        var content = Endpoint.Content(mediaType: variables.showing(plan.contentType.text))
        switch plan.body {
        case nil: return nil
        case .file, .stream: break
        case .text(let text):
            content.preset = text.text
            if content.kind == .json, let sample = sample(ofJSON: text.text) {
                content.schema = Schema(inferredFrom: sample, wholeNumbers: .number)
            }
        case .fields(let entries):
            let groups = Dictionary(grouping: entries) { fieldName(of: $0, in: .body) }
            var properties: [(key: String, value: JSON)] = []
            for var field in parameters(in: .body) {
                let group = groups[field.name, default: []]
                let sent = group.filter(\.isEnabled)
                let files = (sent.isEmpty ? group : sent).compactMap(\.files)
                field.mediaType = group.first?.contentType.flatMap {
                    BodySyntax(mediaType: $0) == .json ? nil : $0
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
        guard field.parameter.place == .body, case .text(let text) = plan.body else {
            return field.parameter.presets == ["{{\(name)}}"]
        }
        guard text.json != nil else { return false }
        return text.sample.secretLeaves.contains { leaf in
            leaf.path == [name] && leaf.token.kind != .key && leaf.token.content.utf8.count == 1
                && leaf.spans.secrets.map(\.name) == [name]
        }
    }
}
