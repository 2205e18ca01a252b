/// Writes the members of an object as a URL-encoded form or as multipart fields.
struct FormWriter {
    let content: Endpoint.Content
    let fields: [Field]
    let members: JSON

    /// Libretto writes an object only as JSON or in a style, so it cannot give a field any other stated type.
    func checkTypes() throws {
        let problems = members.members.compactMap { name, value -> DraftError.Problem? in
            guard let type = content.encodings[name]?.mediaType, Endpoint.Content.Kind(mediaType: type) != .json,
                (value.array ?? [value]).contains(where: { $0.kind == .object || $0.kind == .array })
            else { return nil }
            let allowsJSON = type.pieces(between: ",").map(\.trimmed).contains {
                Endpoint.Content.Kind(mediaType: $0) == .json || ["*/*", "application/*"].contains($0)
                    || $0.hasPrefix("text/plain")
            }
            if allowsJSON, content.kind == .multipart { return nil }
            let advice = "Give the finished text as a string: -d '{\"\(name)\": \"…\"}'"
            return .init(field(name), "is sent as \(type), which Libretto cannot make from an object. " + advice)
        }
        guard problems.isEmpty else { throw DraftError(problems: problems) }
    }

    /// The escaped `name=value` pieces.
    var pieces: [String] { Self.pieces(of: members, encodings: content.encodings) }

    static func pieces(of members: JSON, encodings: [String: Endpoint.Parameter]) -> [String] {
        members.members.flatMap { name, value in
            StyledParameter(name, json: value, style: encodings[name]?.parameterStyle ?? .formField).queryPieces
        }
    }

    /// A file is read only for a field that was given a value by name, so that an example cannot name one.
    func parts(mayReadFile: (_ key: String) -> Bool) throws -> [MultipartField] {
        try members.members.flatMap { name, value in
            let field = field(name)
            let schema = field.parameter.schema
            let stated = field.parameter.partType
            let namesFiles =
                mayReadFile(field.key) && (value.array ?? [value]).contains { $0.string?.hasPrefix("@") ?? false }
            if (schema.items ?? schema).options.contains(where: \.isFile) || (namesFiles && field.parameter.mayBeFile) {
                return try (value.array ?? [value]).map { path in
                    guard let path = path.string, path.hasPrefix("@"), mayReadFile(field.key) else {
                        throw DraftError(problems: [.init(field, "is a file. Give it as \(field.key)=@PATH")])
                    }
                    return MultipartField(name: name, text: String(path.dropFirst()), isFile: true, contentType: stated)
                }
            }
            if field.parameter.spellsItsParts {
                return StyledValue(parameter: field.parameter, value: value).pairs(.verbatim).map {
                    MultipartField(name: $0.name, text: $0.value, isFile: false, contentType: stated)
                }
            }
            return (value.array ?? [value]).map {
                let implied = $0.kind == .object || $0.kind == .array ? "application/json" : nil
                return MultipartField(name: name, text: $0.typedText, isFile: false, contentType: stated ?? implied)
            }
        }
    }

    private func field(_ name: String) -> Field {
        fields.first { $0.parameter.name == name }
            ?? Field(key: "body." + name, parameter: Endpoint.Parameter(name: name, place: .body))
    }
}

extension Endpoint.Parameter {
    /// The `Content-Type` of its parts, which a range or a list of types cannot be.
    public var partType: String? { mediaType.flatMap { $0.contains("*") || $0.contains(",") ? nil : $0 } }

    /// Whether `parameterStyle` makes its parts. Otherwise each value has the type that its kind implies.
    public var spellsItsParts: Bool { isStyledField || (partType != nil && contentKind == .json) }

    /// Whether a part that is not declared a file may be one: OpenAPI 3.1 takes a part with no type for bytes.
    public var mayBeFile: Bool {
        let element = schema.items ?? schema
        guard element.choices.isEmpty, element.alternatives.isEmpty, !element["contentEncoding"].exists else {
            return false
        }
        if element.kind == .any || (element.kind == .array && element.items == nil) { return true }
        guard element.kind == .string, let type = mediaType else { return false }
        return !type.hasPrefix("text/plain") && Endpoint.Content.Kind(mediaType: type) == .other
    }
}
