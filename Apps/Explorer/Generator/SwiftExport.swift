import LibrettoPlumbing

/// One Swift file for Libretto: routes, their models and paging, a client, and an example of each call.
public struct SwiftExport: Sendable {
    /// The file's source.
    public let text: String

    init(text: String) { self.text = text }

    /// Exports described operations.
    /// - Parameters:
    ///   - baseURL: Replaces the description's servers.
    ///   - variable: The environment variable that holds a scheme's secret.
    ///   - page: A page that the one endpoint returned. Its paging is stated, rather than left to detection, and
    ///     models are inferred from it if the description has none.
    public init(
        catalog: Catalog, endpoints: [Endpoint], baseURL: URL?, page: Page<JSON>?, variable: (SecurityScheme) -> String
    ) throws {
        let endpoints = endpoints.unique(by: \.id)
        guard let first = endpoints.first else { throw ApplicationError("Name at least one operation to export.") }
        let models = Models(hasExamples: true)
        var client = ClientCode(name: Self.clientName(catalog.title, models: models))
        let named = catalog.namesNoScheme ? catalog.securitySchemes : endpoints.flatMap { $0.security.joined() }
        client.schemes = named.sendable
        for scheme in named.sendable { client.schemeVariables[scheme.name] = variable(scheme) }
        if let shared = baseURL ?? CatalogReader.usualServer(of: endpoints) {
            var variables = SecretVariables()
            var server = RenderedRequest(server: shared)
            client.takeSecrets(from: &server, variables: &variables)
        }
        let reader = CatalogReader(catalog, schemas: SchemaReader(models))
        var contents = try reader.read(endpoints, for: client, on: baseURL.map(RouteServer.base) ?? .own)
        if let page, endpoints.count == 1 {
            Self.learn(from: page, at: first.path, for: &contents.operations[0].route, models: models)
        }
        models.finish(schemaNames: catalog.schemaNames)
        text = APIPrinter(contents).file(title: catalog.fullTitle)
    }

    /// Why there is no Swift for a call that opens a WebSocket.
    public static let socketRefusal: ApplicationError = ApplicationError(
        "No Swift is written for a WebSocket or a subscription. In the SDK, client.withWebSocket opens one.")

    /// Exports a call that has no description. The models are inferred from the bodies of the call and its reply.
    /// - Parameters:
    ///   - marked: The request with its credentials, and with its secrets marked.
    ///   - page: The reply as a page, if it has been read as one. Otherwise its paging is detected here.
    /// - Throws: The `NetworkError` of a reply that is a failure, since that tells nothing about the models.
    public init(marked: RenderedRequest, sent request: NetworkRequest, response: NetworkResponse, page: Page<JSON>?)
        throws
    {
        if let error = response.error { throw error }
        let models = Models(hasExamples: true)
        let schemas = SchemaReader(models)
        let origin = URLParts(marked.location.text).root
        let isOriginSecret = marked.location[..<origin.utf8.count].hasSecrets
        let isStream = StreamFormat(mediaType: response.headers.mediaType) != nil
        let page = (page ?? PagingReader.page(of: request, in: response)).flatMap {
            $0.isList(for: request.method) && !isStream ? $0 : nil
        }
        // A secret in the path must not become a type's name.
        let openPath = marked.location[origin.utf8.count...].spans.map { $0.secret == nil ? $0.text : "{}" }
        let subject = Self.noun(of: openPath.joined(), isList: page?.collectionKeyPath != nil)
        let name = models.scope.claim((request.method.rawValue + " " + subject).typeName, suffix: "Request")
        var route = RouteCode(name: name, method: request.method)
        let labels = (isOriginSecret ? "" : request.url.hostText(escaped: true) ?? "").pieces(between: ".").filter {
            $0.utf8.prefix(1).contains { !$0.isDigit }
        }
        var client = ClientCode(name: Self.clientName(labels.dropLast().last ?? "", models: models))
        client.baseURL = isOriginSecret ? nil : origin
        route.stream = StreamReader(schemas: schemas).stream(inferredFrom: response, noun: subject)
        route.output =
            route.stream == nil ? SampleReader(models).output(inferredFrom: response, page: page, noun: subject) : .data
        route.paging = page.flatMap { PagingReader(models: models).paging(of: $0, output: route.output) }
        var reader = CallReader(models: models)
        try reader.read(marked, into: &route, client: &client)
        let title =
            "\(client.baseURL ?? "a server"). The models are inferred from one reply, so a field may have to be made optional"
        models.finish()
        let contents = APIContents(models: models, client: client, operations: [APIContents.Operation(route: route)])
        text = APIPrinter(contents).file(title: title, secrets: reader.secrets)
    }

    /// Gives a described route the paging that a reply showed, and its models if the description has none.
    private static func learn(from page: Page<JSON>, at path: String, for route: inout RouteCode, models: Models) {
        let list = page.isList(for: route.method) ? page : nil
        let reply = page.response
        if [.json, .data].contains(route.output), reply.isSuccess, !reply.body.isEmpty {
            let noun = noun(of: path, isList: list != nil)
            route.output = SampleReader(models).output(inferredFrom: reply, page: list, noun: noun)
            route.paging = nil
        }
        if let list, let observed = PagingReader(models: models).paging(of: list, output: route.usualOutput) {
            route.paging = observed
        }
    }

    /// What a path calls its resource: `stations` for a list at `/v1/stations.json`, and `station` for `/stations/7`.
    private static func noun(of path: String, isList: Bool) -> String {
        let segments = path.pieces(between: "/").map { $0.cut(at: ".").head }
        let noun =
            segments.last {
                (1..<30).contains($0.utf8.count) && !$0.utf8.contains { $0.isDigit || "%{".utf8.contains($0) }
            } ?? "root"
        return isList || noun.singular.hasSuffix("Item") ? noun : noun.singular
    }

    private static func clientName(_ title: String, models: Models) -> String {
        let words = title.words.filter { $0.uppercased() != "API" }.prefix(3)
        return models.scope.claim(((words.isEmpty ? ["Server"] : words) + ["API"]).joined(separator: " ").typeName)
    }
}

extension RenderedRequest {
    /// A server's address with its secrets marked, and with its login apart.
    init(server: URL) {
        self = CallSecrets().marking(RenderedRequest(method: .get, address: SpannedText(server.absoluteString)))
    }
}

extension Endpoint {
    /// Its server. It is `nil` also for one that holds an environment's secret, which is not written out.
    var openServer: URL? {
        servers.contains { $0.url != nil && $0.address.containsBytes(of: "{{") } ? nil : try? baseURL()
    }
}
