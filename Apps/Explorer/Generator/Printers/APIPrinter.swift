/// Writes the declarations for some operations. A file, a package and the plugin differ only in where those go.
struct APIPrinter {
    static let imports: [String] = ["import Libretto", "import LibrettoAPISupport"]

    let contents: APIContents
    let operations: [APIContents.Operation]
    let modelPrinter: ModelPrinter

    /// - Parameter ids: The operations to write, with the types that they need. `nil` stands for all.
    init(_ contents: APIContents, ids: Set<String>? = nil) {
        self.contents = contents
        operations = contents.operations.filter { ids?.contains($0.endpoint?.id ?? "") ?? true }
        modelPrinter = ModelPrinter(contents.models, for: operations.map(\.route))
    }

    var client: [String] { ClientPrinter(contents.client).declaration }

    func declaration(of operation: APIContents.Operation) -> [String] {
        let route = operation.route
        var extras: [(name: String, lines: [String])] = []
        if operation.schemeNames != contents.client.usualSchemeNames {
            let names = [String].list("[", operation.schemeNames.map { [$0.literal] }, "]")
            let docs = "/// The security schemes that it accepts."
            extras.append(("SecuredRoute", [docs] + .computed("public static var schemeNames: [String]", names)))
        }
        if let server = operation.ownServer {
            let docs = "/// Where it goes, unless the client was given a base URL."
            extras.append(("OwnServerRoute", [docs, "public static var server: String { \(server.literal) }"]))
        }
        let innerTypes = modelPrinter.declarations(in: .route(route.name))
        return RoutePrinter(route, models: contents.models).declaration(adding: extras, innerTypes: innerTypes)
            + modelPrinter.alias(of: route.name, isDeprecated: route.isDeprecated)
    }

    /// Everything in one file, with an example of each call.
    /// - Parameter secrets: Set when the examples hold the user's own values.
    func file(title: String, secrets: ExampleSecrets? = nil) -> String {
        let call = "\(contents.client.name).client(\(contents.client.baseURL == nil ? "baseURL: url" : ""))"
        let usage = operations.prefix(1).map { "//     try await \($0.route.name).example(client: \(call))" }
        let head = ("Libretto routes for " + title + ".").comment("//") + ["//"] + usage
        var groups = [head, Self.imports] + operations.map(declaration) + [client]
        groups += operations.map { RoutePrinter($0.route, models: contents.models).example(secrets: secrets) }
        return (groups + modelPrinter.topLevel.map(\.lines)).sourceText
    }
}
