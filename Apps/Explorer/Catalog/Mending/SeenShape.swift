import LibrettoPlumbing

/// Writes the schema of values that were seen, with none of their data.
struct SeenShape {
    /// A deeper value may be anything.
    private static let maxDepth: Int = 16
    /// More new values than this are data, and no enumeration.
    private static let maxNewChoices: Int = 20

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

    /// For values that are allowed beside others of another shape: it requires what makes the objects what they are.
    func distinctSchema(of values: [JSON]) -> JSON {
        let schema = schema(of: values)
        guard values.allSatisfy({ $0.kind == .object && $0.count > 0 }) else { return schema }
        let common = schema["properties"].keys.filter { key in values.allSatisfy { $0[key].exists } }
        let demand: (key: String, value: JSON) =
            common.isEmpty ? ("minProperties", 1) : ("required", JSON(common.map { JSON($0) }))
        return JSON(members: schema.members + [demand])
    }

    func properties(of members: [(key: String, value: JSON)], depth: Int = 0) -> JSON {
        JSON(members: members.grouped(by: \.key).map { ($0, schema(of: $1.map(\.value), depth: depth)) })
    }

    /// The value of `type`.
    static func keyword(for types: ValueTypes) -> JSON {
        types.names.count == 1 ? JSON(types.names[0]) : JSON(types.names.map { JSON($0) })
    }

    /// Whether the keys are data, such as ids, addresses or names of users, and so must not be written down.
    /// - Parameter isInRecord: Whether they stand beside members that are described.
    func isDictionary(_ members: [(key: String, value: JSON)], isInRecord: Bool = false) -> Bool {
        let groups = members.grouped(by: \.key)
        let areNames = groups.allSatisfy {
            DataLook.isMemberName($0.key, isInRecord: isInRecord) && !isSecret($0.key, "")
        }
        guard groups.count <= 200, areNames else { return true }
        // Records of one shape, each under another key.
        let shapes = Set(members.map(\.value.keys))
        let repeatsKey = members.contains { key, value in value.values.contains { $0.string == key } }
        return repeatsKey || (groups.count > 2 && shapes.count == 1 && shapes.first?.isEmpty == false)
    }

    /// Whether values are fit to be written into an `enum`.
    func areChoices(_ values: [JSON]) -> Bool { Set(values).count <= Self.maxNewChoices && values.allSatisfy(isChoice) }

    private func isChoice(_ value: JSON) -> Bool {
        guard let text = value.scalarText else { return value.isNull }
        let names = value.path.components.filter { Int($0) == nil }
        let isUnderSecret = names.contains { SecretName($0) == .certain }
        return text.utf8.count <= 64 && !isUnderSecret && !SecretRule.looksLikeKey(text)
            && !DataLook.isData(text) && !isSecret(text, names.last ?? "")
    }
}
