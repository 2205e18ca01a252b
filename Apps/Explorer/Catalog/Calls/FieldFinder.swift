/// Finds the field that a typed name stands for.
struct FieldFinder {
    let fields: [Field]
    let content: Endpoint.Content?
    /// Whether a name that the description lacks is sent all the same.
    let isForced: Bool
    /// What the fields are called.
    var noun: String = "parameter or body field"
    /// Whether `--force` would send such a name.
    var mayBeForced: Bool = true

    /// The field, and the keys that lead into it if the name is like `a.b` or `a[b]`.
    func find(_ name: String) throws(CallProblems.Problem) -> (field: Field, steps: [String]) {
        if let field = exactly(name) { return (field, []) }
        for cut in name.indices.reversed() where name[cut] == "." || name[cut] == "[" {
            guard let field = exactly(String(name[..<cut])) else { continue }
            return (field, Self.steps(name[cut...]))
        }
        if let undeclared = undeclaredBodyField(name) { return undeclared }
        if isForced { return forcedField(name) }
        let way = mayBeForced ? " --force sends it all the same." : ""
        throw CallProblems.Problem("There is no \(noun) '\(name)'. \(advice(for: name))\(way)")
    }

    /// `body.NAME` adds a member that the description does not list, unless its schema forbids others.
    private func undeclaredBodyField(_ name: String) -> (field: Field, steps: [String])? {
        guard name.hasPrefix("body."), let content, content.kind != .other else { return nil }
        let allowsOthers = isForced || (content.schema["additionalProperties"].bool ?? true)
        let steps = Self.steps(name.dropFirst("body.".count))
        guard allowsOthers, let first = steps.first else { return nil }
        let declared = content.schema.properties.first { $0.name == first }
        var member = Endpoint.Parameter(name: first, place: .body)
        member.schema = declared?.schema ?? content.schema.additionalProperties ?? .any
        return (Field(key: "body." + first, parameter: member), Array(steps.dropFirst()))
    }

    /// With no place in front, the name is a member of the body if that has members, and otherwise a query item.
    private func forcedField(_ name: String) -> (field: Field, steps: [String]) {
        let (head, tail) = name.cut(at: ".")
        let stated = Endpoint.Place(rawValue: head).flatMap { [.query, .header, .cookie].contains($0) ? $0 : nil }
        if stated == nil || tail == nil, let member = undeclaredBodyField("body." + name) { return member }
        let parameter = Endpoint.Parameter(name: stated == nil ? name : tail ?? name, place: stated ?? .query)
        return (Field(key: "\(parameter.place.rawValue).\(parameter.name)", parameter: parameter), [])
    }

    private func exactly(_ name: String) -> Field? {
        fields.first { $0.key == name } ?? fields.first { $0.qualifiedKey == name }
            ?? fields.first { field in field.parameter.writtenName.map { name == $0 || name == "path." + $0 } ?? false }
            ?? fields.first { $0.parameter.place == .header && $0.key.lowercased() == name.lowercased() }
    }

    private static func steps(_ text: Substring) -> [String] {
        let separators = text.first == "[" ? "[]" : ".[]"
        return text.split { separators.contains($0) }.map(String.init)
    }

    private func advice(for name: String) -> String {
        let near = Spelling.nearest(to: name, among: fields.map(\.key))
        if !near.isEmpty { return Spelling.suggestion(near) }
        if let content, content.kind != .other, content.schema.kind != .array, content.schema.properties.isEmpty {
            return "To put it in the body, write body.\(name)."
        }
        return fields.isEmpty ? "This operation takes none." : "This operation takes \(fields.map(\.key).listed())."
    }
}
