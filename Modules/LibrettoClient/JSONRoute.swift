/// A route that makes its output from parsed JSON, in `process(response: JSON)`.
public protocol JSONRoute: Route where ProcessInput == JSON {}

extension Route where ProcessInput == Output, Output: OperaDecodable {
    /// The mapped body as it is.
    public func process(response: ProcessInput) -> Output { response }
}

// Without this, the defaults for the two protocols would be ambiguous.
extension Route where ProcessInput == Output, Output: OperaDecodable & Decodable {
    /// The mapped body as it is.
    public func process(response: ProcessInput) -> Output { response }
}
