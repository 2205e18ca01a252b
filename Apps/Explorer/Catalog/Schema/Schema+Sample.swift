extension Schema {
    /// A value to start a request from, made of the examples, defaults and first choices within it.
    ///
    /// An object has its required members, or all of them if none is required, and never a read-only one.
    public var sample: JSON {
        var budget = 2000
        return sample(within: [], depth: 0, budget: &budget).present ?? [:]
    }

    /// It is missing where the schema comes back to one of those that it is `within`.
    private func sample(within outer: Set<String>, depth: Int, budget: inout Int) -> JSON {
        if let given = example ?? defaultValue ?? choices.first { return given }
        budget -= 1
        guard budget > 0, depth < 12, id.map(outer.contains) != true else { return .missing }
        let outer = id.map { outer.union([$0]) } ?? outer
        let option = alternatives.first?.sample(within: outer, depth: depth + 1, budget: &budget)
        switch kind {
        case .any: return option ?? (self["type"].texts.contains("string") ? "" : .null)
        case .string: return option ?? JSON(Self.formatSamples[format ?? ""] ?? "")
        case .integer, .number: return option ?? self["minimum"].present ?? 0
        case .boolean: return false
        case .array:
            return JSON([items?.sample(within: outer, depth: depth + 1, budget: &budget).present].compactMap { $0 })
        case .object:
            let writable = properties.filter { !$0.schema.isReadOnly }
            let required = writable.filter(\.isRequired)
            let members = (required.isEmpty ? writable : required).map { property in
                let value = property.schema.sample(within: outer, depth: depth + 1, budget: &budget)
                return (key: property.name, value: value.exists || !property.isRequired ? value : .null)
            }
            return JSON(members: (members + (option ?? .missing).members).unique(by: \.key))
        }
    }

    private static let formatSamples: [String: String] = [
        "date": "2030-01-31", "date-time": "2030-01-31T12:00:00Z", "time": "12:00:00Z", "email": "name@example.com",
        "uri": "https://example.com", "url": "https://example.com", "hostname": "example.com", "ipv4": "192.0.2.1",
        "ipv6": "2001:db8::1", "uuid": "00000000-0000-4000-8000-000000000000",
    ]
}
