/// One operation of an API: a method on a path.
public struct Endpoint: Sendable, Identifiable {
    /// The parts that are read only when an endpoint is opened.
    struct Details: Sendable {
        var parameters: [Parameter] = []
        var bodies: [Content] = []
        var requiresBody: Bool = false
        var responses: [Response] = []
        var saved: SavedRequest?
        /// What the operation asks for and a call goes without.
        var omissions: [String] = []
        /// Where a description has the operation.
        var operation: Node?
    }

    /// A name that no other endpoint of the catalog has, and that `Catalog.endpoint(named:)` finds.
    public internal(set) var id: String = ""
    /// The description's `operationId`, or the name of a Postman request.
    public let operationID: String?
    /// The request's method. A GraphQL operation has `QUERY` or `MUTATION` here, and is posted.
    public let method: HTTPMethod
    /// The path below the server, with `{name}` for each path parameter. A GraphQL operation has its name here.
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
    /// The same as the description writes it, with scopes.
    var statedSecurity: JSON = .missing
    var details: Deferred<Details>
    /// Set if it is a field of a GraphQL schema.
    public internal(set) var graphQL: GraphQLOperation?
    /// Those of a saved request.
    public internal(set) var scripts: RequestScripts = RequestScripts()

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

    /// The request as it was saved, if the endpoint is one of a collection or a `.http` file.
    public var saved: SavedRequest? { details.value.saved }

    /// The request before any value is typed for it. A described path has a variable for each parameter.
    public var plan: RequestPlan {
        if let saved { return saved.plan }
        if graphQL != nil { return RequestPlan(method: .post) }
        var plan = RequestPlan(method: method)
        plan.omissions = details.value.omissions
        plan.path = DescribedPath(path, declared: Set(parameters.filter { $0.place == .path }.map(\.name))).template
        return plan
    }

    /// The `Accept` header of a call that gives none.
    public var acceptedType: String? { success?.contents.first { $0.kind == .json }?.mediaType }

    /// The 2xx response with the lowest status, or else the default one.
    public var success: Response? {
        responses.filter { $0.status.hasPrefix("2") }.min { $0.status < $1.status }
            ?? responses.first { $0.status == "default" }
    }

    /// The first of its servers that has a whole address. Throws a `CatalogError` that asks for `--base` if none has.
    public func baseURL() throws -> URL {
        if let url = servers.lazy.compactMap(\.url).first { return url }
        if graphQL != nil {
            throw CatalogError(.noServer, "A schema's file names no server. Give its endpoint with --base URL.")
        }
        let cause = servers.first.map { "The description's server, \($0.address), is not a whole address." }
        throw CatalogError(.noServer, (cause ?? "The description names no server.") + " Give one with --base URL.")
    }
}

extension Endpoint {
    /// Where a value goes in a request.
    public enum Place: String, Sendable {
        case path, query, header, cookie
        /// The whole query as one value, as OpenAPI 3.2 allows.
        case querystring
        /// A variable of a saved request, which replaces `{{name}}` in the other values and in the body.
        case variable
        /// A member of the body. Only a `Field` has this place.
        case body
        /// An argument of a GraphQL field, which travels as a variable.
        case argument
        /// What says which GraphQL query is sent. Only a `FieldKey` has this place.
        case graphQL = "graphql"

        /// Whether its values are members of JSON.
        var isInJSON: Bool { self == .body || self == .argument }
    }

    /// How a list or an object is spelled, by the names that OpenAPI gives.
    public typealias Style = ParameterStyle.Kind

    /// A value that an endpoint takes outside its body.
    public struct Parameter: Sendable {
        /// The name on the wire.
        public let name: String
        /// Where it goes.
        public let place: Place
        /// What it may be.
        public internal(set) var schema: Schema = .any
        /// What the description says about it.
        public internal(set) var docs: String = ""
        /// Whether a request cannot be built without it.
        public internal(set) var isRequired: Bool
        /// Whether the description advises against it.
        public internal(set) var isDeprecated: Bool = false
        /// How a list or an object is spelled.
        public internal(set) var style: Style
        /// Whether each element or member stands as a value of its own.
        public internal(set) var explodes: Bool
        /// Whether characters such as `/` and `:` are sent unescaped.
        public internal(set) var allowsReserved: Bool = false
        /// The media type that the value is written in, where that takes the place of a style.
        public internal(set) var mediaType: String?
        /// A value from the description, to show. It is never sent unasked.
        public internal(set) var example: JSON?
        /// The values saved in a Postman request, which are sent unless others are given.
        public internal(set) var presets: [String] = []
        /// Whether a field of a form or a multipart body states a style. Otherwise an object is one value of JSON.
        var isStyledField: Bool = false
        /// How the members are written, where the value is the whole query, as a form.
        public internal(set) var encodings: [String: Parameter] = [:]
        /// Whether a path parameter's slashes stay slashes.
        public internal(set) var spansSegments: Bool = false
        /// What joins the lists inside a list, from the outside in. Only Swagger has a way to say it.
        public internal(set) var innerDelimiters: [String] = []
        /// The path's own spelling of the name, such as `proxy+`, which is accepted too.
        public internal(set) var writtenName: String?

        init(name: String, place: Place) {
            self.name = name
            self.place = place
            isRequired = place == .path
            style = place == .path || place == .header ? .simple : .form
            explodes = style.explodesByDefault
        }

        /// How a value is written by `mediaType`, if there is one.
        public var contentKind: BodySyntax? { mediaType.map(BodySyntax.init) }

        /// Which of its values are sent as JSON text.
        public var jsonValues: ParameterStyle.JSONValues {
            if contentKind == .json { return .all }
            return place == .body && !isStyledField ? .objects : .none
        }

        /// All that decides its spelling, as the SDK takes it.
        public var parameterStyle: ParameterStyle {
            ParameterStyle(
                style, explodes: explodes, allowsReserved: allowsReserved, spansSegments: spansSegments,
                innerDelimiters: innerDelimiters, asJSON: jsonValues)
        }
    }
}

extension Endpoint {
    /// A body in one media type.
    public struct Content: Sendable {
        /// The media type, such as `application/json`.
        public let mediaType: String
        /// What the body may be.
        public internal(set) var schema: Schema = .any
        /// What each event or line of a stream may be, where the description says so apart.
        public internal(set) var itemSchema: Schema?
        /// The description's own example.
        public internal(set) var example: JSON?
        /// The text saved in a Postman request, which is sent unless another is given.
        public internal(set) var preset: String?
        /// How the fields of a form are written, where the description says.
        var encodings: [String: Parameter] = [:]
        /// The parts that are described with required headers of their own, which Libretto cannot send.
        var partsWithHeaders: Set<String> = []
        /// The range that `mediaType` stands in for, such as `image/*`.
        var mediaRange: String?

        /// How the body is written.
        public var kind: BodySyntax { BodySyntax(mediaType: mediaType) }

        /// Text to start editing from: the example, or else a sample of the schema. A form starts empty, since it is
        /// filled in by its fields.
        public var startingText: String {
            if let preset { return preset }
            if kind == .other { return (example ?? schema.example)?.string ?? "" }
            guard kind == .json else { return "" }
            // Descriptions often quote a JSON example as a string.
            let quoted = schema.kind == .string ? nil : example?.string.flatMap { try? JSON(parsing: $0) }
            return (quoted ?? example ?? schema.sample).text(indented: true)
        }
    }

    /// A documented response.
    public struct Response: Sendable {
        /// A code such as `200`, a range such as `4XX`, or `default`.
        public let status: String
        /// What the description says about it.
        public let docs: String
        /// Its bodies, JSON first.
        public internal(set) var contents: [Content]
        /// The operations that it leads to.
        public internal(set) var links: [ResponseLink] = []

        /// The schema of its JSON body, if it has one.
        public var schema: Schema? { contents.first { $0.kind == .json }?.schema }
    }
}
