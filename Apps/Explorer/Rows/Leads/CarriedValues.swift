import ExplorerCatalog

/// The path values, such as `owner`, of the calls that worked, for other forms to start from.
public struct CarriedValues {
    /// As they were typed.
    public private(set) var texts: [FieldKey: String] = [:]

    /// Nothing is known yet.
    public init() {}

    /// Takes those of a call, but for secrets and names that every kind of thing has.
    public mutating func learn(from spec: CallSpec) {
        guard let endpoint = spec.endpoint else { return }
        let fields = endpoint.fields
        let keys = fields.filter { $0.parameter.place == .path && !$0.isSecret && !$0.parameter.name.isGenericName }
            .map(\.fieldKey)
        let given = spec.values.filter { keys.contains($0.key) }
        // What was known beside another owner is not known beside this one.
        if given.contains(where: { texts[$0.key] ?? $0.text != $0.text }) { texts = [:] }
        for (key, text) in given { texts[key] = text }
    }
}
