import LibrettoPlumbing

/// Reads operations of a description.
struct CatalogReader {
    private typealias Operation = APIContents.Operation

    private let catalog: Catalog
    private let schemas: SchemaReader

    init(_ catalog: Catalog, schemas: SchemaReader) {
        self.catalog = catalog
        self.schemas = schemas
    }

    /// Every operation, for a module. All are read whichever are wanted, so that no type depends on the choice.
    /// - Parameter baseURL: Replaces every server of the description.
    static func contents(of catalog: Catalog, module: String, baseURL: URL?, types: [String: String]) throws
        -> APIContents
    {
        guard !catalog.isGraphQL else {
            throw UsageError("A package is not made from a GraphQL schema. libretto swift SOURCE FIELD… prints routes.")
        }
        let overrides = try TypeOverrides(types)
        let models = Models(hasExamples: false, customTypes: overrides.topLevelNames)
        // A type with a module's name would keep users from naming that module.
        for name in [module, module + "Testing"] { _ = models.scope.claim(name) }
        var client = ClientCode(name: models.scope.claim(module + (module.hasSuffix("API") ? "Server" : "API")))
        client.docs = [catalog.fullTitle.comment(), catalog.docs.documentation].paragraphs
        client.schemes = (catalog.securitySchemes + catalog.endpoints.flatMap { $0.security.joined() }).sendable
        let reader = CatalogReader(catalog, schemas: SchemaReader(models, overrides: overrides))
        let endpoints = catalog.endpoints.filter { $0.saved?.opensSocket != true }
        let contents = try reader.read(endpoints, for: client, on: baseURL.map(RouteServer.base) ?? .ofClient)
        try overrides.check()
        models.finish(schemaNames: catalog.schemaNames)
        return contents
    }

    /// The routes for `endpoints`, and `client` with what they tell about it. The models are not finished.
    func read(_ endpoints: [Endpoint], for client: ClientCode, on server: RouteServer) throws -> APIContents {
        var client = client
        client.baseURL = (server.baseURL ?? Self.usualServer(of: endpoints)).map(Self.address)
        client.followsRedirects = endpoints.allSatisfy { $0.saved?.followsRedirects ?? true }
        let schemeNames = client.schemes?.map(\.name) ?? []
        let namesNoScheme = catalog.namesNoScheme
        let operations = try named(endpoints).map { endpoint, name in
            try Task.checkCancellation()
            var operation = Operation(route: RouteCode(name: name, method: endpoint.method), endpoint: endpoint)
            try EndpointReader(schemas: schemas).read(endpoint, into: &operation.route, on: server)
            let own = endpoint.openServer.map(Self.address)
            if server.baseURL == nil, client.baseURL != nil, own != client.baseURL { operation.ownServer = own }
            let accepted = Set(endpoint.security.joined().map(\.name))
            operation.schemeNames = schemeNames.filter { namesNoScheme || accepted.contains($0) }
            return operation
        }
        guard !schemas.records.isExhausted else {
            throw ApplicationError("The description needs more than 100,000 types.")
        }
        client.ownServers = operations.compactMap(\.ownServer).unique { $0 }
        client.usualSchemeNames = Self.commonest(operations.map(\.schemeNames)) ?? []
        return APIContents(models: schemas.models, client: client, operations: operations)
    }

    /// An operation with no server of its own is not sent to that of the others on a guess.
    static func usualServer(of endpoints: [Endpoint]) -> URL? {
        let servers = endpoints.compactMap(\.openServer)
        return servers.count == endpoints.count ? commonest(servers) : nil
    }

    /// Each operation, followed by one for each further body and for a stream that it may send instead.
    private func named(_ endpoints: [Endpoint]) -> [(endpoint: Endpoint, name: String)] {
        let models = schemas.models
        var names: [String: String] = [:]
        for endpoint in (catalog.endpoints + endpoints).unique(by: \.id) {
            names[endpoint.id] = models.scope.claim(EndpointReader.name(for: endpoint), suffix: "Request")
        }
        return endpoints.flatMap { endpoint in
            let name = names[endpoint.id, default: ""]
            let variants = Self.variants(of: endpoint).map { ($0.endpoint, models.scope.claim(name + $0.suffix)) }
            return [(endpoint, name)] + variants
        }
    }

    private static func variants(of endpoint: Endpoint) -> [(endpoint: Endpoint, suffix: String)] {
        guard endpoint.saved == nil else { return [] }
        let bodies = endpoint.bodies.unique(by: \.noun)
        var variants = bodies.dropFirst().map { (endpoint: endpoint.sending($0), suffix: "As" + $0.noun) }
        let replies = endpoint.success?.contents ?? []
        if replies.first?.streamFormat == nil, let stream = replies.first(where: { $0.streamFormat != nil }) {
            variants.append((endpoint.receiving(stream), "Streaming"))
        }
        return variants
    }

    /// Without a login or a secret in its query, which are not written out.
    private static func address(_ url: URL) -> String {
        var server = RenderedRequest(server: url)
        server.removeSecretQueryItems()
        return server.address.text
    }

    /// The first of those that occur most often.
    private static func commonest<Value: Hashable>(_ values: [Value]) -> Value? {
        let counts = Dictionary(values.map { ($0, 1) }, uniquingKeysWith: +)
        let highest = counts.values.max()
        return values.first { counts[$0] == highest }
    }
}

extension Catalog {
    var fullTitle: String { version.isEmpty ? title : title + " " + version }

    /// A description that defines schemes and never names one still means them to be used.
    var namesNoScheme: Bool { endpoints.allSatisfy(\.security.isEmpty) }
}

extension [SecurityScheme] {
    /// Those that Libretto can send, each once.
    var sendable: Self { filter { $0.kind.slot != nil }.unique(by: \.name) }
}
