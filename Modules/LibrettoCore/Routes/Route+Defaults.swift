// Each default applies only while its type is `Void`, so it cannot win over a property that a route declares.
// They extend the parent protocol, so that a property in a user's `extension Route` wins over them too.

extension RouteDeclarations where DeclaredParameters == Void {
    /// Not set.
    public var parameters: DeclaredParameters { () }
}

extension RouteDeclarations where DeclaredQueryParameters == Void {
    /// Not set.
    public var queryParameters: DeclaredQueryParameters { () }
}

extension RouteDeclarations where DeclaredEncoding == Void {
    /// Not set.
    public var encoding: DeclaredEncoding { () }
}

extension RouteDeclarations where DeclaredHeaders == Void {
    /// Not set.
    public var headers: DeclaredHeaders { () }
}

extension RouteDeclarations where DeclaredBaseURL == Void {
    /// Not set.
    public var baseURL: DeclaredBaseURL { () }
}

extension RouteDeclarations where DeclaredAPIVersion == Void {
    /// Not set.
    public var apiVersion: DeclaredAPIVersion { () }
}

extension RouteDeclarations where DeclaredParser == Void {
    /// Not set.
    public var parser: DeclaredParser { () }
}

extension RouteDeclarations where DeclaredKeyPath == Void {
    /// Not set.
    public var keyPath: DeclaredKeyPath { () }
}

extension RouteDeclarations where DeclaredTimeout == Void {
    /// Not set.
    public var timeout: DeclaredTimeout { () }
}

extension RouteDeclarations where DeclaredSecretNames == Void {
    /// Not set.
    public var secretNames: DeclaredSecretNames { () }
}

extension Route {
    /// `false`
    public var isRepeatable: Bool { false }
    /// Changes nothing.
    public func edit(parameters: inout RouteParameters) throws {}
}

// No `process` is available for every output, so an output that nothing can decode is a compile error.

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

extension Route where ProcessInput == Output {
    /// Gives the compiler a message for an output that nothing can decode.
    @available(
        *, unavailable,
        message: """
            Output must be Decodable or OperaDecodable. Under default MainActor isolation, declare it `nonisolated`.
            """
    )
    public func process(response: ProcessInput) -> Output { response }
}
