import LibrettoPlumbing

/// The values of a Postman request's `{{name}}` placeholders.
struct Variables {
    private var values: [String: String] = [:]
    private var unset: [String: Field] = [:]

    /// The variables that Postman makes up anew for each request.
    static let dynamic: [String: @Sendable () -> String] = [
        "$guid": { UUID().uuidString.lowercased() },
        "$randomUUID": { UUID().uuidString.lowercased() },
        "$timestamp": { String(Int(Date().timeIntervalSince1970)) },
        "$isoTimestamp": { Date().formatted(Date.ISO8601FormatStyle(includingFractionalSeconds: true)) },
        "$randomInt": { String(Int.random(in: 0...1000)) },
    ]

    init(fields: [Field], text: (Field) -> String?) {
        for field in fields where field.parameter.place == .variable {
            let name = field.parameter.name
            let inPath = fields.first { $0.parameter.place == .path && $0.parameter.name == name }
            values[name] = text(field) ?? inPath.flatMap(text) ?? Self.dynamic[name]?()
            if let value = values[name], !value.contains("{{\(name)}}") { continue }
            unset[name] = field
        }
    }

    /// `text` with the request's variables filled in. Braces around any other name are only text.
    func fill(_ text: String, escaping escape: (String) -> String = { $0 }) throws(DraftError.Problem) -> String {
        guard !isEmpty else { return text }
        let template = PlaceholderText(text, braces: 2)
        if let field = template.names.lazy.compactMap({ unset[$0] }).first { throw .init(field, "is required") }
        return template.filled { values[$0].map(escape) }
    }

    /// A problem for each variable in `text` that has no value.
    func missing(in text: String) -> [DraftError.Problem] {
        PlaceholderText(text, braces: 2).names.compactMap { unset[$0] }.map { .init($0, "is required") }
    }

    func hasSecret(in text: String) -> Bool {
        !isEmpty
            && PlaceholderText(text, braces: 2).names.contains { values[$0] != nil && SecretName($0) == .certain }
    }

    var isEmpty: Bool { values.isEmpty && unset.isEmpty }
}
