/// An API as its description tells it: OpenAPI 3, Swagger 2 or a Postman collection.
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
    /// Every way to authenticate that the description defines.
    public internal(set) var securitySchemes: [SecurityScheme] = []
    /// What could not be read, one sentence each. A description with no operations says so here.
    public internal(set) var warnings: [String] = []
    var searchKeys: Deferred<[SearchKey]> = Deferred { [] }

    /// The endpoints under their first tags, declared tags first. Those with none come last, under `Other`.
    public var groups: [(tag: Tag, endpoints: [Endpoint])] {
        let byName = Dictionary(grouping: endpoints) { $0.tags.first ?? "Other" }
        let undeclared = (endpoints.compactMap(\.tags.first) + ["Other"]).map { Tag(name: $0, docs: "") }
        return (tags + undeclared).unique(by: \.name).compactMap { tag in byName[tag.name].map { (tag, $0) } }
    }
}
