/// A type that is made from a whole response, such as an enum with a case for each status.
///
/// It can be a route's `Output` or `ErrorBody`.
public protocol ResponseDecodable {
    /// Reads the status, the headers and the body. `response.decode` has the route's parser and key path.
    init(response: NetworkResponse) throws
}

extension Route where DeclaredProcessInput == RouteCheck.Undeclared, ProcessInput == Output, Output: ResponseDecodable {
    @_implements(Route,process(response:)) public func _pass(response: ProcessInput) -> Output { response }
}

// Without this, the defaults for the two protocols would be ambiguous.
extension Route
where DeclaredProcessInput == RouteCheck.Undeclared, ProcessInput == Output, Output: ResponseDecodable & Decodable {
    @_implements(Route,process(response:)) public func _pass(response: ProcessInput) -> Output { response }
}
