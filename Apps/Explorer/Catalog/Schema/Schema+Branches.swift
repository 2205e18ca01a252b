import LibrettoPlumbing

extension Schema {
    /// The alternatives of an object that fit the members that it was given, or all of them if none fits.
    /// - Parameter given: The names of the members, with their texts where they are plain values.
    func branches(fitting given: [String: String?]) -> [Schema] {
        let all = options
        guard all.count > 1 else { return all }
        let discriminator = self["discriminator"]
        if let key = discriminator["propertyName"].string, case let text?? = given[key] {
            let target = discriminator["mapping"][text].string?.pieces(between: "/").last ?? text
            let named = all.filter { $0.name == target }
            if !named.isEmpty { return named }
        }
        let common = Set(properties.map(\.name))
        let described = all.map { (schema: $0, members: $0.properties.filter { given[$0.name] != nil }) }
        let fitting = described.filter { branch in
            branch.members.allSatisfy { member in
                guard case let text?? = given[member.name] else { return true }
                return member.schema.choices.isEmpty || member.schema.choices.contains { $0.typedText == text }
            }
        }
        let wanted = Set(given.keys).subtracting(common)
        let complete = fitting.filter { wanted.isSubset(of: $0.members.map(\.name)) }
        return [complete, fitting, described].first { !$0.isEmpty }?.map(\.schema) ?? all
    }
}
