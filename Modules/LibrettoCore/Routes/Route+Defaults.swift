// Each default applies only while its type is `Void`, so it cannot win over a property that a route declares.

extension Route where DeclaredParameters == Void {
    /// Not set.
    public var parameters: DeclaredParameters { () }
}

extension Route where DeclaredQueryParameters == Void {
    /// Not set.
    public var queryParameters: DeclaredQueryParameters { () }
}

extension Route where DeclaredEncoding == Void {
    /// Not set.
    public var encoding: DeclaredEncoding { () }
}

extension Route where DeclaredHeaders == Void {
    /// Not set.
    public var headers: DeclaredHeaders { () }
}

extension Route where DeclaredBaseURL == Void {
    /// Not set.
    public var baseURL: DeclaredBaseURL { () }
}

extension Route where DeclaredAPIVersion == Void {
    /// Not set.
    public var apiVersion: DeclaredAPIVersion { () }
}

extension Route where DeclaredParser == Void {
    /// Not set.
    public var parser: DeclaredParser { () }
}

extension Route where DeclaredKeyPath == Void {
    /// Not set.
    public var keyPath: DeclaredKeyPath { () }
}

extension Route where DeclaredTimeout == Void {
    /// Not set.
    public var timeout: DeclaredTimeout { () }
}

extension Route where DeclaredSecretNames == Void {
    /// Not set.
    public var secretNames: DeclaredSecretNames { () }
}

extension Route {
    /// `false`
    public var isRepeatable: Bool { false }
    /// Changes nothing.
    public func edit(parameters: inout RouteParameters) throws {}
}

// There is no unconstrained `process`, so an output that nothing can decode is a compile error.

extension Route where ProcessInput == Output, Output == Void {
    /// Ignores the body.
    public func process(response: ProcessInput) -> Output { response }
}

extension Route where ProcessInput == Output, Output == NetworkResponse {
    /// The response as it is.
    public func process(response: ProcessInput) -> Output { response }
}

extension Route where ProcessInput == Output, Output: Decodable {
    /// The decoded body as it is.
    public func process(response: ProcessInput) -> Output { response }
}
