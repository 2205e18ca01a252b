import LibrettoCore

/// Carries the path to `Envelope`, since a `BodyParser` has no `userInfo` to put it in.
enum EnvelopePath {
    @TaskLocal static var current: JSONPath = JSONPath(components: [])
}

/// Reaches the value at a path through any `Decoder`, for bodies that are not JSON.
struct Envelope<Value: Decodable>: Decodable {
    let value: Value

    init(from decoder: any Decoder) throws {
        value = try Self.value(at: EnvelopePath.current.components[...], in: decoder)
    }

    private static func value(at path: ArraySlice<String>, in decoder: any Decoder) throws -> Value {
        guard let component = path.first else { return try decoder.singleValueContainer().decode(Value.self) }
        if let none = absentOptional(Value.self), (try? decoder.singleValueContainer().decodeNil()) == true {
            return none
        }
        if let index = JSON.index(component), var array = try? decoder.unkeyedContainer() {
            while array.currentIndex < index, !array.isAtEnd { _ = try array.superDecoder() }
            if array.isAtEnd, let none = absentOptional(Value.self) { return none }
            return path.count == 1
                ? try array.decode(Value.self) : try value(at: path.dropFirst(), in: array.superDecoder())
        }
        let key = PathKey(component)
        let object = try decoder.container(keyedBy: PathKey.self)
        guard object.contains(key) else {
            guard let none = absentOptional(Value.self) else {
                throw DecodingError.missingKey(key, at: object.codingPath)
            }
            return none
        }
        if path.count == 1 { return try object.decode(Value.self, forKey: key) }
        return try value(at: path.dropFirst(), in: object.superDecoder(forKey: key))
    }
}
