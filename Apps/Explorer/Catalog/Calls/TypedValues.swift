import LibrettoPlumbing

/// Sorts what was typed for a call into the values of variables, those of fields, and what the description lacks.
struct TypedValues {
    /// What was typed for a field, or for the member that `steps` lead to.
    struct Value {
        let field: Field
        let steps: [String]
        let text: String
    }

    private(set) var variables: [String: String] = [:]
    private(set) var values: [Value] = []
    /// Headers, query items and parts that no field is for.
    private(set) var additions: [(place: Endpoint.Place, name: String, text: String)] = []
    /// The keys of the fields that were typed as they were saved.
    private(set) var unchanged: Set<String> = []
    /// Fields whose bare names were typed, though a variable has those too.
    private(set) var ambiguous: [Field] = []
    private(set) var problems: [CallProblems.Problem] = []
    private(set) var notes: [String] = []
    private(set) var omissions: [String] = []

    private let spec: CallSpec
    private let fields: [Field]
    private let saved: SavedRequest?
    /// Every variable that the request names.
    private let declared: Set<String>

    init(_ spec: CallSpec, fields: [Field], content: Endpoint.Content?) {
        let saved = spec.endpoint?.saved
        self.spec = spec
        self.fields = fields
        self.saved = saved
        declared = Set(fields.compactMap { saved?.variable(for: $0.parameter) })
        let finder = FieldFinder(fields: fields, content: content, isForced: spec.isForced)
        let counts = Dictionary(grouping: spec.values, by: \.key).mapValues(\.count)
        for (key, text) in spec.values {
            do {
                switch key {
                case .argument(let name): try add(text, named: name, isAlone: counts[key] == 1, finder: finder)
                case .parameter(let place, let name): try add(text, in: place, named: name, isAlone: counts[key] == 1)
                case .credential, .method, .url, .body, .file: break
                }
            } catch {
                problems.append(error)
            }
        }
    }

    /// Typed text with its variables. Braces around a name that the request does not know are only text.
    func template(_ text: String, without name: String? = nil) -> Template {
        guard let variables = saved?.plan.variables else { return Template(typed: text) }
        return Template(typed: text) {
            $0 != name && (declared.contains($0) || variables[$0] != nil || FreshValue.make($0) != nil)
        }
    }

    /// `others`, with the typed values in their place. One that repeats the saved value, as a form's does, is that.
    func overriding(_ others: TemplateVariables) -> TemplateVariables {
        var values: [String: TemplateVariables.Value] = [:]
        for (name, text) in variables {
            let savedText = saved?.plan.variables[name]?.template.text
            guard text != savedText.map({ Template.literal($0) }) else { continue }
            values[name] = TemplateVariables.Value(
                template(text, without: name), source: .typed(replacing: savedText), isSecret: others.isSecret(name))
        }
        return others.overridden(by: TemplateVariables(values))
    }

    /// A field of a form, or of a stored request.
    private mutating func add(_ text: String, in place: Endpoint.Place, named name: String, isAlone: Bool)
        throws(CallProblems.Problem)
    {
        let field = fields.first {
            $0.parameter.place == place && ($0.parameter.name == name || $0.parameter.writtenName == name)
        }
        if let field {
            let marked = field.isFile && !text.hasPrefix("@") ? "@" + text : text
            try add(Value(field: field, steps: [], text: marked), isAlone: isAlone, mayBeVariable: false)
        } else if place == .variable, declared.contains(name) {
            variables[name] = text
        } else if place == .header || place == .query || (place == .body && spec.endpoint == nil) {
            additions.append((place, name, text))
        } else {
            omissions.append("The operation has no place for the \(place.rawValue) value '\(name)'. It is left out.")
        }
    }

    /// A `NAME=VALUE` of the command line.
    private mutating func add(_ text: String, named name: String, isAlone: Bool, finder: FieldFinder)
        throws(CallProblems.Problem)
    {
        if case ("variable", let variable?) = name.cut(at: "."), declared.contains(variable) {
            variables[variable] = text
            return
        }
        let (field, steps) = try finder.find(name)
        if !fields.contains(where: { $0.key == field.key }), name != field.key, !name.hasPrefix("body.") {
            notes.append("The description has no '\(name)', so it was sent as the \(field.title).")
        }
        let mayBeVariable = name == field.parameter.name && declared.contains(name)
        try add(Value(field: field, steps: steps, text: text), isAlone: isAlone, mayBeVariable: mayBeVariable)
    }

    private mutating func add(_ value: Value, isAlone: Bool, mayBeVariable: Bool) throws(CallProblems.Problem) {
        let field = value.field
        let name = field.parameter.name
        let isWhole = isAlone && value.steps.isEmpty
        let isInTypedBody = field.parameter.place == .body && spec.body != nil
        if let variable = saved?.variable(for: field.parameter) {
            guard value.steps.isEmpty else { throw .init(field, "has no members") }
            variables[variable] = value.text
            if mayBeVariable, variable != name { ambiguous.append(field) }
        } else if isWhole, value.text == field.presetText.map({ Template.literal($0) }) {
            unchanged.insert(field.key)
        } else if isWhole, mayBeVariable, !isInTypedBody, saved?.isSameAsVariable(field) ?? false {
            variables[name] = value.text
            unchanged.insert(field.key)
        } else {
            values.append(value)
            if mayBeVariable { ambiguous.append(field) }
        }
    }
}
