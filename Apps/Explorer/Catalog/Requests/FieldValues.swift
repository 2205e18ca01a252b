import LibrettoPlumbing

/// A draft's texts, matched to fields and read by their schemas.
struct FieldValues {
    private typealias Typed = (steps: [String], text: String)

    /// The values in the order of the fields. One for a nested key holds only that key.
    private(set) var entries: [(field: Field, value: JSON)] = []
    /// Each value for the body, at its path from the root.
    private(set) var bodyEdits: [(field: Field, path: JSONPath, value: JSON)] = []
    /// The keys of the fields that were given something, valid or not.
    private(set) var given: Set<String> = []
    /// The names of the fields that hold a secret, their own or a variable's.
    private(set) var secretNames: Set<String> = []
    let fields: [Field]
    let variables: Variables
    var problems: [DraftError.Problem] = []

    init(_ draft: RequestDraft) {
        let finder = FieldFinder(fields: draft.fields, content: draft.content)
        var (fields, typed) = (finder.fields, [String: [Typed]]())
        for (name, text) in draft.values {
            do {
                let (field, steps) = try finder.find(name)
                if !fields.contains(where: { $0.key == field.key }) { fields.append(field) }
                typed[field.key, default: []].append((steps, text))
            } catch {
                problems.append(error)
            }
        }
        func isInHeaders(_ parameter: Endpoint.Parameter) -> Bool {
            let cookies = draft.headers["Cookie"]?.pieces(between: ";").map { $0.cut(at: "=").head.trimmed } ?? []
            return parameter.place == .header
                ? draft.headers[parameter.name] != nil : parameter.place == .cookie && cookies.contains(parameter.name)
        }
        for field in fields where draft.usesPresets && typed[field.key] == nil && !isInHeaders(field.parameter) {
            let isReplaced = field.parameter.place == .body && draft.body != nil
            if !isReplaced { typed[field.key] = field.parameter.presets.map { ([], $0) } }
        }
        self.fields = fields
        variables = Variables(fields: fields) { typed[$0.key]?.last?.text }
        for field in fields where field.parameter.place != .variable {
            if let texts = typed[field.key], !texts.isEmpty {
                given.insert(field.key)
                if field.isSecret || texts.contains(where: { variables.hasSecret(in: $0.text) }) {
                    secretNames.insert(field.parameter.name)
                }
                do { try read(texts, for: field) } catch { problems.append(error) }
            } else if field.parameter.isRequired, field.parameter.place != .body, !isInHeaders(field.parameter) {
                problems.append(.init(field, "is required"))
            }
        }
        if problems.isEmpty { problems = pathProblems(in: draft.endpoint.path) }
    }

    private mutating func read(_ typed: [Typed], for field: Field) throws(DraftError.Problem) {
        var whole = JSON.missing
        for steps in typed.map(\.steps).unique(by: { $0 }).sorted(by: { $0.count < $1.count }) {
            var texts: [String] = []
            for one in typed where one.steps == steps { texts.append(try variables.fill(one.text)) }
            let value = try ValueReader(field: field, steps: steps).value(of: texts)
            guard let merged = try? whole.setting(JSONPath(components: steps), to: value) else {
                throw .init(field, "is given both as a plain value and as an object")
            }
            whole = merged
            if field.parameter.place == .body {
                bodyEdits.append((field, JSONPath(components: [field.parameter.name] + steps), value))
            }
        }
        entries.append((field, whole))
    }
}
