/// Turns a response body into a `Decodable` value. Chosen per client or per route.
public protocol BodyParser: Sendable {
    /// Decodes the whole of `body`. Key paths and paging are built on this one method.
    func decode<Value: Decodable>(_ type: Value.Type, from body: Data) throws -> Value
}
