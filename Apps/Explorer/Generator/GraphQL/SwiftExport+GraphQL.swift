import LibrettoPlumbing

extension SwiftExport {
    /// Exports GraphQL operations, each with the fields or the query that its call has. No value of a call is written.
    /// - Parameter baseURL: Replaces the schema's server.
    public init(graphQL specs: [CallSpec], title: String, baseURL: URL?) throws {
        var scope = Scope.types(besides: [])
        var client = ClientCode(name: scope.claim("GraphQLServer"))
        if let url = baseURL ?? specs.first?.endpoint?.openServer {
            var (server, variables) = (RenderedRequest(server: url), SecretVariables())
            client.takeSecrets(from: &server, variables: &variables)
            client.baseURL = server.address.text
            // A schema names no way to sign in. The server's name keeps one API's token from going to the next.
            let words = ["graphql"] + url.origin.asciiWords(splittingCase: false).dropFirst() + ["token"]
            let variable = words.joined(separator: "_").uppercased()
            client.docs = "Makes the client, which sends \(variable) as a bearer token if that is set.".comment()
            client.add(variable, authorization: "Bearer ")
        }
        let routes = try specs.compactMap { given -> GraphQLRoutePrinter? in
            var spec = CallSpec(given.target)
            spec.values = given.values.filter { $0.key == .selection || $0.key == .graphQLQuery }
            guard let query = try spec.graphQLQuery(declaresAll: true) else { return nil }
            if query.kind == .subscription { throw Self.socketRefusal }
            let subject = query.isTyped ? query.members[0].key : query.operation.name
            return GraphQLRoutePrinter(query, name: scope.claim((subject + " " + query.kind.rawValue).typeName))
        }
        let maker = "let client = \(client.name).client(\(client.baseURL == nil ? "baseURL: url" : ""))"
        let usage = ([maker] + routes.prefix(1).map(\.usage)).map { "//     " + $0 }
        let head = "Libretto routes for \(title).".comment("//") + ["//"] + usage
        let groups = [head, ["import Libretto"]] + routes.map(\.declaration) + [ClientPrinter(client).declaration]
        self.init(text: groups.sourceText)
    }
}
