// Each default applies only while its type is `Void`, so it cannot win over a property that a route declares.

extension Route where DeclaredParameters == Void {
    public var parameters: DeclaredParameters { () }
}

extension Route where DeclaredQueryParameters == Void {
    public var queryParameters: DeclaredQueryParameters { () }
}

extension Route where DeclaredEncoding == Void {
    public var encoding: DeclaredEncoding { () }
}

extension Route where DeclaredHeaders == Void {
    public var headers: DeclaredHeaders { () }
}

extension Route where DeclaredBaseURL == Void {
    public var baseURL: DeclaredBaseURL { () }
}

extension Route where DeclaredAPIVersion == Void {
    public var apiVersion: DeclaredAPIVersion { () }
}

extension Route where DeclaredParser == Void {
    public var parser: DeclaredParser { () }
}

extension Route where DeclaredKeyPath == Void {
    public var keyPath: DeclaredKeyPath { () }
}

extension Route where DeclaredTimeout == Void {
    public var timeout: DeclaredTimeout { () }
}

extension Route {
    public var isRepeatable: Bool { false }
    public func edit(parameters: inout RouteParameters) throws {}
}

// There is no unconstrained `process`, so an output that nothing can decode is a compile error.

extension Route where ProcessInput == Output, Output == Void {
    public func process(response: ProcessInput) -> Output { response }
}

extension Route where ProcessInput == Output, Output == NetworkResponse {
    public func process(response: ProcessInput) -> Output { response }
}

extension Route where ProcessInput == Output, Output: Decodable {
    public func process(response: ProcessInput) -> Output { response }
}
