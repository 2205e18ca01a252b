import LibrettoPlumbing

extension Catalog {
    private static let graphQLFormat: String = "GraphQL"

    /// Whether it is a GraphQL schema.
    public var isGraphQL: Bool { format == Self.graphQLFormat }

    /// An API that shows its schema only to those who have signed in. It has a server and no operations.
    public init(graphQLAwaitingSignInAt endpoint: URL) {
        self.init(title: Self.title(ofGraphQLAt: endpoint), format: Self.graphQLFormat)
        servers = [Self.server(at: endpoint)]
    }

    /// `nil` if the bytes are neither a schema in GraphQL's language nor the reply to an introspection.
    /// - Parameter json: The bytes as JSON, if they are.
    init?(graphQL text: Data, json: JSON?, from location: URL?) throws {
        let isSchemaFile = ["graphql", "graphqls", "gql"].contains(location?.pathExtension.lowercased())
        let schema: GraphQLSchema
        if let json {
            guard GraphQLIntrospection.holdsSchema(json) else { return nil }
            schema = try GraphQLIntrospection.schema(from: json)
        } else {
            let first = text.first { $0 > UInt8(ascii: " ") }
            let mayBeSchema = first != nil && first != UInt8(ascii: "<") && !DocumentText.opensLikeJSON(text)
            guard isSchemaFile && mayBeSchema || SDLReader.opens(text) else { return nil }
            schema = try SDLReader.schema(from: text)
        }
        // What answered an introspection is the API, and a file on a server is only kept there.
        let endpoint = location.flatMap { url in
            json != nil && url.isHTTP && (url.pathExtension != "json" || url.isNamedLikeGraphQLEndpoint) ? url : nil
        }
        self.init(
            title: endpoint.map(Self.title) ?? location?.lastPathComponent ?? "API", format: Self.graphQLFormat)
        servers = endpoint.map { [Self.server(at: $0)] } ?? []
        docs = schema.docs
        for kind in GraphQLOperation.Kind.allCases where schema.roots[kind] != nil {
            let root = schema.root(of: kind)
            tags.append(Tag(name: kind.heading, docs: root.documentation.text))
            var opened: Set<String> = [root.name]
            for field in root.fields {
                let operation = GraphQLOperation(schema: schema, kind: kind, steps: [.field(field)], servers: servers)
                endpoints += operation.listed(opening: &opened).map(\.endpoint)
            }
        }
    }

    /// The GraphQL fields that a path leads to below a listed operation, such as `repository.issues`.
    /// - Parameter name: The path. `QUERY` or `MUTATION` may stand before it.
    /// - Throws: `CatalogError` if it starts as such a path does, and then leads nowhere.
    public func nestedEndpoints(named name: String) throws -> [Endpoint] {
        guard isGraphQL else { return [] }
        let (first, rest) = name.cut(at: " ")
        let path = rest ?? first
        let starts = endpoints.filter { path.hasPrefix($0.path + ".") && (rest == nil || $0.method.rawValue == first) }
        let results = starts.compactMap(\.graphQL).map { start in
            Result { try path.pieces(between: ".").dropFirst(start.steps.count).reduce(start) { try $0.appending($1) } }
        }
        let found = results.compactMap { try? $0.get() }
        return try (found.isEmpty ? results.map { try $0.get() } : found).map(\.endpoint)
    }

    private static func server(at endpoint: URL) -> APIServer {
        var server = APIServer(address: endpoint.absoluteString, relativeTo: nil)
        server.address = CallSecrets().masking(address: server.address)
        return server
    }

    private static func title(ofGraphQLAt endpoint: URL) -> String { endpoint.origin.cut(at: "://").tail ?? "API" }
}

extension URL {
    /// Whether its path ends as that of a GraphQL endpoint does, such as `/api/graphql` or `/graphql/v1`.
    public var isNamedLikeGraphQLEndpoint: Bool {
        var segments = pathText(escaped: true).lowercased().split(separator: "/")
        if let last = segments.last, last.hasPrefix("v"), Int(last.dropFirst()) != nil { segments.removeLast() }
        return ["graphql", "gql", "graphql.json", "graphql.php"].contains(segments.last)
    }
}
