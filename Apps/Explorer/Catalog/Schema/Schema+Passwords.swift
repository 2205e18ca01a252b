extension Schema {
    /// The names of the members of `value`, at any depth, that have the format `password`.
    func passwordNames(in value: JSON) -> Set<String> {
        var names: Set<String> = []
        // All the values at one path are taken together, so a long list costs no more schema work than one element.
        var pending: [(name: String?, schemas: [Schema], values: [JSON])] = [(nil, [self], [value])]
        while let (name, schemas, values) = pending.popLast() {
            var seen: Set<String> = []
            let all = schemas.flatMap { [$0] + $0.options }.filter { $0.id.map { seen.insert($0).inserted } ?? true }
            if let name, all.contains(where: { $0.format == "password" }) { names.insert(name) }
            let elements = values.flatMap(\.elements)
            let items = elements.isEmpty ? [] : all.compactMap(\.items)
            if !items.isEmpty { pending.append((name, items, elements)) }
            let members = Dictionary(grouping: values.flatMap(\.members), by: \.key)
            guard !members.isEmpty else { continue }
            let properties = Dictionary(grouping: all.flatMap(\.properties), by: \.name)
            let others = all.compactMap(\.additionalProperties)
            for (key, group) in members {
                let described = properties[key]?.map(\.schema) ?? others
                if !described.isEmpty { pending.append((key, described, group.map(\.value))) }
            }
        }
        return names
    }
}
