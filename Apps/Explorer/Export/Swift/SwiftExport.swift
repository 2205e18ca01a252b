import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// One Swift file for Libretto: routes, their models and paging, a client, and an example of each call.
public struct SwiftExport: Sendable {
    /// The file's source.
    public let text: String

    /// Exports described operations.
    /// - Parameters:
    ///   - session: Its base URL replaces the description's servers, and its profile names the secrets' variables.
    ///   - page: A page that the one endpoint returned. Its paging is stated, rather than left to detection, and
    ///     models are inferred from it if the description has none.
    public init(catalog: Catalog, endpoints: [Endpoint], in session: Session, page: Page<JSON>? = nil) throws {
        let baseURL = session.baseURL
        var seen: Set<String> = []
        let endpoints = endpoints.filter { seen.insert($0.id).inserted }
        guard let first = endpoints.first else { throw ExportError("Name at least one operation to export.") }
        var models = Models()
        var routes = endpoints.map {
            RouteCode(name: models.scope.claim(RouteCode.name(for: $0), suffix: "Request"), method: $0.method)
        }
        var client = ClientCode(name: Self.clientName(catalog.title, models: &models))
        let shared = baseURL ?? Self.server(of: first)
        if let shared {
            var variables = SecretVariables()
            let address = AddressParts(shared)
            let query = client.takeSecrets(from: address, variables: &variables).map(\.written).joined(separator: "&")
            client.baseURL = address.origin + address.path + (query.isEmpty ? "" : "?" + query)
        }
        for (index, endpoint) in endpoints.enumerated() { routes[index].describeOutput(of: endpoint, models: &models) }
        let list = page.flatMap { endpoints.count == 1 && $0.isList(for: first.method) ? $0 : nil }
        if endpoints.count == 1, [.json, .data].contains(routes[0].output), let reply = page?.response,
            reply.isSuccess, !reply.body.isEmpty
        {
            let noun = Self.noun(of: first.path, isList: list != nil)
            routes[0].output = models.output(inferredFrom: reply, page: list, noun: noun)
        }
        for (index, endpoint) in endpoints.enumerated() {
            try Task.checkCancellation()
            try routes[index].describeInput(of: endpoint, models: &models, hasOwnServer: baseURL == nil)
            routes[index].stream = StreamCode(endpoint, named: routes[index].name, models: &models)
            let output = routes[index].output
            let observed = list.flatMap { PagingCode($0, output: output, models: models) }
            routes[index].paging = observed ?? PagingCode(endpoint, output: output, models: models)
            if baseURL == nil, !routes[index].hasOwnServer, let own = Self.server(of: endpoint), own != shared {
                routes[index].settings.append(
                    "let baseURL = " + (AddressParts(own).origin + AddressParts(own).path).literal)
            }
            for scheme in endpoint.security.joined() {
                client.add(scheme, variable: session.credentials.variable(for: scheme))
            }
        }
        let title = catalog.title + (catalog.version.isEmpty ? "" : " " + catalog.version)
        text = Self.file(title: title, routes: routes, client: client, models: models, variables: nil)
    }

    /// Exports a call that has no description. The models are inferred from the bodies of the call and its reply.
    /// - Parameters:
    ///   - page: The reply as a page, if it has been read as one. Otherwise its paging is detected here.
    /// - Throws: The `NetworkError` of a reply that is a failure, since that tells nothing about the models.
    public init(call: PreparedCall, response: NetworkResponse, page: Page<JSON>? = nil) throws {
        if let error = response.error { throw error }
        let request = call.request
        var models = Models()
        var variables = try SecretVariables(for: call)
        let address = AddressParts(request.url)
        let isStream = StreamFormat(mediaType: response.headers.mediaType) != nil
        let page = (page ?? PagingCode.page(of: request, in: response)).flatMap {
            $0.isList(for: request.method) && !isStream ? $0 : nil
        }
        // A secret in the path must not become a type's name.
        let openPath = variables.pieces(ofPath: address.path).map {
            if case .text(let text) = $0 { text } else { "{}" }
        }
        let subject = Self.noun(of: openPath.joined(), isList: page?.collectionKeyPath != nil)
        let name = models.scope.claim((request.method.rawValue + " " + subject).typeName, suffix: "Request")
        var route = RouteCode(name: name, method: request.method)
        let labels = (request.url.host() ?? "").pieces(between: ".").filter {
            $0.utf8.prefix(1).contains { !$0.isDigit }
        }
        var client = ClientCode(name: Self.clientName(labels.dropLast().last ?? "", models: &models))
        client.baseURL = address.origin
        route.stream = StreamCode(inferredFrom: response, noun: subject, models: &models)
        route.output = route.stream == nil ? models.output(inferredFrom: response, page: page, noun: subject) : .data
        route.paging = page.flatMap { PagingCode($0, output: route.output, models: models) }
        try route.describe(call, client: &client, variables: &variables, models: &models)
        let title = "\(address.origin). The models are inferred from one reply, so a field may have to be made optional"
        text = Self.file(title: title, routes: [route], client: client, models: models, variables: variables)
    }

    /// `nil` also for a server that holds an environment's secret, which is not written out.
    private static func server(of endpoint: Endpoint) -> URL? {
        endpoint.servers.contains { $0.url != nil && $0.address.containsBytes(of: "{{") }
            ? nil : try? endpoint.baseURL()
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

    private static func clientName(_ title: String, models: inout Models) -> String {
        let words = title.words.filter { $0.uppercased() != "API" }.prefix(3)
        return models.scope.claim(((words.isEmpty ? ["Server"] : words) + ["API"]).joined(separator: " ").typeName)
    }

    private static func file(
        title: String, routes: [RouteCode], client: ClientCode, models: Models, variables: SecretVariables?
    ) -> String {
        var models = models
        models.chooseClasses()
        let examples = routes.map { route in
            var writer = ExampleWriter(models: models, variables: variables)
            return route.example(writer: &writer)
        }
        let usage = routes.prefix(1).map { "//     try await \($0.name).example(client: \(client.usage))" }
        let head = [("Libretto routes for " + title + ".").comment("//") + ["//"] + usage, ["import Libretto"]]
        let groups = head + routes.map { $0.declaration(models: models) } + [client.declaration] + examples
        return (groups + models.declarations).map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
    }
}
