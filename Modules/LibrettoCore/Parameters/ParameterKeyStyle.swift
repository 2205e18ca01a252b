/// How the names of an `Encodable` value's properties are spelled in a request. A dictionary's keys stay as written.
public struct ParameterKeyStyle: Sendable {
    let strategy: JSONEncoder.KeyEncodingStrategy

    /// `createdAt`
    public static let unchanged: ParameterKeyStyle = ParameterKeyStyle(strategy: .useDefaultKeys)
    /// `created_at`, by the rule of `JSONEncoder`'s `convertToSnakeCase`.
    public static let snakeCase: ParameterKeyStyle = ParameterKeyStyle(strategy: .convertToSnakeCase)

    /// Whatever `convert` returns for a property's name.
    public static func custom(_ convert: @escaping @Sendable (String) -> String) -> ParameterKeyStyle {
        ParameterKeyStyle(strategy: .custom { ParameterKey(stringValue: convert($0.last?.stringValue ?? "")) })
    }

    /// Foundation offers its rule only through an encoder. Asking one keeps a query's names the same as a body's.
    func name(of member: ParameterNode.Member) throws -> String {
        if member.isDictionaryKey { return member.name }
        if case .useDefaultKeys = strategy { return member.name }
        let encoder = JSONEncoder()
        encoder.keyEncodingStrategy = strategy
        let object = try encoder.encode(BareCase(description: member.name))
        return try JSONDecoder().decode([String: [String: Int]].self, from: object).keys.joined()
    }
}
