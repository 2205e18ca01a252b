import Libretto

extension RouteCode {
    /// Declares what `request` sends. Its credentials go to `client`, and the rest become properties and constants.
    mutating func describe(
        _ request: NetworkRequest, client: inout ClientCode, secrets: inout Secrets, models: inout Models
    ) throws {
        let address = Address(request.url)
        let form = try FormParts(request)
        var seen: Set<String> = ["content-length"]
        if form != nil { seen.insert("content-type") }
        for field in request.headers where seen.insert(field.name.lowercased()).inserted {
            let separator = field.name.lowercased() == "cookie" ? "; " : ", "
            add(field.name, request.headers.values(for: field.name).joined(separator: separator), &client, &secrets)
        }
        let pairs = client.takeSecrets(from: address, secrets: &secrets)
        let fixed = pairs.filter { $0.value == nil && !$0.written.isEmpty }.map(\.written)
        for (key, values) in Self.grouped(pairs) {
            let initial =
                values.count == 1 ? values[0].literal : "[" + values.map(\.literal).joined(separator: ", ") + "]"
            let shape: Shape = values.count == 1 ? .string : .array(.string)
            query.entries.append((key, addProperty(key, shape, suffix: "Parameter", initial: initial)))
        }
        secrets.find(in: address.path)
        addPath(address.path + (fixed.isEmpty ? "" : "?" + fixed.joined(separator: "&")), secrets: secrets)
        if let form {
            for part in form.parts { add(part) }
        } else if let body = request.body {
            try add(body, type: request.headers.mediaType, models: &models)
        }
    }

    /// A secret may also stand in the path, where only its value gives it away.
    private mutating func addPath(_ text: String, secrets: Secrets) {
        path = text.escapedForLiteral
        for (variable, value) in secrets.variables where value.utf8.count >= 8 {
            let lookup = "\\(ProcessInfo.processInfo.environment[\(variable.literal)] ?? \"\")"
            path = path.replacing(value.escapedForLiteral, with: lookup)
        }
    }

    private mutating func add(_ name: String, _ value: String, _ client: inout ClientCode, _ secrets: inout Secrets) {
        if name.lowercased() == "authorization" {
            switch Authorization(value) {
            case .basic(let username, let password):
                client.add(username: username, password: password, secrets: &secrets)
            case .token(let scheme, let token):
                client.add(secrets.variable(for: "token", holding: token), authorization: scheme)
            }
        } else if secrets.isSecret(name: name, value: value) {
            client.add(secrets.variable(for: name, holding: value), key: name, in: .header)
        } else {
            headers.entries.append((name, value.literal))
        }
    }

    private mutating func add(_ part: FormParts.Part) {
        let isText = part.file == nil && part.filename == nil && part.type == nil
        let sample = JSON(part.file?.path ?? part.text)
        let value = addProperty(part.name, part.file == nil ? .string : .file, suffix: "Field", sample: sample)
        let details = [("filename", part.filename), ("contentType", part.type)].compactMap { label, text in
            text.map { ", \(label): \($0.literal)" }
        }
        let content = part.file != nil ? "file: " + value : isText ? "value: " + value : "data: Data(\(value).utf8)"
        parts.append("parts.append(MultipartPart(name: \(part.name.literal), \(content)\(details.joined())))")
    }

    private mutating func add(_ body: RequestBody, type: String?, models: inout Models) throws {
        let text = body.data.flatMap { String(validating: $0, as: UTF8.self) }
        if let text, let json = try? JSON(parsing: text), json.kind == .object || json.kind == .array {
            let shape = models.shape(inferredFrom: [json], named: name + " Body", as: .request)
            let isLabelledForm = type == "application/x-www-form-urlencoded"
            addBody(shape, sample: json, encoding: isLabelledForm ? "JSONEncoding()" : jsonEncoding, models: models)
        } else if let text, type == "application/x-www-form-urlencoded", case let pairs = Address.pairs(in: text),
            pairs.allSatisfy({ $0.value != nil })
        {
            for (key, values) in Self.grouped(pairs) {
                let sample = values.count == 1 ? JSON(values[0]) : JSON(values.map { JSON($0) })
                let shape: Shape = values.count == 1 ? .string : .array(.string)
                form.entries.append((key, addProperty(key, shape, suffix: "Field", sample: sample)))
            }
            settings.append("let encoding = FormEncoding()")
        } else if let text {
            addBody(.data, sample: JSON(text), encoding: nil, models: models)
        } else if body.pieces.count == 1, body.isReplayable {
            addBody(.file, sample: body.pieces[0].file.map { JSON($0.path) }, encoding: "RawEncoding()", models: models)
        } else {
            throw ExportError("This body is a stream, which code cannot repeat. Send it from a file.")
        }
    }

    private static func grouped(_ pairs: [Address.Pair]) -> [(key: String, values: [String])] {
        let values = Dictionary(grouping: pairs, by: \.name).mapValues { $0.compactMap(\.value) }
        var seen: Set<String> = []
        return pairs.filter { $0.value != nil && seen.insert($0.name).inserted }.map {
            ($0.name, values[$0.name] ?? [])
        }
    }
}
