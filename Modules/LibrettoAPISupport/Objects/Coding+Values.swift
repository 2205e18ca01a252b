extension Encoder {
    func write(_ value: some Encodable) throws {
        var container = singleValueContainer()
        try container.encode(value)
    }
}

extension Decoder {
    /// - Parameter expected: What the string should hold, for the error.
    func parsedText<Value: LosslessStringConvertible>(expecting expected: String) throws -> Value {
        let container = try singleValueContainer()
        if let value = Value(try container.decode(String.self)) { return value }
        throw DecodingError.dataCorruptedError(in: container, debugDescription: "Expected \(expected).")
    }
}

extension JSON {
    /// What `FastJSONEncoder` writes for `value`.
    public init(encoding value: some Encodable) throws { try self.init(parsing: FastJSONEncoder().encode(value)) }
}

extension Hasher {
    static func value(of hashed: some Hashable) -> Int {
        var hasher = Hasher()
        hasher.combine(hashed)
        return hasher.finalize()
    }
}
