/// Adds an operation's first body to its route.
struct BodyReader {
    let schemas: SchemaReader
    private(set) var route: RouteCode

    private var models: Models { schemas.models }

    mutating func read(_ endpoint: Endpoint) {
        guard let content = endpoint.bodies.first else { return }
        let isOptional = !endpoint.requiresBody
        if content.holdsJSON { return addJSON(content, of: endpoint, isOptional: isOptional) }
        let fields = endpoint.fields.map(\.parameter).filter { $0.place == .body }
        switch content.kind {
        case .multipart where fields.isEmpty: addUndescribedParts()
        case .multipart:
            for field in fields { addPart(field) }
            for field in fields where field.mayBeFile && !(field.schema.items ?? field.schema).isFile {
                addFiles(for: field)
            }
        case .form where !fields.isEmpty: addForm(fields)
        case .other: addBytes(content, isOptional: isOptional)
        default:
            guard content.schema["additionalProperties"].bool ?? true else { break }
            let shape = Shape.dictionary(.string)
            route.addBody(isOptional ? shape.orNil : shape, sample: nil, encoding: .encoding("FormEncoding"))
        }
    }

    private mutating func addJSON(_ content: Endpoint.Content, of endpoint: Endpoint, isOptional: Bool) {
        let isPatch =
            content.mediaType.contains("merge-patch")
            || (route.method == .patch && !content.mediaType.contains("json-patch"))
        let use: Place.Use = isPatch ? .patch : .content
        var shape = schemas.shape(of: content.schema, as: .body, named: route.innerName("Body"), for: use).unwrapped
        // As parameters, a `String` would be taken for JSON text.
        if shape == .string { shape = .quotedString }
        models.markAsSent(shape)
        let sample = models.hasExamples ? try? JSON(parsing: endpoint.startingBody(of: content)) : nil
        route.addBody(isOptional ? shape.orNil : shape, sample: sample, encoding: route.jsonEncoding)
        if content.kind == .json, content.mediaType != "application/json", !content.mediaType.contains("*") {
            let type = content.mediaType.literal
            route.headers.entries.append(("Content-Type", isOptional ? "parameters == nil ? nil : " + type : type))
        }
    }

    private mutating func addForm(_ fields: [Endpoint.Parameter]) {
        for field in fields {
            let code = ParameterCode(field, of: route, schemas: schemas)
            let value = code.addProperty(to: &route)
            code.add(value, to: &route.form)
        }
        route.settings.append(.encoding("FormEncoding"))
    }

    private mutating func addBytes(_ content: Endpoint.Content, isOptional: Bool) {
        let type = content.mediaType.contains("*") ? "" : "contentType: " + content.mediaType.literal
        let text = content.startingText
        let holdsSecret = Redactor().text(text) != text
        let sample: JSON = ["text": JSON(holdsSecret ? "" : text)]
        route.addBody(
            isOptional ? .optional(.upload) : .upload, sample: sample, encoding: .encoding("RawEncoding", type))
    }

    private mutating func addUndescribedParts() {
        route.properties.append(
            Models.Property(key: "formParts", name: "formParts", shape: .array(.uploadPart), initial: "[]"))
        route.parts.append("parts += formParts.map { $0.content.part(name: $0.name) }")
    }

    private mutating func addPart(_ field: Endpoint.Parameter) {
        let isList = field.schema.kind == .array
        let schema = isList ? field.schema.items ?? .any : field.schema
        let element = partShape(
            of: schema, named: route.typeName(ofProperty: field.name).appending(isList ? "Element" : ""))
        let shape = isList ? .array(element) : element
        let sample = field.isRequired && element != .upload && models.hasExamples ? field.schema.sample : nil
        let value = route.addProperty(
            field.name, field.isRequired ? shape : shape.orNil, in: .body, suffix: "Field", docs: field.docs,
            sample: sample,
            isDeprecated: field.isDeprecated || field.schema.isDeprecated)
        if field.spellsItsParts, element != .upload {
            let type = field.partType.map { "contentType: " + $0.literal } ?? ""
            let sent = field.keepingEmpty(value, of: field.isRequired ? shape : shape.orNil)
            route.parts.append("parts += \(field.styledCode(sent)).parts(\(type))")
            route.partsMayThrow = true
            return
        }
        // A typed object is sent as the JSON that it encodes to.
        let isEncoded = !element.isScalar && ![.json, .upload].contains(element)
        if isEncoded { route.partsMayThrow = true }
        func addition(of value: String) -> String {
            if element.isCustom, !Self.isStructured(schema) {
                return "parts += \(field.styledCode(value)).parts()"
            }
            if isEncoded { return Self.addition(of: "try JSON(encoding: \(value))", .json, as: field) }
            return Self.addition(of: value, element, as: field)
        }
        if isList {
            let list = field.isRequired ? value : value + " ?? []"
            route.parts += .block("for part in \(list)", [[addition(of: "part")]])
        } else if field.isRequired {
            route.parts.append(addition(of: value))
        } else {
            route.parts += .block("if let part = \(value)", [[addition(of: "part")]])
        }
    }

    private func partShape(of schema: Schema, named name: TypeName) -> Shape {
        if schema.isFile || schema.alternatives.contains(where: \.isFile) { return .upload }
        let shape = schemas.shape(of: schema, named: name).unwrapped
        guard Self.isStructured(schema) else { return shape.isScalar || shape.isCustom ? shape : .string }
        models.markAsSent(shape)
        return shape
    }

    /// Whether a part of this schema is JSON, rather than plain text.
    private static func isStructured(_ schema: Schema) -> Bool {
        UnionLeaf.all(of: schema).allSatisfy { $0.kind == .object || $0.kind == .array } || schema.kind == .object
    }

    /// A part with no type may be given as text or as files.
    private mutating func addFiles(for field: Endpoint.Parameter) {
        let docs = "Files to send as the part \(field.name)."
        let files = route.addProperty(
            field.name + " files", .array(.upload), suffix: "Field", docs: docs, initial: "[]")
        let addition = Self.addition(of: "part", .upload, as: field)
        route.parts += .block("for part in \(files)", [[addition]])
    }

    /// The statement that adds `value` as one part.
    private static func addition(of value: String, _ shape: Shape, as field: Endpoint.Parameter) -> String {
        let name = field.name
        let implied = shape == .json ? "application/json" : nil
        let type = (field.partType ?? implied).map { ", contentType: " + $0.literal } ?? ""
        if shape == .upload {
            let isFile = (field.schema.items ?? field.schema).isFile ? ", isFile: true" : ""
            return "parts.append(\(value).part(name: \(name.literal)\(type)\(isFile)))"
        }
        let text = ParameterCode.text(of: value, shape)
        let content = type.isEmpty ? "value: " + text : "data: Data(\(text).utf8)"
        return "parts.append(MultipartPart(name: \(name.literal), \(content)\(type)))"
    }
}
