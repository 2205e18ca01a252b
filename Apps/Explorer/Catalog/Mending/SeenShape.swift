import LibrettoPlumbing

/// Writes the schema of values that were seen, with none of their data.
struct SeenShape {
    /// A deeper value may be anything.
    private static let maxDepth: Int = 16

    let dialect: SchemaDialect
    /// Whether a text, under a member's name, is known to be a secret.
    let isSecret: (_ text: String, _ name: String) -> Bool

    /// Nothing is required, and only `null` says nothing of the type.
    func schema(of values: [JSON], depth: Int = 0) -> JSON {
        var types = ValueTypes(values.map(ValueTypes.init))
        let hasNull = types.remove(.null) != nil
        guard !types.isEmpty, depth < Self.maxDepth else { return [:] }
        var nullFlag: [(key: String, value: JSON)] = []
        if hasNull, let keyword = dialect.nullKeyword { nullFlag = [(keyword, JSON(true))] }
        if types.names.count > 1, !dialect.listsTypes {
            let groups = values.filter { !$0.isNull }.grouped(by: \.kind)
            return JSON(members: [("anyOf", JSON(groups.map { schema(of: $0.elements, depth: depth) }))] + nullFlag)
        }
        if hasNull, nullFlag.isEmpty { types.insert(.null) }
        var members = [(key: "type", value: Self.keyword(for: types))] + nullFlag
        if types.contains(.array) {
            members.append(("items", schema(of: values.flatMap(\.elements), depth: depth + 1)))
        }
        let named = values.flatMap(\.members)
        if isDictionary(named) {
            members.append(("additionalProperties", schema(of: named.map(\.value), depth: depth + 1)))
        } else if !named.isEmpty {
            members.append(("properties", properties(of: named, depth: depth + 1)))
        }
        return JSON(members: members)
    }

    func properties(of members: [(key: String, value: JSON)], depth: Int = 0) -> JSON {
        JSON(members: members.grouped(by: \.key).map { ($0, schema(of: $1.map(\.value), depth: depth)) })
    }

    /// The value of `type`.
    static func keyword(for types: ValueTypes) -> JSON {
        types.names.count == 1 ? JSON(types.names[0]) : JSON(types.names.map { JSON($0) })
    }

    /// Whether the keys are data, such as ids, addresses or names of users, and so must not be written down.
    func isDictionary(_ members: [(key: String, value: JSON)]) -> Bool {
        let groups = members.grouped(by: \.key)
        if groups.count > 200 || groups.contains(where: { !isFieldName($0.key) }) { return true }
        // Records of one shape, each under another key.
        let shapes = Set(members.map(\.value.keys))
        let repeatsKey = members.contains { key, value in value.values.contains { $0.string == key } }
        return repeatsKey || (groups.count > 2 && shapes.count == 1 && shapes.first?.isEmpty == false)
    }

    private func isFieldName(_ key: String) -> Bool {
        let word = key.utf8.drop { "@$_".utf8.contains($0) }
        return word.first?.isLetter == true && word.count <= 60 && word.count(where: \.isDigit) <= 3
            && word.allSatisfy { $0.isAlphanumeric || "_-".utf8.contains($0) } && !isSecret(key, "")
    }

    /// Whether a value is fit to be written into an `enum`.
    func isChoice(_ value: JSON) -> Bool {
        guard let text = value.scalarText else { return value.isNull }
        let names = value.path.components.filter { Int($0) == nil }
        let isUnderSecret = names.contains { SecretName($0) == .certain }
        return text.utf8.count <= 64 && !isUnderSecret && !SecretRule.looksLikeKey(text)
            && !isSecret(text, names.last ?? "")
    }
}
