/// A set of the types that JSON Schema tells apart.
struct ValueTypes: OptionSet, Hashable {
    let rawValue: UInt8

    static let null: ValueTypes = ValueTypes(rawValue: 1)
    static let boolean: ValueTypes = ValueTypes(rawValue: 2)
    static let integer: ValueTypes = ValueTypes(rawValue: 4)
    static let fraction: ValueTypes = ValueTypes(rawValue: 8)
    static let string: ValueTypes = ValueTypes(rawValue: 16)
    static let array: ValueTypes = ValueTypes(rawValue: 32)
    static let object: ValueTypes = ValueTypes(rawValue: 64)
    static let number: ValueTypes = [.integer, .fraction]
    static let all: ValueTypes = ValueTypes(rawValue: 127)

    private static let named: [(name: String, types: ValueTypes)] = [
        ("string", .string), ("number", .number), ("integer", .integer), ("boolean", .boolean), ("array", .array),
        ("object", .object), ("null", .null),
    ]

    /// As `type` spells them.
    var names: [String] {
        let isNumber = contains(.fraction)
        return Self.named.filter { $0.types == .number ? isNumber : contains($0.types) }
            .filter { !(isNumber && $0.types == .integer) }.map(\.name)
    }
}

extension ValueTypes {
    init(of value: JSON) {
        switch value.kind {
        case .null, .missing: self = .null
        case .bool: self = .boolean
        case .number: self = value.isInteger ? .integer : .fraction
        case .string: self = .string
        case .array: self = .array
        case .object: self = .object
        }
    }

    /// What a `type` keyword allows. `nil` if it names something that is no type.
    init?(keyword: JSON) {
        // YAML reads an unquoted `null` as no text.
        let hasNull = keyword.isNull || keyword.elements.contains(where: \.isNull)
        var types: ValueTypes = hasNull ? .null : []
        for name in keyword.texts {
            guard let known = Self.named.first(where: { $0.name == name }) else { return nil }
            types.formUnion(known.types)
        }
        self = types.isEmpty ? .all : types
    }
}
