import LibrettoPlumbing

/// Reads OpenAPI 3 and Swagger 2, which list their operations in the same way.
struct OpenAPIReader {
    private let root: Node
    private let isSwagger: Bool
    /// The 1 of OpenAPI 3.1.
    private let minorVersion: Int
    private let title: String
    private let servers: ServerReader
    private let security: SecurityReader

    private static let methods: Set<String> = [
        "get", "put", "post", "delete", "options", "head", "patch", "trace", "query",
    ]

    init(root: Node, isSwagger: Bool, location: URL?, fallbackTitle: String) {
        self.root = root
        self.isSwagger = isSwagger
        minorVersion = root.text("openapi").pieces(between: ".").dropFirst().first.flatMap { Int($0) } ?? 0
        let named = root["info"].resolved.text("title").singleLine
        title = named.isEmpty ? fallbackTitle : named
        servers = ServerReader(root: root, isSwagger: isSwagger, location: location)
        security = SecurityReader(root: root, title: title)
    }

    func catalog() -> Catalog {
        let format = isSwagger ? "Swagger 2.0" : "OpenAPI \(root.text("openapi"))"
        var catalog = Catalog(title: title, format: format)
        catalog.version = root["info"].resolved.text("version")
        catalog.docs = root["info"].resolved.text("description")
        catalog.servers = servers.common
        catalog.securitySchemes = security.schemes
        catalog.schemaNames = (isSwagger ? root["definitions"] : root["components"]["schemas"]).json.keys
        catalog.tags = root["tags"].resolved.elements.map {
            Catalog.Tag(name: $0.text("name"), docs: $0.text("description"))
        }
        if minorVersion > 2 {
            catalog.warnings.append("\(format) is newer than 3.2, so what it adds is not read.")
        }
        let paths = root["paths"].chain
        if let invalid = paths.first(where: { $0.json.present != nil && $0.json.kind != .object }) {
            catalog.warnings.append("\"paths\" is not an object but \(invalid.json.kind), so it was not read.")
        }
        if paths.contains(where: { RepeatedKeys.exist(in: $0.json) }) {
            catalog.warnings.append("A path, or a method of one path, is written twice. Only the first is read.")
        }
        for (path, item) in paths.flatMap(\.members) where path != "$ref" && !path.hasPrefix("x-") {
            read(path: path, item: item, into: &catalog)
        }
        if root.json["x-ms-paths"].count > 0 { catalog.warnings.append("The operations of x-ms-paths are not listed.") }
        if catalog.endpoints.isEmpty, root.json["webhooks"].count > 0 {
            catalog.warnings.append("Webhooks are not listed, since the server sends them.")
        }
        return catalog
    }

    private func read(path: String, item: Node, into catalog: inout Catalog) {
        if item.json.present != nil, item.json.kind != .object {
            catalog.warnings.append("The path \(path) is not an object, so it was not read.")
        }
        let members = item.chain.flatMap(\.members).unique(by: \.key)
        let shared = Dictionary(members.map { ($0.key, $0.value) }) { first, _ in first }
        for (key, value) in members {
            if key == "x-amazon-apigateway-any-method" {
                catalog.warnings.append("\(path) has \(key), which names no one method, so it is not listed.")
            }
            for (method, operation) in Self.operations(under: key, in: value) {
                guard operation.json.kind == .object || operation.json.isNull else {
                    catalog.warnings.append("\(method) \(path) is not an object, so it was not read.")
                    continue
                }
                let operation = operation.resolved
                catalog.endpoints.append(endpoint(method, path, operation: operation, shared: shared))
                let lists = [operation["parameters"], shared["parameters"]].compactMap { $0 }
                for problem in lists.flatMap({ DeclaredParameters.problems(in: $0, isSwagger: isSwagger) }) {
                    catalog.warnings.append("\(method) \(path) has \(problem). It is left out.")
                }
            }
        }
    }

    /// The operations that one member of a path item holds.
    private static func operations(under key: String, in value: Node) -> [(key: String, value: Node)] {
        if methods.contains(key.lowercased()) { return [(key.uppercased(), value)] }
        return key == "additionalOperations" ? value.members : []
    }

    private func endpoint(_ method: String, _ path: String, operation: Node, shared: [String: Node]) -> Endpoint {
        func text(_ key: String) -> String? {
            (operation.json[key].scalarText ?? shared[key]?.json.scalarText).flatMap { $0.isEmpty ? nil : $0 }
        }
        let security = security.requirements(of: operation.json)
        return Endpoint(
            operationID: text("operationId"), method: HTTPMethod(rawValue: method), path: path,
            summary: text("summary")?.singleLine ?? text("description")?.firstLine ?? "",
            docs: text("description") ?? "", tags: operation.json["tags"].texts,
            isDeprecated: operation.json["deprecated"].isTrue,
            servers: servers.servers(of: operation, pathServers: shared["servers"]),
            security: security, statedSecurity: self.security.stated(for: operation.json),
            details: Deferred { details(of: operation, path: path, shared: shared["parameters"], security: security) })
    }

    private func details(of operation: Node, path: String, shared: Node?, security: [[SecurityScheme]])
        -> Endpoint.Details
    {
        let declared = DeclaredParameters(
            operation["parameters"], shared: shared, path: path, schemes: Array(security.joined()))
        var details: Endpoint.Details
        if isSwagger {
            details = SwaggerOperation(node: operation, root: root.json, declared: declared).details
        } else {
            details = OpenAPIOperation(node: operation, declared: declared, minorVersion: minorVersion).details
        }
        let lists = [operation["parameters"], shared].compactMap { $0 }
        let problems =
            lists.flatMap { DeclaredParameters.problems(in: $0, isSwagger: isSwagger) }
            + (lists + [operation["requestBody"]]).flatMap(DeclaredParameters.brokenReferences).map {
                "a reference to \($0), which could not be followed"
            }
            + declared.misplaced.map { "a path parameter '\($0)' that its path has no place for" }
        details.omissions = problems.map { "The operation has \($0). It is left out." }
        details.operation = operation
        return details
    }
}
