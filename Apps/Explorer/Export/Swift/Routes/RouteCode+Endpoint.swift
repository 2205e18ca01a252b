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

    /// - Parameter hasOwnServer: Whether the description's server is the one to call.
    mutating func describeInput(of endpoint: Endpoint, models: inout Models, hasOwnServer: Bool) throws {
        if let template = endpoint.template {
            var code = SavedRouteCode(template, of: endpoint, route: self)
            self = try code.finished(models: &models, hasOwnServer: hasOwnServer)
            return
        }
        var pathValues: [String: String] = [:]
        var wholeQuery = ""
        for parameter in endpoint.parameters {
            if parameter.place == .querystring {
                let value = addProperty(parameter.name, .string, docs: "The whole query, escaped.", initial: "\"\"")
                wholeQuery = "?\\(RoutePath(\(value)))"
                continue
            }
            let code = ParameterCode(parameter, of: name, models: &models)
            let value = addProperty(for: code)
            switch parameter.place {
            case .path: pathValues[parameter.name] = code.pathText(of: value)
            case .header: headers.entries.insert((parameter.name, code.text(of: value)), at: 0)
            case .cookie: cookies.append(code.cookie(of: value))
            default:
                if let item = code.writtenItem(of: value) {
                    writtenQuery.append(item)
                } else {
                    code.add(value, to: &query)
                }
            }
        }
        for piece in endpoint.describedPath.pieces {
            switch piece {
            case .text(let text): path += text.escapedForLiteral
            case .parameter(let slot): path += pathValues[slot.name] ?? ""
            }
        }
        path += wholeQuery
        pathHasQuery = !wholeQuery.isEmpty || endpoint.describedPath.hasQuery
        describeBody(of: endpoint, models: &models)
        if let type = endpoint.acceptedType { addAccept(type, to: endpoint) }
    }

    /// A declared `Accept` parameter wins, when it is set.
    private mutating func addAccept(_ type: String, to endpoint: Endpoint) {
        guard let index = headers.entries.firstIndex(where: { $0.key.equalsIgnoringASCIICase("Accept") }) else {
            return headers.entries.append(("Accept", type.literal))
        }
        if endpoint.parameters.contains(where: { $0.name == headers.entries[index].key && !$0.isRequired }) {
            headers.entries[index].value += " ?? " + type.literal
        }
    }

    private mutating func addProperty(for code: ParameterCode) -> String {
        let parameter = code.parameter
        let sample = parameter.example ?? parameter.schema.sample
        let suffix =
            switch parameter.place {
            case .body: "Field"
            case .header: "Header"
            default: "Parameter"
            }
        return addProperty(
            parameter.writtenName ?? parameter.name, code.isOptional ? code.shape.orNil : code.shape, suffix: suffix,
            docs: parameter.docs, sample: code.isOptional ? nil : sample)
    }

    private mutating func describeBody(of endpoint: Endpoint, models: inout Models) {
        guard let content = endpoint.bodies.first else { return }
        let fields = RequestDraft(endpoint).fields.map(\.parameter).filter { $0.place == .body }
        let isOptional = !endpoint.requiresBody
        if content.holdsJSON {
            var shape = models.shape(of: content.schema, named: name + " Body").unwrapped
            // As parameters, a `String` would be taken for JSON text.
            if shape == .string { shape = .json }
            models.markAsSent(shape)
            let sample = try? JSON(parsing: content.startingText)
            addBody(isOptional ? shape.orNil : shape, sample: sample, encoding: jsonEncoding, models: models)
            if content.kind == .json, content.mediaType != "application/json", !content.mediaType.contains("*") {
                let type = content.mediaType.literal
                headers.entries.append(("Content-Type", isOptional ? "parameters == nil ? nil : " + type : type))
            }
        } else if content.kind == .multipart, !fields.isEmpty {
            for field in fields { addPart(field, models: &models) }
            for field in fields where field.mayBeFile && !(field.schema.items ?? field.schema).isFile {
                addFiles(for: field)
            }
        } else if content.kind == .form, !fields.isEmpty {
            // The style reaches arrays inside objects too, but it is one for the whole form.
            let usesBrackets =
                fields.contains { $0.style == .deepObject }
                && !fields.contains { $0.schema.kind == .array && $0.style != .deepObject && $0.explodes }
            for field in fields {
                let code = ParameterCode(field, of: name, models: &models)
                let value = addProperty(for: code)
                code.add(value, to: &form, addsBrackets: !usesBrackets)
            }
            let style = usesBrackets ? "style: QueryStyle(arrays: .brackets)" : ""
            settings.append("let encoding = FormEncoding(\(style))")
        } else if content.kind == .other {
            let type = content.mediaType.contains("*") ? "" : "contentType: " + content.mediaType.literal
            let sample = content.startingText.isFreeOfSecrets ? JSON(content.startingText) : nil
            addBody(
                isOptional ? .optional(.data) : .data, sample: sample, encoding: "RawEncoding(\(type))", models: models)
        } else if content.kind == .multipart {
            settings.append("var formParts: [MultipartPart] = []")
            parts.append("parts += formParts")
        } else if content.schema["additionalProperties"].bool ?? true {
            let shape = Shape.dictionary(.string)
            addBody(isOptional ? shape.orNil : shape, sample: nil, encoding: "FormEncoding()", models: models)
        }
    }

    private mutating func addPart(_ field: Endpoint.Parameter, models: inout Models) {
        let isList = field.schema.kind == .array
        let schema = isList ? field.schema.items ?? .any : field.schema
        var element = Shape.json
        if schema.isFile || schema.alternatives.contains(where: \.isFile) {
            element = .file
        } else if schema.kind != .object, schema.kind != .array {
            let shape = models.shape(of: schema, named: name + " " + field.name).unwrapped
            element = shape.isScalar ? shape : .string
        }
        let shape = isList ? .array(element) : element
        let sample = field.isRequired && element != .file ? field.schema.sample : nil
        let value = addProperty(
            field.name, field.isRequired ? shape : shape.orNil, suffix: "Field", docs: field.docs, sample: sample)
        let isBracketed = isList && field.style == .deepObject
        let partName = field.name + (isBracketed ? "[]" : "")
        func addition(of value: String) -> String {
            "parts.append(MultipartPart(name: \(partName.literal), \(Self.partArguments(value, element, of: field))))"
        }
        if field.isStyledPart, field.schema.kind == .object {
            parts += .block(
                "if let part = \(field.isRequired ? "Optional(\(value))" : value)", [Self.styledMembers(of: field)])
        } else if isList, !isBracketed, field.mediaType == nil, !field.explodes, element.isScalar {
            let each = ParameterCode.text(of: "$0", element)
            let text = "part.map { \(each) }.joined(separator: \(field.style.delimiter.literal))"
            let line = "parts.append(MultipartPart(name: \(field.name.literal), value: \(text)))"
            parts += .block("if let part = \(field.isRequired ? "Optional(\(value))" : value)", [[line]])
        } else if isList {
            let list = field.isRequired ? value : value + " ?? []"
            parts += .block("for part in \(list)", [[addition(of: "part")]])
        } else if field.isRequired {
            parts.append(addition(of: value))
        } else {
            parts += .block("if let part = \(value)", [[addition(of: "part")]])
        }
    }

    /// Statements that add the members of the object `part`, as its style spells them.
    private static func styledMembers(of field: Endpoint.Parameter) -> [String] {
        let text = "member.value.string ?? member.value.text()"
        guard field.explodes || field.style == .deepObject else {
            let words = "part.members.flatMap { member in [member.key, \(text)] }"
            let joined = "\(words).joined(separator: \(field.style.delimiter.literal))"
            return ["parts.append(MultipartPart(name: \(field.name.literal), value: \(joined)))"]
        }
        let name = field.style == .deepObject ? "\"\(field.name.escapedForLiteral)[\\(member.key)]\"" : "member.key"
        return .block("for member in part.members", [["parts.append(MultipartPart(name: \(name), value: \(text)))"]])
    }

    /// A part with no type may be given as text or as files.
    private mutating func addFiles(for field: Endpoint.Parameter) {
        let docs = "Files to send as the part \(field.name)."
        let files = addProperty(field.name + " files", .array(.file), suffix: "Field", docs: docs, initial: "[]")
        let arguments = Self.partArguments("part", .file, of: field)
        parts += .block(
            "for part in \(files)", [["parts.append(MultipartPart(name: \(field.name.literal), \(arguments)))"]])
    }

    /// The arguments of `MultipartPart` that follow its name.
    private static func partArguments(_ value: String, _ shape: Shape, of field: Endpoint.Parameter) -> String {
        // A range or a list of types cannot be a part's `Content-Type`.
        let stated = field.mediaType.flatMap { $0.contains("*") || $0.contains(",") ? nil : $0 }
        let implied = shape == .json ? "application/json" : nil
        let type = (stated ?? implied).map { ", contentType: " + $0.literal }
        if shape == .file { return "file: " + value + (type ?? "") }
        let text = ParameterCode.text(of: value, shape)
        guard let type else { return "value: " + text }
        return "data: Data(\(text).utf8)" + type
    }
}

extension Endpoint.Response {
    fileprivate var preferredContent: Endpoint.Content? { contents.first(where: \.holdsJSON) ?? contents.first }
}

extension Endpoint.Content {
    /// Generators write `*/*` for a JSON reply whose type they were not told.
    fileprivate var holdsJSON: Bool {
        kind == .json || (mediaType == "*/*" && [.object, .array].contains(schema.kind))
    }
}

extension String {
    fileprivate var isFreeOfSecrets: Bool { Redactor().text(self) == self }
}
