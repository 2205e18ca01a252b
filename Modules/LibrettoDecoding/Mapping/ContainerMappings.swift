extension Optional: OperaDecodable where Wrapped: OperaDecodable {
    /// Maps `null` to `nil`. A value of the wrong type is still an error.
    @inlinable
    public static func decode(_ json: JSON) throws -> Wrapped? {
        if json.isNull || (!json.exists && json.isMerelyAbsent) { return nil }
        return try Wrapped.decode(json)
    }

    /// A missing key is `nil`.
    @inlinable public static var valueIfMissing: Wrapped?? { .some(nil) }
}

extension Array: OperaDecodable where Element: OperaDecodable {
    /// Maps every element. One that fails is an error, and is never skipped.
    @inlinable
    public static func decode(_ json: JSON) throws -> [Element] {
        guard json.kind == .array else { throw json.mismatch(self, "an array") }
        let count = json.count
        if count == 0 { return [] }
        return try Array(unsafeUninitializedCapacity: count) { buffer, filled in
            while filled < count {
                buffer.initializeElement(at: filled, to: try Element.decode(json.child(filled)))
                filled += 1
            }
        }
    }
}

extension Set: OperaDecodable where Element: OperaDecodable {
    /// Maps an array.
    @inlinable
    public static func decode(_ json: JSON) throws -> Set { Set(try [Element].decode(json)) }
}

extension Dictionary: OperaDecodable where Key: LosslessStringConvertible, Value: OperaDecodable {
    /// Maps an object. Keys may be strings, or anything that is made from one, such as integers.
    @inlinable
    public static func decode(_ json: JSON) throws -> [Key: Value] {
        guard json.kind == .object else { throw json.mismatch(self, "an object") }
        var result = [Key: Value](minimumCapacity: json.count)
        for index in 0..<json.count {
            let value = json.child(2 * index + 1)
            guard let key = Key(try json.key(at: index)) else {
                throw value.invalid("Expected a key of type \(Key.self).")
            }
            if let first = result.updateValue(try Value.decode(value), forKey: key) { result[key] = first }
        }
        return result
    }
}

extension JSON {
    /// The key of the member at `index`, which must exist.
    @usableFromInline
    func key(at index: Int) throws -> String {
        let key = child(2 * index)
        guard key.isUnicode else { throw invalid(DecodingError.loneSurrogate) }
        return key.stringContent
    }
}

extension Optional: BuiltInMapping {
    static var isBuiltInThroughout: Bool { hasBuiltInMapping(Wrapped.self) }
}

extension Array: BuiltInMapping {
    static var isBuiltInThroughout: Bool { hasBuiltInMapping(Element.self) }
}

extension Set: BuiltInMapping {
    static var isBuiltInThroughout: Bool { hasBuiltInMapping(Element.self) }
}

extension Dictionary: BuiltInMapping {
    static var isBuiltInThroughout: Bool { hasBuiltInMapping(Value.self) }
}

func hasBuiltInMapping(_ type: Any.Type) -> Bool { (type as? any BuiltInMapping.Type)?.isBuiltInThroughout ?? false }
