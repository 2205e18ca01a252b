import LibrettoPlumbing

/// A GraphQL query or mutation. Its `Output` is decoded from `data`, and a reply with `errors` throws.
///
/// It is posted to the client's base URL, unless it declares a `path`. A `keyPath` starts with `data`.
public protocol GraphQLRoute: PostRoute where DeclaredQuery == String {
    /// The type of `variables`, which is inferred.
    associatedtype DeclaredVariables = RouteCheck.Undeclared

    /// The text of the operation. Values belong in `variables`, where they need no escapes.
    @_nonoverride var query: String { get }
    /// A dictionary or an `Encodable` value.
    var variables: DeclaredVariables { get throws }
}

extension GraphQLRoute where DeclaredVariables == RouteCheck.Undeclared {
    /// Not set.
    public var variables: DeclaredVariables { .init() }
}

extension GraphQLRoute {
    /// Empty, since the base URL is the endpoint.
    public var path: RoutePath { "" }

    /// The query and its variables.
    public var body: [String: Any] {
        get throws {
            var members: [String: Any] = ["query": query]
            members["variables"] = unwrapped(try variables)
            return members
        }
    }

    /// JSON that leaves names as they are, whatever the client's `bodyEncoding`: the query spells them too.
    public var encoding: JSONEncoding { JSONEncoding() }

    /// True unless the query has the word `mutation`.
    public var isRepeatable: Bool {
        let words = query.utf8.split { !$0.isAlphanumeric && $0 != UInt8(ascii: "_") }
        return !words.contains { $0.elementsEqual("mutation".utf8) }
    }

    /// The data that came beside the errors of a failed call. It is `nil` if there is none, or if it is no `Output`.
    public func partialData(in error: any Error) -> Output? {
        guard let response = (error as? NetworkError)?.response, response.graphQLFailure != nil else { return nil }
        return try? response.decode(Output.self, at: declaredKeyPath() ?? "data")
    }
}
