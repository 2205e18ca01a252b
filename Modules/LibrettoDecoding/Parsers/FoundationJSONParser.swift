import LibrettoCore

/// Decodes with Foundation's `JSONDecoder`.
public struct FoundationJSONParser: BodyParser {
    private static let vagueRefusal: String = "The given data was not valid JSON."

    private let decoder: JSONDecoder

    /// Uses `decoder` as it is configured. If its date strategy is still the default, which reads only numbers, a
    /// copy is used that also reads RFC 3339 timestamps.
    public init(decoder: JSONDecoder = JSONDecoder()) {
        guard case .deferredToDate = decoder.dateDecodingStrategy else {
            self.decoder = decoder
            return
        }
        let copy = JSONDecoder()
        copy.keyDecodingStrategy = decoder.keyDecodingStrategy
        copy.dataDecodingStrategy = decoder.dataDecodingStrategy
        copy.nonConformingFloatDecodingStrategy = decoder.nonConformingFloatDecodingStrategy
        copy.userInfo = decoder.userInfo
        copy.allowsJSON5 = decoder.allowsJSON5
        copy.assumesTopLevelDictionary = decoder.assumesTopLevelDictionary
        copy.dateDecodingStrategy = .custom(Self.date)
        self.decoder = copy
    }

    /// Decodes the whole of `body`. Malformed JSON gets its line and column, and a number that does not fit its path.
    public func decode<Value: Decodable>(_ type: Value.Type, from body: Data) throws -> Value {
        do {
            return try decoder.decode(type, from: Document.utf8(of: body))
        } catch DecodingError.dataCorrupted(let context) where context.debugDescription == Self.vagueRefusal {
            try locateFlaw(type, in: body)
            let reason = "JSONDecoder refused the text, or found a number or a string that its type cannot hold."
            throw DecodingError.dataCorrupted(DecodingError.Context(codingPath: [], debugDescription: reason))
        } catch let error as DecodingError {
            throw error.reported()
        }
    }

    /// Throws an error with a line or a path. Foundation's has neither, or has them only beside a quote from the body.
    private func locateFlaw(_ type: (some Decodable).Type, in body: Data) throws {
        guard !decoder.allowsJSON5, !decoder.assumesTopLevelDictionary else { return }
        let parser = FastJSONParser(
            keyDecodingStrategy: decoder.keyDecodingStrategy, dateDecodingStrategy: decoder.dateDecodingStrategy,
            dataDecodingStrategy: decoder.dataDecodingStrategy,
            nonConformingFloatDecodingStrategy: decoder.nonConformingFloatDecodingStrategy, userInfo: decoder.userInfo)
        _ = try parser.decode(type, from: body)
    }

    @Sendable
    private static func date(from decoder: any Decoder) throws -> Date {
        let value = try decoder.singleValueContainer()
        guard let text = try? value.decode(String.self) else { return try Date(from: decoder) }
        guard let date = RFC3339.date(text) else {
            throw DecodingError.dataCorruptedError(in: value, debugDescription: RFC3339.expectation)
        }
        return date
    }
}
