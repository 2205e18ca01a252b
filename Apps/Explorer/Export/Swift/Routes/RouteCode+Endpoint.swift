import ExplorerCatalog
import Libretto
import LibrettoPlumbing

extension RouteCode {
    static func name(for endpoint: Endpoint) -> String {
        if let id = endpoint.operationID, !id.words.isEmpty { return id.typeName }
        let path = endpoint.path.pieces(between: "/").map { $0.hasPrefix("{") ? "by " + $0 : $0 }
        return ([endpoint.method.rawValue] + path).joined(separator: " ").typeName
    }

    /// Declares what comes back. It is done for every route first, so that replies give shared types their names.
    mutating func describeOutput(of endpoint: Endpoint, models: inout Models) {
        let text = endpoint.summary.isEmpty ? endpoint.docs : endpoint.summary
        docs = text.comment() + (text.isEmpty ? [] : ["///"])
        docs += (endpoint.signature + (endpoint.isDeprecated ? " (deprecated)" : "")).comment()
        let successes = endpoint.responses.filter { $0.status.hasPrefix("2") }
        let isEmpty = { (response: Endpoint.Response) in ["204", "205"].contains(response.status) }
        guard method != .head, successes.isEmpty || !successes.allSatisfy(isEmpty) else { return }
        guard let content = endpoint.success?.preferredContent else {
            output = .data
            return
        }
        if endpoint.success?.contents.count ?? 0 > 1, !content.mediaType.contains("*") {
            headers.entries.append(("Accept", content.mediaType.literal))
        }
        guard content.holdsJSON else {
            output = content.mediaType.hasPrefix("text/") ? .string : .data
            return
        }
        var shape = models.shape(of: content.schema, named: name + " Reply")
        if shape == .json, content.schema.alternatives.isEmpty, let example = content.example, example.count > 0 {
            shape = models.shape(inferredFrom: [example], named: name + " Reply", as: .example)
        }
        // As an output, `String` would be the body's text, quotes and all.
        if shape.unwrapped == .string { shape = content.schema.isFile ? .data : .json }
        let ids = Set(successes.compactMap { $0.preferredContent?.schema.id })
        if ids.count > 1 { shape = .json }
        output = successes.contains { $0.contents.isEmpty } && shape != .data ? shape.orNil : shape
    }

    mutating func describeInput(of endpoint: Endpoint, models: inout Models) {
        var gaps: [String: String] = [:]
        for parameter in endpoint.parameters where parameter.place != .variable {
            if parameter.place == .querystring {
                let value = addProperty(parameter.name, .string, docs: "The whole query, escaped.", initial: "\"\"")
                gaps["?"] = "?\\(RoutePath(\(value)))"
                continue
            }
            let code = ParameterCode(parameter, of: name, models: &models)
            let value = addProperty(for: code)
            switch parameter.place {
            case .path: gaps[parameter.name] = code.pathText(of: value)
            case .header: headers.entries.insert((parameter.name, code.text(of: value)), at: 0)
            case .cookie: cookies.append(code.cookie(of: value))
            default: code.add(value, to: &query)
            }
        }
        let pieces = endpoint.path.cut(at: "#").head.pieces(between: "{")
        path = pieces[0].escapedForLiteral
        for piece in pieces.dropFirst() {
            let (name, rest) = piece.cut(at: "}")
            path +=
                rest.flatMap { rest in gaps[name].map { $0 + rest.escapedForLiteral } } ?? "{" + piece.escapedForLiteral
        }
        path += gaps["?"] ?? ""
        describeBody(of: endpoint, models: &models)
    }

    /// A value saved in a Postman request is the default, unless it is a secret or has a gap to fill.
    mutating func addProperty(for code: ParameterCode) -> String {
        let parameter = code.parameter
        let preset = parameter.presets.count == 1 && code.shape == .string ? parameter.presets.first : nil
        let initial = preset.flatMap {
            $0.contains("{{") || SecretRule.isSecret($0, named: parameter.name, in: .header) ? nil : $0
        }
        let sample = parameter.example ?? parameter.schema.sample
        return addProperty(
            parameter.name, code.isOptional ? code.shape.orNil : code.shape,
            suffix: parameter.place == .body ? "Field" : parameter.place == .header ? "Header" : "Parameter",
            docs: parameter.docs, sample: code.isOptional || !parameter.presets.isEmpty ? nil : sample,
            initial: initial?.literal)
    }
}

extension Endpoint.Response {
    var preferredContent: Endpoint.Content? { contents.first(where: \.holdsJSON) ?? contents.first }
}

extension Endpoint.Content {
    /// Generators write `*/*` for a JSON reply whose type they were not told.
    var holdsJSON: Bool { kind == .json || (mediaType == "*/*" && [.object, .array].contains(schema.kind)) }
}
