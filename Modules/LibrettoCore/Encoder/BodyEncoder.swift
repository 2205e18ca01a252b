/// Turns an `Encodable` value into a JSON body. It is chosen through `JSONEncoding`, per client or per route.
public protocol BodyEncoder: Sendable {
    /// The whole body.
    func encode<Value: Encodable>(_ value: Value) throws -> Data
}

extension JSONEncoder: BodyEncoder {}
