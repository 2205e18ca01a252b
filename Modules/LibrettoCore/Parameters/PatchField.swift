/// A field of a PATCH, where leaving it out and setting it to `null` mean different things.
///
/// ```swift
/// struct UserChanges: Encodable {
///     var nickname: PatchField<String> = .absent
/// }
/// ```
public enum PatchField<Value> {
    /// The key is left out, so the server keeps its value.
    case absent
    /// The key is sent as `null`, so the server clears its value.
    case null
    /// The key is sent with this value.
    case value(Value)
}

extension PatchField {
    /// The same field with its value transformed, if it has one.
    public func map<Other>(_ transform: (Value) throws -> Other) rethrows -> PatchField<Other> {
        switch self {
        case .absent: .absent
        case .null: .null
        case .value(let value): .value(try transform(value))
        }
    }
}

extension PatchField: Sendable where Value: Sendable {}
extension PatchField: Equatable where Value: Equatable {}
extension PatchField: Hashable where Value: Hashable {}

extension PatchField: Omissible {
    var isAbsent: Bool {
        if case .absent = self { return true }
        return false
    }
}

extension PatchField: Encodable where Value: Encodable {
    /// Encodes the value or `null`. `absent` throws, since only the object around a field can leave it out.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        switch self {
        case .value(let value): try container.encode(value)
        case .null: try container.encodeNil()
        case .absent:
            let reason = "An absent PatchField can be left out only as a property, or as a value of a plain dictionary."
            throw EncodingError.invalidValue(self, .init(codingPath: encoder.codingPath, debugDescription: reason))
        }
    }
}

extension PatchField: Decodable where Value: Decodable {
    /// Decodes a value or `null`.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        self = container.decodeNil() ? .null : .value(try container.decode(Value.self))
    }
}

extension KeyedEncodingContainer {
    /// Leaves the key out if `field` is absent.
    public mutating func encode<Value: Encodable>(_ field: PatchField<Value>, forKey key: Key) throws {
        switch field {
        case .absent: break
        case .null: try encodeNil(forKey: key)
        case .value(let value): try encode(value, forKey: key)
        }
    }

    /// Leaves the key out if `field` is `nil` or absent.
    public mutating func encodeIfPresent<Value: Encodable>(_ field: PatchField<Value>?, forKey key: Key) throws {
        try encode(field ?? .absent, forKey: key)
    }

    /// Leaves out the entries that are absent.
    public mutating func encode<Value: Encodable>(_ fields: [String: PatchField<Value>], forKey key: Key) throws {
        try encodeIfPresent(fields.filter { !$0.value.isAbsent }, forKey: key)
    }
}

extension KeyedDecodingContainer {
    /// Gives `absent` if the key is missing.
    public func decode<Value: Decodable>(_ type: PatchField<Value>.Type, forKey key: Key) throws -> PatchField<Value> {
        guard contains(key) else { return .absent }
        return try decodeIfPresent(Value.self, forKey: key).map(PatchField.value) ?? .null
    }
}

/// A value that can tell "leave my key out" from `null`.
protocol Omissible {
    var isAbsent: Bool { get }
}

extension Optional: Omissible {
    /// Of two levels of optional, the outer `nil` is absent and the inner one is `null`.
    var isAbsent: Bool { self == nil && Wrapped.self is any OptionalValue.Type }
}
