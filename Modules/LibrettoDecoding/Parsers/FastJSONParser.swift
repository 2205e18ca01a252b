import LibrettoCore

/// The default parser: a complete `Decoder` over `JSON`'s index. It takes `JSONDecoder`'s strategies and throws the
/// same cases of `DecodingError`.
public struct FastJSONParser: BodyParser {
    /// How keys are matched to a model's properties. Key paths and the keys of a `[String: _]` are not converted.
    public var keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy
    /// How dates are read. `.iso8601` takes any RFC 3339 timestamp, with or without a fraction.
    public var dateDecodingStrategy: JSONDecoder.DateDecodingStrategy
    /// How `Data` is read.
    public var dataDecodingStrategy: JSONDecoder.DataDecodingStrategy
    /// Which strings, if any, stand for infinity and NaN.
    public var nonConformingFloatDecodingStrategy: JSONDecoder.NonConformingFloatDecodingStrategy
    /// What models find in `Decoder.userInfo`.
    public var userInfo: [CodingUserInfoKey: any Sendable]
    /// The deepest nesting of arrays and objects that is accepted.
    public var maxDepth: Int

    /// A parser that by default takes keys as written, RFC 3339 dates and Base64 data.
    public init(
        keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys,
        dateDecodingStrategy: JSONDecoder.DateDecodingStrategy = .iso8601,
        dataDecodingStrategy: JSONDecoder.DataDecodingStrategy = .base64,
        nonConformingFloatDecodingStrategy: JSONDecoder.NonConformingFloatDecodingStrategy = .throw,
        userInfo: [CodingUserInfoKey: any Sendable] = [:],
        maxDepth: Int = 512
    ) {
        self.keyDecodingStrategy = keyDecodingStrategy
        self.dateDecodingStrategy = dateDecodingStrategy
        self.dataDecodingStrategy = dataDecodingStrategy
        self.nonConformingFloatDecodingStrategy = nonConformingFloatDecodingStrategy
        self.userInfo = userInfo
        self.maxDepth = maxDepth
    }

    /// Validates the whole of `body`, then converts only what `type` asks for.
    public func decode<Value: Decodable>(_ type: Value.Type, from body: Data) throws -> Value {
        try decodeInPlace(type, from: JSON(parsing: body, maxDepth: maxDepth))
    }

    func decodeInPlace<Value: Decodable>(_ type: Value.Type, from json: JSON) throws -> Value {
        let session = DecodingSession(json, parser: self)
        defer { withExtendedLifetime(session) {} }
        do {
            return try session.decode(type, at: json.node)
        } catch let error as DecodingError {
            throw error.reported()
        }
    }
}
