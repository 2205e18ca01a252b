extension Endpoint {
    /// The text that a form's body starts with: the required members only, and for a PATCH none.
    ///
    /// A server acts on every member that it gets, so a made-up value for an optional one would change real data.
    /// What a Postman request has saved was written by its user, and stays whole.
    public func startingBody(of content: Content) -> String {
        if let preset = content.preset { return preset }
        guard content.kind == .json else { return method == .patch ? "" : content.startingText }
        guard let example = try? JSON(parsing: content.startingText) else { return "" }
        guard method != .patch else { return example.kind == .array ? "[]" : "{}" }
        return content.schema.requiredPart(of: example, addingMissing: true).text(indented: true)
    }
}

extension Schema {
    /// `value` without its optional members. Where the schema names no members, nothing is known to be optional.
    fileprivate func requiredPart(of value: JSON, addingMissing: Bool = false) -> JSON {
        if value.kind == .array {
            guard let items = items ?? options.lazy.compactMap(\.items).first else { return value }
            return JSON(value.elements.map { items.requiredPart(of: $0) })
        }
        guard value.kind == .object else { return value }
        let fitting = options.first { $0.properties.allSatisfy { !$0.isRequired || value[$0.name].exists } }
        let known = (properties + ((fitting ?? options.first)?.properties ?? [])).unique(by: \.name)
        guard !known.isEmpty else { return value }
        let members = known.filter { $0.isRequired && !$0.schema.isReadOnly }.map { property in
            let given = value[property.name]
            let member = given.exists || !addingMissing ? given : property.schema.sample
            return (key: property.name, value: property.schema.requiredPart(of: member))
        }
        return JSON(members: members)
    }
}
