import LibrettoCore

extension BodyParser {
    /// Decodes a type whose conformances are known only at run time. `OperaDecodable` wins over `Decodable`, except
    /// for this module's own conformances, which leave the work to the parser and its strategies.
    package func decodeAny<Value>(_ type: Value.Type, from body: Data, at path: JSONPath) throws -> Value {
        switch try Method(for: type) {
        case .mapping(let mapped): try map(mapped, index(body)[path: path])
        case .parser(let decodable): try decodeOpened(decodable, from: body, at: path)
        }
    }

    /// The same, for a part of a document that is already parsed.
    package func decodeAny<Value>(_ type: Value.Type, from json: JSON) throws -> Value {
        switch try Method(for: type) {
        case .mapping(let mapped): try map(mapped, json)
        case .parser(let decodable): try decodeOpened(decodable, from: json)
        }
    }

    /// `decodeAny` for many bodies of one type, whose conformances are looked up once.
    package func decoder<Value>(for type: Value.Type, at path: JSONPath?) throws -> (Data) throws -> Value {
        let path = path ?? JSONPath(components: [])
        switch try Method(for: type) {
        case .mapping(let mapped): return { try map(mapped, index($0)[path: path]) }
        case .parser(let decodable): return { try decodeOpened(decodable, from: $0, at: path) }
        }
    }

    // Each of these opens an existential type, so `Known` is `Value`.

    private func map<Known: OperaDecodable, Value>(_ type: Known.Type, _ json: JSON) throws -> Value {
        same(try json.get(as: type))
    }

    private func decodeOpened<Known: Decodable, Value>(_ type: Known.Type, from body: Data, at path: JSONPath) throws
        -> Value
    {
        same(try decode(type, from: body, at: path))
    }

    private func decodeOpened<Known: Decodable, Value>(_ type: Known.Type, from json: JSON) throws -> Value {
        same(try decode(type, from: json))
    }
}

private enum Method {
    case mapping(any OperaDecodable.Type)
    case parser(any Decodable.Type)

    init(for type: Any.Type) throws {
        let mapped = type as? any OperaDecodable.Type
        if mapped == nil || hasBuiltInMapping(type), let decodable = type as? any Decodable.Type {
            self = .parser(decodable)
        } else if let mapped {
            self = .mapping(mapped)
        } else {
            let reason = "\(type) cannot be decoded. Make it conform to Decodable or OperaDecodable."
            throw DecodingError.typeMismatch(type, DecodingError.Context(codingPath: [], debugDescription: reason))
        }
    }
}
