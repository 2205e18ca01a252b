/// The default encoder: a complete `Encoder` that takes `JSONEncoder`'s strategies.
///
/// It writes what `JSONEncoder` writes with `sortedKeys` and `withoutEscapingSlashes`.
public struct FastJSONEncoder: BodyEncoder {
    /// How properties are named. The keys of a `[String: _]` are not converted.
    public var keyEncodingStrategy: JSONEncoder.KeyEncodingStrategy
    /// How dates are written. `.iso8601` is RFC 3339 in UTC, with a fraction of up to six digits if there is one.
    public var dateEncodingStrategy: JSONEncoder.DateEncodingStrategy
    /// How `Data` is written.
    public var dataEncodingStrategy: JSONEncoder.DataEncodingStrategy
    /// Which strings, if any, stand for infinity and NaN.
    public var nonConformingFloatEncodingStrategy: JSONEncoder.NonConformingFloatEncodingStrategy
    /// What models find in `Encoder.userInfo`.
    public var userInfo: [CodingUserInfoKey: any Sendable]

    /// An encoder that by default writes keys as they are, RFC 3339 dates and Base64 data.
    public init(
        keyEncodingStrategy: JSONEncoder.KeyEncodingStrategy = .useDefaultKeys,
        dateEncodingStrategy: JSONEncoder.DateEncodingStrategy = .iso8601,
        dataEncodingStrategy: JSONEncoder.DataEncodingStrategy = .base64,
        nonConformingFloatEncodingStrategy: JSONEncoder.NonConformingFloatEncodingStrategy = .throw,
        userInfo: [CodingUserInfoKey: any Sendable] = [:]
    ) {
        self.keyEncodingStrategy = keyEncodingStrategy
        self.dateEncodingStrategy = dateEncodingStrategy
        self.dataEncodingStrategy = dataEncodingStrategy
        self.nonConformingFloatEncodingStrategy = nonConformingFloatEncodingStrategy
        self.userInfo = userInfo
    }

    /// Throws `EncodingError` for a value that JSON cannot hold, such as NaN or more than 511 levels.
    public func encode<Value: Encodable>(_ value: Value) throws -> Data {
        let session = EncodingSession(self)
        try session.encode(value, into: ValueTree.root)
        return try session.finish(value)
    }
}
