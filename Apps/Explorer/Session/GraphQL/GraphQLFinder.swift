import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// Asks a server for its GraphQL schema.
///
/// That takes a POST, which could change data anywhere else. So an address gets one only if it is named like an
/// endpoint, or has answered a GET as one.
struct GraphQLFinder {
    private static let usualPaths: [String] = ["graphql", "api/graphql", "v1/graphql", "query"]
    private static let consoles: [String] = ["graphiql", "graphql playground", "graphql-playground", "apollo-server"]

    /// Each may be redirected once.
    static var mostProbesPerFolder: Int { 2 * usualPaths.count }

    let send: (NetworkRequest) async throws -> NetworkResponse

    /// The reply that holds the schema, or `nil` if the address is no GraphQL endpoint.
    /// - Throws: `IntrospectionRefusal`, or a `NetworkError` if the server wants to know who is calling.
    func introspect(_ url: URL) async throws -> NetworkResponse? {
        var request = NetworkRequest(method: .post, url: url)
        request.headers = ["Content-Type": "application/json", "Accept": "application/json"]
        request.body = .data(JSON(members: [("query", JSON(GraphQLIntrospection.query))]).data)
        request.isRepeatable = true
        let response = try await exchange(request)
        if response.isSuccess, (try? JSON(parsing: response.body)).map(GraphQLIntrospection.holdsSchema) ?? false {
            return response
        }
        if Diagnosis.isRefusal(status: response.status), let error = response.error { throw error }
        guard response.isSuccess || [400, 422].contains(response.status),
            let error = response.graphQLFailure?.graphQLErrors.first
        else { return nil }
        let words = (error.message + " " + (error.code ?? "")).lowercased()
        let isAboutCaller = ["auth", "forbidden", "denied", "token", "log in", "logged in"].contains(
            where: words.containsBytes)
        guard !isAboutCaller || words.containsBytes(of: "introspection") else {
            throw NetworkError(.unauthorized, "The server shows its schema only after a sign-in.", response: response)
        }
        throw IntrospectionRefusal(endpoint: response.url ?? url, message: error.message)
    }

    /// The schema of an address whose reply to a GET is that of an endpoint.
    func schema(at url: URL, answering reply: NetworkResponse) async throws -> NetworkResponse? {
        guard NetworkRequest(url: url)[query: "query"] == nil else { return nil }
        let isData = reply.isSuccess && !Self.isPage(reply) && reply.graphQLFailure == nil
        guard !isData, url.isNamedLikeGraphQLEndpoint || Self.showsEndpoint(reply) else { return nil }
        return try await introspect(url)
    }

    /// The same, or for the root of a server that has nothing else to show, the schema at a usual path.
    func schema(near url: URL, answering reply: NetworkResponse) async throws -> NetworkResponse? {
        if let found = try await schema(at: url, answering: reply) { return found }
        let isRoot = ["", "/"].contains(url.pathText(escaped: true)) && NetworkRequest(url: url).queryItems.isEmpty
        guard isRoot, Self.isPage(reply) || [404, 405].contains(reply.status) else { return nil }
        return try await search(in: url.folders)
    }

    /// The schema at one of the usual paths in these folders.
    func search(in folders: [URL]) async throws -> NetworkResponse? {
        let guesses = folders.flatMap { folder in Self.usualPaths.compactMap { URL(address: $0, relativeTo: folder) } }
        for url in guesses.unique(by: { $0 }) {
            var probe = NetworkRequest(url: url, headers: ["Accept": "application/json"])
            probe[query: "query"] = "{__typename}"
            let reply: NetworkResponse
            do { reply = try await exchange(probe) } catch is NetworkError { continue }
            let isAnswered = (try? JSON(parsing: reply.body))?["data"]["__typename"].string != nil
            let wantsPost = url.isNamedLikeGraphQLEndpoint && [400, 405].contains(reply.status)
            if isAnswered || wantsPost || Self.showsEndpoint(reply), let found = try await introspect(url) {
                return found
            }
        }
        return nil
    }

    /// Frameworks redirect to the same path with or without its last slash, which a search does not follow by itself.
    private func exchange(_ request: NetworkRequest) async throws -> NetworkResponse {
        let response = try await send(request)
        guard (300..<400).contains(response.status),
            let target = response.headers["Location"].flatMap({ URL(address: $0, relativeTo: request.url) }),
            target.liesBelow(request.url), request.url.liesBelow(target)
        else { return response }
        var again = request
        again.url = target
        return try await send(again)
    }

    private static func isPage(_ reply: NetworkResponse) -> Bool {
        reply.isSuccess && reply.headers.mediaType == "text/html"
    }

    /// Whether it is a page for typing queries, or the complaint that none was sent.
    private static func showsEndpoint(_ reply: NetworkResponse) -> Bool {
        let text = String(decoding: reply.body.prefix(16 << 10), as: UTF8.self).lowercased()
        if isPage(reply) { return consoles.contains(where: text.containsBytes) }
        let isComplaint = [400, 405].contains(reply.status) || (reply.isSuccess && reply.graphQLFailure != nil)
        return isComplaint
            && ["graphql", "must provide query", "must provide a query"].contains(where: text.containsBytes)
    }
}

extension GraphQLFinder {
    init(client: NetworkClient) { self.init { try await client.response(for: BasicRequest($0)) } }
}

/// Answers the request for a description with the schema, where its address is that of a GraphQL API. What caches and
/// reads descriptions then needs to know nothing of introspection.
struct SchemaInPlaceOfFile: Interceptor {
    let source: URL

    func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
        guard request.url == source else { return try await next(request, context: context) }
        let finder = GraphQLFinder { try await next($0, context: context) }
        guard !source.isNamedLikeGraphQLEndpoint else {
            if let schema = try await finder.introspect(source) { return schema }
            return try await next(request, context: context)
        }
        let reply = try await next(request, context: context)
        return try await finder.schema(near: source, answering: reply) ?? reply
    }
}

/// A GraphQL server that does not tell its schema.
struct IntrospectionRefusal: Error, CustomStringConvertible {
    let endpoint: URL
    let message: String

    var description: String {
        let shown = Redactor().url(endpoint)
        return """
            \(shown) is a GraphQL endpoint, and its introspection is off.
            The server says: \(message.prefix(300))
            Ask for its schema as an SDL or introspection file, and name both: schema.graphql --base \(shown)
            If it shows the schema to those who have signed in, -H can give a token.
            """
    }
}
