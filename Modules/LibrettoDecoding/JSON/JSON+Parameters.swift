import LibrettoCore

extension JSON: ParameterValue {
    package var parameterContent: ParameterContent {
        switch tag {
        case .null, .missing: .scalar("")
        case .array: .list(Array(elements))
        case .object: .object(members.map { ($0.key, $0.value) })
        default: .scalar(string ?? text())
        }
    }

    package var parameterJSON: String { text() }
}

extension StyledParameter {
    /// Keeps the order of members and the text of numbers. `null` and an empty list or object are an empty value.
    public init(_ name: String, json: JSON, style: ParameterStyle) { self.init(name, reading: json, style: style) }
}
