/// A route that declares what its server sends with a failure.
///
/// A failed call still throws `NetworkError`. `errorBody(in:)` takes the body out of it.
public protocol ErrorBodyRoute: Route {
    /// The body of a failure: any type that `Output` can be.
    associatedtype ErrorBody
}

extension ErrorBodyRoute {
    /// The body of the reply that `error` reports, decoded with the call's parser.
    ///
    /// It is `nil` if no reply came, or if the body has another shape, as a gateway's HTML page has. The body of a 2xx
    /// counts only if a validator rejected it.
    public static func errorBody(in error: any Error) -> ErrorBody? {
        guard let error = error as? NetworkError, let response = error.response else { return nil }
        guard !response.isSuccess || error.kind == .rejected else { return nil }
        return try? response.decode(ErrorBody.self, at: JSONPath(components: []))
    }

    /// The same as the static `errorBody(in:)`.
    public func errorBody(in error: any Error) -> ErrorBody? { Self.errorBody(in: error) }
}
