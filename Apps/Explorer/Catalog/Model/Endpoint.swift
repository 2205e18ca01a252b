/// One operation of an API: a method on a path.
public struct Endpoint: Sendable, Identifiable {
    /// The parts that are read only when an endpoint is opened.
    struct Details: Sendable {
        var parameters: [Parameter] = []
        var bodies: [Content] = []
        var requiresBody: Bool = false
        var responses: [Response] = []
    }

    /// A name that no other endpoint of the catalog has, and that `Catalog.endpoint(named:)` finds.
    public internal(set) var id: String = ""
    /// The description's `operationId`, or the name of a Postman request.
    public let operationID: String?
    /// The request's method.
    public let method: HTTPMethod
    /// The path below the server, with `{name}` for each path parameter.
    public let path: String
    /// One line about it. It may be empty.
    public let summary: String
    /// The longer text, usually in Markdown.
    public let docs: String
    /// Its tags, or the folder of a Postman request.
    public let tags: [String]
    /// Whether the description advises against it.
    public let isDeprecated: Bool
    /// Its own servers, or else the catalog's.
    public let servers: [APIServer]
    /// The ways to authenticate. Any one will do, and needs all of its schemes. An empty one needs nothing.
    public let security: [[SecurityScheme]]
    let details: Deferred<Details>

    /// The method and the path, as in `GET /pets/{id}`.
    public var signature: String { "\(method.rawValue) \(path)" }
    /// Everything that it takes outside the body. Each `{name}` of the path is here, declared or not.
    public var parameters: [Parameter] { details.value.parameters }
    /// The bodies that it accepts, the easiest to write first: JSON, a form, multipart, then the rest.
    public var bodies: [Content] { details.value.bodies }
    /// Whether a request must have a body.
    public var requiresBody: Bool { details.value.requiresBody }
    /// The documented responses, in the order written.
    public var responses: [Response] { details.value.responses }

    /// The 2xx response with the lowest status, or else the default one.
    public var success: Response? {
        responses.filter { $0.status.hasPrefix("2") }.min { $0.status < $1.status }
            ?? responses.first { $0.status == "default" }
    }

    /// The first of its servers that has a whole address. Throws a `CatalogError` that asks for `--base` if none has.
    public func baseURL() throws -> URL {
        if let url = servers.lazy.compactMap(\.url).first { return url }
        let cause = servers.first.map { "The description's server, \($0.address), is not a whole address." }
        throw CatalogError(.noServer, (cause ?? "The description names no server.") + " Give one with --base URL.")
    }
}
