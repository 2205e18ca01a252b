import LibrettoCore

/// A type that maps itself to plain values, by hand or through another library.
///
/// That makes it `Encodable`, so it can be a body, a query, a page's filter, or a part of any of them.
public protocol OperaEncodable: Encodable {
    /// A `JSON`, or a dictionary or array of strings, numbers, booleans, `NSNull` and `Encodable` values.
    func mappedValue() throws -> Any
}

extension OperaEncodable {
    /// Encodes `mappedValue()`. Its keys stay as written, whatever the encoder's key strategy.
    public func encode(to encoder: any Encoder) throws {
        let value = try mappedValue()
        guard type(of: value) != Self.self else {
            throw InvalidRequest("\(Self.self).mappedValue() returns a \(Self.self). Return a dictionary or a JSON.")
        }
        try RouteParameters(value).encode(to: encoder)
    }
}
