import LibrettoCore

extension BodyParser {
    /// Decodes the value at `path`, whose keys are spelled as in the body. Errors carry the path from the root.
    /// An optional is `nil` if nothing is there.
    public func decode<Value: Decodable>(_ type: Value.Type, from body: Data, at path: JSONPath) throws -> Value {
        if path.steps.isEmpty { return try decodePart(type, from: body) { [] } }
        let json: JSON
        do {
            json = try index(body)
        } catch _ where asFastParser == nil {
            // The parser may read another format, such as a property list.
            return try EnvelopePath.$current.withValue(path) {
                try decodePart(Envelope<Value>.self, from: body) { [] }.value
            }
        }
        return try decode(type, from: json[path: path])
    }

    /// Decodes a part of a document that is already parsed. Errors carry the path from the document's root.
    public func decode<Value: Decodable>(_ type: Value.Type, from json: JSON) throws -> Value {
        guard json.exists else {
            guard json.isMerelyAbsent, let none = absentOptional(type) else { throw json.mismatch(type) }
            return none
        }
        if let fast = asFastParser { return try fast.decodeInPlace(type, from: json) }
        return try decodePart(type, from: json.data) { json.pathKeys }
    }

    /// `self as? FastJSONParser`, without a trip through the runtime.
    private var asFastParser: FastJSONParser? { Self.self == FastJSONParser.self ? same(self) as FastJSONParser : nil }

    func index(_ body: Data) throws -> JSON {
        guard let fast = asFastParser else { return try JSON(parsing: body) }
        return try JSON(parsing: body, maxDepth: fast.maxDepth)
    }

    private func decodePart<Value: Decodable>(_ type: Value.Type, from part: Data, path: () -> [PathKey]) throws
        -> Value
    {
        do {
            return try decode(type, from: part)
        } catch let error as DecodingError {
            throw error.reported(under: path())
        }
    }
}

/// `nil` as a `Value`, if that is an optional.
func absentOptional<Value>(_ type: Value.Type) -> Value? {
    guard let optional = type as? any AnyOptional.Type else { return nil }
    return optional.absent as? Value
}

private protocol AnyOptional {
    static var absent: Self { get }
}

extension Optional: AnyOptional {
    fileprivate static var absent: Self { nil }
}
