/// Fails a call whose body reports an error, whatever the status. It does not see streamed bodies.
///
/// The error becomes the `cause` of a `NetworkError` whose kind is that of the status, or `rejected` for a 2xx.
public struct BodyValidator: SuccessInterceptor {
    private let validate: @Sendable (NetworkResponse) async throws -> Void

    /// Fails the call when `validate` throws.
    public init(validate: @escaping @Sendable (NetworkResponse) async throws -> Void) { self.validate = validate }

    /// Fails the call when its body decodes as `type`, which needs a required field that good bodies lack.
    ///
    /// Without a `parser`, a plain `JSONDecoder` reads it.
    public init<Failure: Decodable & Error>(_ type: Failure.Type, parser: (any BodyParser)? = nil) {
        self.init { response in
            let body = response.body
            if let failure = try? parser?.decode(type, from: body) ?? JSONDecoder().decode(type, from: body) {
                throw failure
            }
        }
    }

    /// Checks the body.
    public func intercept(response: NetworkResponse, context: RequestContext) async throws -> Verdict {
        if response.stream == nil { try await validate(response) }
        return .proceed
    }
}
