import LibrettoPlumbing

extension Catalog {
    /// Opens a local Postman collection for a run. It is `nil` for an address, and for any other kind of description.
    /// - Throws: `CatalogError` if the file cannot be read.
    public init?(collectionAt path: String, environment: HTTPFileEnvironment) throws {
        guard !path.containsBytes(of: "://"), !path.hasPrefix("@") else { return nil }
        let location = URL(filePath: path == "-" ? "/dev/stdin" : path).absoluteURL
        let data = try LocalFile.read(location, limits: DescriptionLimits(), allowsPipes: true)
        let saved = environment.variables
        let given = saved.scope(ofTyped: environment.given.mapValues { Template.literal($0) }, declared: [])
        try self.init(data, from: location, environment: saved.overridden(by: given))
        guard source == nil else { return nil }
    }
}

/// Reads a Postman collection, 2.0 or 2.1: each request is an endpoint, and its folder is its tag.
struct PostmanReader {
    private let root: JSON
    private let title: String
    private let directory: URL?
    private let environment: TemplateVariables

    init(_ json: JSON, location: URL?, environment: TemplateVariables, fallbackTitle: String) {
        self.environment = environment
        // Standard input and pipes have paths too, in folders that are not the collection's.
        let isStored =
            location.map { $0.isFileURL && !["/dev/", "/proc/"].contains(where: $0.path.hasPrefix) } ?? false
        directory = isStored ? location?.deletingLastPathComponent() : nil
        root = json["info"].exists ? json : json["collection"]
        title = root["info"]["name"].scalarText?.singleLine ?? fallbackTitle
    }

    func catalog() -> Catalog {
        let info = root["info"]
        let isOlder = (info["schema"].string ?? "").contains("v2.0")
        var catalog = Catalog(title: title, format: isOlder ? "Postman 2.0" : "Postman 2.1")
        catalog.version = info["version"].scalarText ?? ""
        catalog.docs = info.postmanDocs
        var start = PostmanScope(title: title, directory: directory, environment: environment)
        start.hasSetters = root.mentions("exec")
        var pending = [(item: root, scope: start, depth: 0)]
        while let (item, outer, depth) = pending.popLast() {
            var scope = outer.entering(item)
            let name = item["name"].scalarText?.singleLine ?? ""
            let owner = depth == 0 ? " of the collection" : " of the folder '\(name)'"
            scope.addScripts(of: item, owner: item["request"].present == nil ? owner : "")
            if item["request"].present != nil {
                catalog.endpoints.append(PostmanRequest(item: item, scope: scope.entering(item["request"])).endpoint)
            } else if depth == 0 || item["item"].kind == .array {
                if depth > 0 {
                    scope.folder = scope.folder.map { "\($0) / \(name)" } ?? name
                    catalog.tags.append(Catalog.Tag(name: scope.folder ?? name, docs: item.postmanDocs))
                }
                pending += item["item"].elements.reversed().map { ($0, scope, depth + 1) }
            } else {
                let reason = "The item '\(name)' is neither a request nor a folder, so it was not read."
                catalog.warnings.append(reason)
                if item["event"].count > 0 {
                    catalog.unreadBlocks.append(UnreadBlock(name: name, line: 0, reason: reason))
                }
            }
        }
        catalog.servers = catalog.endpoints.flatMap(\.servers).unique { $0 }
        catalog.securitySchemes = catalog.endpoints.flatMap { $0.security.joined() }.unique { $0 }
        return catalog
    }
}

extension JSON {
    /// A Postman description is a string, or an object with `content`.
    var postmanDocs: String { self["description"].scalarText ?? self["description"]["content"].scalarText ?? "" }
}
