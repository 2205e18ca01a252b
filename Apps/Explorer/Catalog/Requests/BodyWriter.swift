import LibrettoPlumbing

/// Makes the body from a draft's body text and its values for body fields.
struct BodyWriter {
    let draft: RequestDraft
    let values: FieldValues

    /// `nil` if there is nothing to send. Throws `DraftError`.
    func payload() throws -> Payload? {
        let written = draft.body
        guard let content = draft.content else {
            let isJSON = written.flatMap { try? JSON(parsing: $0) } != nil
            let type = isJSON ? "application/json" : "application/octet-stream"
            return written.map { .bytes($0, mediaType: type) }
        }
        let hasValues = bodyFields.contains { values.given.contains($0.key) }
        guard written != nil || hasValues || draft.endpoint.requiresBody else { return nil }
        let isObject = content.kind != .other && [.object, .any].contains(content.schema.kind)
        guard written != nil || hasValues || isObject else {
            if draft.isForced { return nil }
            throw failure("A body of type \(content.mediaType) is required.")
        }
        switch content.kind {
        case .other: return written.map { .bytes($0, mediaType: content.mediaType) }
        case .json:
            if draft.isForced, !hasValues, let written { return .bytes(written, mediaType: content.mediaType) }
            let json = try edited(written.map(parse) ?? [:])
            return .bytes(hasValues ? json.encoded() : written ?? json.encoded(), mediaType: content.mediaType)
        case .form, .multipart: return try form(content, written: written)
        }
    }

    private var bodyFields: [Field] { values.fields.filter { $0.parameter.place == .body } }

    private func parse(_ data: Data) throws -> JSON {
        do {
            return try JSON(parsing: data)
        } catch DecodingError.dataCorrupted(let context) {
            throw failure("The body cannot be sent. \(context.debugDescription)")
        }
    }

    /// `start` with the values set in it, once it has every required member. `others` are names that are sent apart.
    private func edited(_ start: JSON, others: [String] = []) throws -> JSON {
        var json = start
        var problems: [DraftError.Problem] = []
        for (field, path, value) in values.bodyEdits {
            if let next = try? json.setting(path, to: value) {
                json = next
            } else {
                problems.append(.init(field, "cannot be set, since the body has no object there"))
            }
        }
        // A PATCH says what changes, though many descriptions give it the schema of the whole resource.
        let mayBePartial = draft.isForced || draft.endpoint.method == .patch
        for field in bodyFields where !mayBePartial && field.parameter.isRequired && !values.given.contains(field.key) {
            let name = field.parameter.name
            let isElsewhere = others.contains { $0 == name || $0.hasPrefix(name + "[") }
            if !json[name].exists, !isElsewhere, json.kind == .object { problems.append(.init(field, "is required")) }
        }
        guard problems.isEmpty else { throw DraftError(problems: problems) }
        return json
    }

    /// The body text of a form is either a JSON object or, unless it is multipart, `a=1&b=2`.
    private func form(_ content: Endpoint.Content, written: Data?) throws -> Payload {
        let isJSON = written?.first { $0 > 0x20 } == UInt8(ascii: "{")
        var kept: [String] = []
        if let written, !isJSON, content.kind == .multipart {
            if (draft.headers["Content-Type"] ?? "").contains("boundary="), values.bodyEdits.isEmpty {
                return .bytes(written, mediaType: content.mediaType)
            }
            throw failure("A multipart body is given as NAME=VALUE for each field, or as a JSON object.")
        } else if let written, !isJSON {
            guard let text = String(validating: written, as: UTF8.self) else { throw failure("The form is not UTF-8.") }
            kept = text.trimmed.pieces(between: "&").filter { !$0.isEmpty }
        }
        let name = { (piece: String) in piece.cut(at: "=").head.unescaped }
        let json = try edited(isJSON ? written.map(parse) ?? [:] : [:], others: kept.map(name))
        let writer = FormWriter(content: content, fields: bodyFields, members: json)
        try writer.checkTypes()
        if content.kind == .multipart { return .multipart(try writer.parts(mayReadFile: values.given.contains)) }
        let pieces = writer.pieces
        let replaced = Set(pieces.map(name))
        let text = (kept.filter { !replaced.contains(name($0)) } + pieces).joined(separator: "&")
        return .bytes(Data(text.utf8), mediaType: content.mediaType)
    }

    private func failure(_ message: String) -> DraftError {
        DraftError(problems: [.init(subject: .body, message: message)])
    }
}
