/// The types that a route gives its properties. The compiler infers them all: conform to `Route`, not to this.
///
/// Swift lets a default win silently over a property that does not fit its requirement. So these requirements fit any
/// type and any getter, and `Route` repeats them in the form that it can use. What does not fit there is an error.
public protocol RouteDeclarations: Sendable {
    /// The type of `method`.
    associatedtype DeclaredMethod
    /// The type of `isRepeatable`.
    associatedtype DeclaredRepeatable
    /// The type of `parameters`.
    associatedtype DeclaredParameters = Void
    /// The type of `queryParameters`.
    associatedtype DeclaredQueryParameters = Void
    /// The type of `encoding`.
    associatedtype DeclaredEncoding = Void
    /// The type of `headers`.
    associatedtype DeclaredHeaders = Void
    /// The type of `baseURL`.
    associatedtype DeclaredBaseURL = Void
    /// The type of `apiVersion`.
    associatedtype DeclaredAPIVersion = Void
    /// The type of `parser`.
    associatedtype DeclaredParser = Void
    /// The type of `keyPath`.
    associatedtype DeclaredKeyPath = Void
    /// The type of `timeout`.
    associatedtype DeclaredTimeout = Void
    /// The type of `secretNames`.
    associatedtype DeclaredSecretNames = Void

    /// See `Route.method`.
    var method: DeclaredMethod { get async throws }
    /// See `Route.isRepeatable`.
    var isRepeatable: DeclaredRepeatable { get async throws }
    /// See `Route.parameters`.
    var parameters: DeclaredParameters { get async throws }
    /// See `Route.queryParameters`.
    var queryParameters: DeclaredQueryParameters { get async throws }
    /// See `Route.encoding`.
    var encoding: DeclaredEncoding { get async throws }
    /// See `Route.headers`.
    var headers: DeclaredHeaders { get async throws }
    /// See `Route.baseURL`.
    var baseURL: DeclaredBaseURL { get async throws }
    /// See `Route.apiVersion`.
    var apiVersion: DeclaredAPIVersion { get async throws }
    /// See `Route.parser`.
    var parser: DeclaredParser { get async throws }
    /// See `Route.keyPath`.
    var keyPath: DeclaredKeyPath { get async throws }
    /// See `Route.timeout`.
    var timeout: DeclaredTimeout { get async throws }
    /// See `Route.secretNames`.
    var secretNames: DeclaredSecretNames { get async throws }
}
