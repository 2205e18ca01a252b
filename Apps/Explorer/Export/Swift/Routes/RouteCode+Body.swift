import ExplorerCatalog
import Libretto

extension RouteCode {
    mutating func describeBody(of endpoint: Endpoint, models: inout Models) {
        guard let content = endpoint.bodies.first else { return }
        let fields = RequestDraft(endpoint).fields.map(\.parameter).filter { $0.place == .body }
        let isOptional = !endpoint.requiresBody && content.preset == nil
        if content.holdsJSON {
            var shape = models.shape(of: content.schema, named: name + " Body").unwrapped
            // As parameters, a `String` would be taken for JSON text.
            if shape == .string { shape = .json }
            models.markAsSent(shape)
            let sample = try? JSON(parsing: content.startingText)
            // The secrets in a saved request are real ones.
            let isSafe = content.preset == nil || sample?.text().isFreeOfSecrets == true
            addBody(
                isOptional ? shape.orNil : shape, sample: isSafe ? sample : nil, encoding: jsonEncoding, models: models)
            if content.kind == .json, content.mediaType != "application/json", !content.mediaType.contains("*") {
                headers.entries.append(("Content-Type", content.mediaType.literal))
            }
        } else if content.kind == .multipart, !fields.isEmpty {
            for field in fields { addPart(field, models: &models) }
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
        } else if content.schema["additionalProperties"].bool != false {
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
        let each = isList || !field.isRequired ? "part" : value
        let stated = field.mediaType.flatMap { $0.contains("*") || $0.contains(",") ? nil : $0 }
        let type = (stated ?? (element == .json ? "application/json" : nil)).map { ", contentType: " + $0.literal }
        let text = ParameterCode.text(of: each, element)
        let content = element == .file ? "file: " + each : type == nil ? "value: " + text : "data: Data(\(text).utf8)"
        let addition = "parts.append(MultipartPart(name: \(field.name.literal), \(content)\(type ?? "")))"
        let head = isList ? "for part in \(value)\(field.isRequired ? "" : " ?? []")" : "if let part = \(value)"
        parts += isList || !field.isRequired ? .block(head, [[addition]]) : [addition]
    }
}

extension String {
    fileprivate var isFreeOfSecrets: Bool { Redactor().text(self) == self }
}
