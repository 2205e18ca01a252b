import LibrettoPlumbing

/// Sorts what was typed for a saved request into the values of its variables and the replacements of its fields.
struct TemplateValues {
    private(set) var variables: [String: String] = [:]
    /// Each with the name that was typed, which may lead into the field.
    private(set) var replacements: [(name: String, text: String, field: Field)] = []
    /// The fields that were typed as they were saved.
    private(set) var unchanged: Set<String> = []
    /// Names that were taken for a field, though a variable has them too.
    private(set) var ambiguous: [Field] = []
    private(set) var problems: [DraftError.Problem] = []
    /// Every variable that the request names.
    let declared: Set<String>

    init(_ draft: RequestDraft, template: RequestTemplate, fields: [Field]) {
        declared = Set(fields.compactMap { template.variable(for: $0.parameter) })
        let finder = FieldFinder(fields: fields, content: draft.content, isForced: draft.isForced)
        let counts = Dictionary(grouping: draft.values, by: \.name).mapValues(\.count)
        for (name, text) in draft.values {
            if case ("variable", let variable?) = name.cut(at: "."), declared.contains(variable) {
                variables[variable] = text
                continue
            }
            do {
                let (field, steps) = try finder.find(name)
                let isWhole = steps.isEmpty && counts[name] == 1
                let isAlsoVariable = name == field.parameter.name && declared.contains(name)
                if let variable = template.variable(for: field.parameter) {
                    guard steps.isEmpty else { throw DraftError.Problem(field, "has no members") }
                    variables[variable] = text
                    if isAlsoVariable, variable != name { ambiguous.append(field) }
                } else if isWhole, text == field.presetText {
                    unchanged.insert(field.key)
                } else if isWhole, isAlsoVariable, draft.body == nil || field.parameter.place != .body,
                    template.isSameAsVariable(field)
                {
                    variables[name] = text
                    unchanged.insert(field.key)
                } else {
                    replacements.append((name, text, field))
                    if isAlsoVariable { ambiguous.append(field) }
                }
            } catch {
                problems.append(error as? DraftError.Problem ?? .init("\(error)"))
            }
        }
    }
}
