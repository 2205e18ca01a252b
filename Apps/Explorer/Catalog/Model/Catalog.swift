import LibrettoPlumbing

/// An API as its description tells it: OpenAPI 3, Swagger 2, a GraphQL schema or a Postman collection.
///
/// All of its text comes from the description, control characters included.
public struct Catalog: Sendable {
    /// A heading that endpoints are listed under.
    public struct Tag: Hashable, Sendable {
        /// The name that endpoints use.
        public let name: String
        /// What the description says about it.
        public let docs: String
    }

    /// The API's name, or else the file's.
    public internal(set) var title: String
    /// The API's own version. It may be empty.
    public internal(set) var version: String = ""
    /// The introduction, usually in Markdown.
    public internal(set) var docs: String = ""
    /// The kind of description, such as `OpenAPI 3.1.0`.
    public internal(set) var format: String
    /// Where the API is served. An endpoint may have its own.
    public internal(set) var servers: [APIServer] = []
    /// The declared tags, in the order written.
    public internal(set) var tags: [Tag] = []
    /// Every operation, in the order written.
    public internal(set) var endpoints: [Endpoint] = []
    /// The requests of a `.http` file that others take values from, by their `# @name`.
    var endpointsGivingValues: [String: Endpoint] = [:]
    /// Every way to authenticate that the description defines.
    public internal(set) var securitySchemes: [SecurityScheme] = []
    /// The other files that its references led to.
    public internal(set) var referencedFiles: [URL] = []
    /// The names of the schemas that the description defines, in the order written.
    public internal(set) var schemaNames: [String] = []
    /// What could not be read, one sentence each. A description with no operations says so here.
    public internal(set) var warnings: [String] = []
    /// The blocks of a `.http` file that have no endpoint, by their lines. Each is among the `warnings` too.
    public internal(set) var unreadBlocks: [UnreadBlock] = []
    /// Those of the `warnings` that tell of an overlay's action that matched nothing.
    public internal(set) var overlayWarnings: [String] = []
    /// The files of the overlays that it was read with, in order.
    public internal(set) var overlayFiles: [String] = []
    /// The first file of an OpenAPI or Swagger description, after its overlays, and where it came from.
    var source: (root: Node, location: URL?)?
    /// Each schema is read once, however many replies are held to it.
    private(set) var rules: Lock<SchemaRules> = Lock(SchemaRules())
    private(set) var paths: Deferred<PathIndex> = Deferred { PathIndex([]) }
    private var searchKeys: Deferred<[SearchKey]> = Deferred { [] }
    private var served: Deferred<[String: Set<SecurityScheme>]> = Deferred { [:] }
    private var scripts: Deferred<ScriptIndex> = Deferred { ScriptIndex() }

    init(title: String, format: String) {
        self.title = title
        self.format = format
    }

    /// The first of its servers that has a whole address.
    public var serverURL: URL? { servers.lazy.compactMap(\.url).first }

    /// The origins that its operations go to, each with the schemes that those accept.
    public var schemesByOrigin: [String: Set<SecurityScheme>] { served.value }

    /// What the scripts of its requests set.
    public var scriptIndex: ScriptIndex { scripts.value }

    /// Whether it is a collection or a `.http` file.
    public var holdsSavedRequests: Bool { endpoints.first?.saved != nil }

    /// The endpoints under their first tags, declared tags first. Those with none come last, under `Other`.
    public var groups: [(tag: Tag, endpoints: [Endpoint])] {
        let byName = Dictionary(grouping: endpoints) { $0.tags.first ?? "Other" }
        let undeclared = (endpoints.compactMap(\.tags.first) + ["Other"]).map { Tag(name: $0, docs: "") }
        return (tags + undeclared).unique(by: \.name).compactMap { tag in byName[tag.name].map { (tag, $0) } }
    }

    /// The endpoints that match every word of `query`, best first. An empty query gives them all, in order.
    ///
    /// A word matches the method, part of the path, summary, operationId or tags, or letters of the path or summary
    /// in order. A word that is a method, such as `post`, keeps to that method if any match has it.
    public func search(_ query: String) -> [Endpoint] {
        let words = query.lowercased().split(whereSeparator: \.isWhitespace).map { Array($0.utf8) }
        guard !words.isEmpty else { return endpoints }
        var matches = searchKeys.value.enumerated().compactMap { index, key in
            key.score(words).map { (index: index, score: $0, hasMethod: words.contains(key.method)) }
        }
        if words.count > 1, matches.contains(where: \.hasMethod) { matches.removeAll { !$0.hasMethod } }
        return matches.sorted { $0.score > $1.score }.map { endpoints[$0.index] }
    }

    /// The endpoint with an `id`, an operationId, or a method and path such as `GET /pets/{id}`.
    /// - Throws: `CatalogError`, with the nearest names if none matches and with the choices if several do.
    public func endpoint(named name: String) throws -> Endpoint {
        if let block = unreadBlocks.first(where: { $0.name == name }) {
            throw CatalogError(
                .malformed,
                "'\(name)' cannot be read. " + (block.line == 0 ? "" : "Line \(block.line): ") + block.reason)
        }
        let normalized = Self.normalized(signature: name)
        // From the strictest to the loosest. The first rule that matches anything decides.
        let rules: [(Endpoint) -> Bool] = [
            { $0.id == name },
            { $0.operationID == name || $0.signature == name },
            {
                $0.operationID?.lowercased() == name.lowercased()
                    || Self.normalized(signature: $0.signature) == normalized
            },
        ]
        guard let matches = rules.lazy.map({ endpoints.filter($0) }).first(where: { !$0.isEmpty }) else {
            let nested = try nestedEndpoints(named: name)
            if nested.count == 1 { return nested[0] }
            let names = endpoints.flatMap { [$0.operationID, $0.signature].compactMap { $0 } }
            let alike = Spelling.nearest(to: name, among: names) + search(name).prefix(3).map(\.id)
            let near = (nested.map(\.signature) + alike).unique { $0 }
            let advice = near.isEmpty ? "`libretto endpoints` lists them." : Spelling.suggestion(Array(near.prefix(3)))
            let lines =
                ["The description has no operation '\(name)'. \(advice)"] + unreadBlocks.prefix(5).map(\.warning)
            throw CatalogError(.unknownEndpoint, lines.joined(separator: "\n"))
        }
        guard matches.count == 1 else {
            let choices = matches.map { "'\($0.id)'" }.listed()
            throw CatalogError(.unknownEndpoint, "Several operations match '\(name)'. Name one of \(choices).")
        }
        return matches[0]
    }

    /// Prepares the look-ups. Call it once every endpoint has been read.
    mutating func indexEndpoints() {
        assignIDs()
        paths = Deferred { [endpoints] in PathIndex(endpoints) }
        searchKeys = Deferred { [endpoints] in endpoints.map(SearchKey.init) }
        scripts = Deferred { [endpoints] in ScriptIndex(endpoints) }
        served = Deferred { [endpoints] in
            let pairs = endpoints.compactMap { try? ($0.baseURL().origin, Set($0.security.joined())) }
            return Dictionary(pairs) { $0.union($1) }
        }
    }

    /// Gives each endpoint its operationId if that is unique, or else its method and path, numbered if need be.
    private mutating func assignIDs() {
        let names = endpoints.flatMap { Set([$0.operationID, $0.signature].compactMap { $0 }) }
        let uses = Dictionary(names.map { ($0, 1) }, uniquingKeysWith: +)
        var numbers: [String: Int] = [:]
        for index in endpoints.indices {
            let signature = endpoints[index].signature
            var id = [endpoints[index].operationID, signature].compactMap { $0 }.first { uses[$0] == 1 }
            while id == nil {
                numbers[signature, default: 0] += 1
                let numbered = "\(signature) #\(numbers[signature, default: 0])"
                if uses[numbered] == nil { id = numbered }
            }
            endpoints[index].id = id ?? signature
        }
    }

    /// A method and path without what people vary: the method's case, outer slashes and the names of parameters.
    private static func normalized(signature: String) -> [String] {
        let (method, path) = signature.singleLine.cut(at: " ")
        let withoutNames = PlaceholderText(path ?? "").filled { _ in "{}" }
        return [method.uppercased()] + withoutNames.split(separator: "/").map(String.init)
    }
}
