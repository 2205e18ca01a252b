/// Writes sample values as Swift expressions.
struct ExampleWriter {
    let speller: TypeSpeller
    /// Set when the samples are the user's own, whose secrets are then read from the environment.
    var secrets: ExampleSecrets?
    /// Required records can nest without end, or multiply.
    private var budget: Int = 400
    /// The records that are being made up, with no sample to say where they end.
    private var invented: Set<Int> = []
    /// The samples of components, by their ids. Each may take thousands of steps, and be wanted hundreds of times.
    private var samples: [String: JSON] = [:]

    init(speller: TypeSpeller, secrets: ExampleSecrets?) {
        self.speller = speller
        self.secrets = secrets
    }

    private var models: Models { speller.models }

    /// A call of an initializer, with the required properties and those that `sample` has.
    mutating func call(
        _ type: String, _ properties: [Models.Property], sample: JSON = .missing, depth: Int = 0
    ) -> [String] {
        var arguments: [[String]] = []
        for property in properties {
            let given = sample[property.key]
            if invented.contains(property.shape.inlineRecord ?? -1), !given.exists {
                if property.needsArgument {
                    arguments.append([property.name + ": " + decoding(property.shape.unwrapped, from: "\"{}\"")])
                }
                continue
            }
            let value =
                given.exists && !property.isReadOnly ? given : property.sample ?? self.sample(of: property.schema)
            let takesNull = property.shape.unwrapped == .json || property.shape.isPatch
            guard property.needsArgument || (value.exists && (!value.isNull || takesNull)) else { continue }
            let lines = expression(property.shape.unwrapped, value, depth: depth + 1)
            arguments.append(lines.wrapped(property.name + ": "))
        }
        return .list(type + "(", arguments, ")")
    }

    private mutating func sample(of schema: Schema?) -> JSON {
        guard let schema, budget > 0 else { return .missing }
        guard let id = schema.id, schema.kind == .object, schema.example == nil else { return schema.sample }
        let sample = samples[id] ?? schema.sample
        samples[id] = sample
        return sample
    }

    private mutating func expression(_ shape: Shape, _ value: JSON, depth: Int) -> [String] {
        if shape.isScalar || shape == .json || shape == .data, let variable = secrets?.variable(holding: value) {
            let lookup = "ProcessInfo.processInfo.environment[\(variable.literal)] ?? \"\""
            if shape == .string { return [lookup] }
            if shape == .data { return ["Data((\(lookup)).utf8)"] }
            if case .choice = shape { return ["\(speller.spelling(of: shape))(rawValue: \(lookup))"] }
            return [shape == .json && value.kind == .string ? "JSON(\(lookup))" : decoding(shape, from: "(\(lookup))")]
        }
        switch shape {
        case .string, .quotedString:
            let text = value.string ?? value.numberText ?? value.bool.map(String.init) ?? ""
            return [(text.isEmpty && secrets == nil ? "text" : text).literal]
        case .int: return [String(value.int ?? value.string.flatMap { Int($0) } ?? 1)]
        case .unsigned: return [String(UInt64(value.text()) ?? 1)]
        case .double: return [String(value.double ?? 1)]
        case .decimal: return [decoding(shape, from: (value.decimal == nil ? "1" : value.text()).literal)]
        case .bool: return [String(value.bool ?? (value.string == "true"))]
        case .timestamp:
            return [SampleReader.isDate(value) ? decoding(shape, from: value.text().literal) : "Timestamp(Date())"]
        case .calendarDate:
            let isDay = SampleReader.isDate(JSON((value.string ?? "") + "T00:00:00Z"))
            return [isDay ? decoding(shape, from: value.text().literal) : "CalendarDate(Date(), in: .gmt)"]
        case .unixTime: return [value.int.map(String.init) ?? "UnixTime(Date())"]
        case .data: return ["Data(\((value.string ?? "").literal).utf8)"]
        case .upload:
            if let text = value["text"].string { return [".text(\(text.literal))"] }
            return [".file(URL(filePath: \((value.string.flatMap { $0.isEmpty ? nil : $0 } ?? "file").literal)))"]
        case .patch(let inner):
            return value.isNull ? [".null"] : expression(inner, value, depth: depth).wrapped(".value(", ")")
        case .uploadPart, .union, .custom: return [decoding(shape, from: (value.exists ? value : [:]).text().literal)]
        case .json: return json(value.exists ? value : [:], depth: depth)
        case .optional(let inner):
            return value.isNull ? ["nil"] : expression(inner, value, depth: depth)
        case .array(let element):
            return .list("[", value.elements.map { expression(element, $0, depth: depth + 1) }, "]")
        case .dictionary(let inner):
            return .dictionary(
                value.members.map {
                    ($0, expression(inner, $1, depth: depth + 1))
                })
        case .choice(let index):
            let values = models.choices[index].values
            let known = value.string == nil ? values.first : values.first { $0.text == value.string }
            return [
                known.map { "." + $0.name }
                    ?? "\(speller.spelling(of: shape))(rawValue: \((value.string ?? "").literal))"
            ]
        case .record(let index):
            let isInvented = secrets == nil && invented.insert(index).inserted
            defer { if isInvented { invented.remove(index) } }
            if secrets == nil { budget -= 1 }
            guard budget > 0, secrets != nil || (depth < 16 && (isInvented || value.count > 0)) else {
                return [decoding(shape, from: "\"{}\"")]
            }
            return call(speller.spelling(of: shape), models.records[index].properties, sample: value, depth: depth)
        }
    }

    /// JSON is parsed from its text, which keeps numbers exact, unless a secret has to be put into it.
    private mutating func json(_ value: JSON, depth: Int) -> [String] {
        guard value.count > 0, secrets?.occur(in: value) ?? false else {
            return [value.string.map(\.literal) ?? "try JSON(parsing: \(value.text().literal))"]
        }

        if value.kind == .array {
            return expression(.array(.json), value, depth: depth).wrapped("JSON(", ")")
        }
        let members = value.members.map { key, member in
            expression(.json, member, depth: depth + 1).wrapped(
                "(\(key.literal), ", ")")
        }
        return .list("JSON(members: [", members, "])")
    }

    private func decoding(_ shape: Shape, from text: String) -> String {
        "try FastJSONParser().decode(\(speller.spelling(of: shape)).self, from: Data(\(text).utf8))"
    }
}

extension Models.Property {
    /// Whether the initializer has no default for it.
    fileprivate var needsArgument: Bool { initial == nil && (argument != .usual || !shape.isOptional) }
}
