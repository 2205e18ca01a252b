/// The values that `enum` and `const` allow.
final class SchemaChoices {
    let values: [JSON]
    private let texts: Set<String>
    private let all: Set<JSON>

    /// - Parameter isLenient: Whether to read them as authors before OpenAPI 3.1 mean them.
    init?(_ schema: JSON, types: ValueTypes, isLenient: Bool) {
        let listed = schema["enum"].array
        guard var values = schema["const"].exists ? [schema["const"]] : listed else { return nil }
        if let listed, schema["const"].exists { values = values.filter(listed.contains) }
        // An enum beside `type: array` is a common way to list what the elements may be.
        let isOfElements = types == .array && !values.contains { $0.kind == .array }
        if isLenient, values.isEmpty || isOfElements { return nil }
        self.values = values
        // YAML turns an unquoted `1` into a number.
        let asText = isLenient && types == .string ? values.compactMap(\.scalarText).map { JSON($0) } : []
        all = Set(values + asText)
        // `String` takes two spellings of an accented letter for the same, and JSON does not.
        texts = Set(all.compactMap(\.string).filter { $0.utf8.allSatisfy { $0 < 0x80 } })
    }

    func allows(_ value: JSON) -> Bool {
        guard let text = value.string, text.utf8.allSatisfy({ $0 < 0x80 }) else { return all.contains(value) }
        return texts.count == 1 ? texts.first == text : texts.contains(text)
    }
}
