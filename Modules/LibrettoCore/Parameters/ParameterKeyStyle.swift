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

    func name(of member: ParameterNode.Member) -> String {
        if member.isDictionaryKey { return member.name }
        switch strategy {
        case .convertToSnakeCase: return SnakeCase.of(member.name)
        case .custom(let convert): return convert([ParameterKey(stringValue: member.name)]).stringValue
        default: return member.name
        }
    }
}
