import LibrettoPlumbing

/// What a person has typed for an endpoint, in a form or on the command line, and the request that it makes.
public struct RequestDraft: Sendable {
    /// The operation to call.
    public let endpoint: Endpoint
    /// Texts by a field's key, in order. A key may repeat for a list, and may reach into an object as `a.b` or
    /// `a[b]`. A field that is not here is left out. An empty text is sent as empty.
    public var values: [(name: String, text: String)]
    /// The whole body. Values for body fields are set in it if it is a JSON object or a form.
    public var body: Data?
    /// Further headers. Each replaces any of its name, and stands for a required header parameter.
    public var headers: HTTPHeaders
    /// Whether what a Postman request has saved fills the gaps. A form that starts from those values turns this off.
    public var usesPresets: Bool = true
    /// Whether to send values that the description would refuse.
    public var isForced: Bool = false
    /// Whether a secret will be added for the scheme of a saved request, in the place of a header that it has saved.
    public var hasCredential: Bool = false
    /// The values of the variables that stand for parts of other replies.
    public var replied: [String: String] = [:]

    /// A draft of a request to `endpoint`.
    public init(
        _ endpoint: Endpoint, values: [(name: String, text: String)] = [], body: Data? = nil, headers: HTTPHeaders = [:]
    ) {
        self.endpoint = endpoint
        self.values = values
        self.body = body
        self.headers = headers
    }

    /// The body that the draft writes, which a `Content-Type` in `headers` chooses. `nil` if the endpoint takes none.
    public var content: Endpoint.Content? {
        guard let wanted = headers["Content-Type"], !endpoint.bodies.isEmpty else {
            return endpoint.bodies.first
        }
        let essence = { (type: String) in type.cut(at: ";").head.trimmed.lowercased() }
        return endpoint.bodies.first { essence($0.mediaType) == essence(wanted) }
            ?? Endpoint.Content(mediaType: wanted, schema: endpoint.bodies[0].schema)
    }

    /// What can be filled in: the parameters, then the members of the body.
    public var fields: [Field] { Field.all(of: endpoint, content: content) }

    /// Checks the values and builds the request. `baseURL` replaces the description's server, path included.
    /// - Throws: `DraftError` with every fault at once, or `CatalogError` if there is no server to send it to.
    public func build(baseURL: URL? = nil) throws -> BuiltRequest {
        if let template = endpoint.template {
            var writer = TemplateWriter(template, draft: self)
            return try writer.build(baseURL: baseURL)
        }
        let (values, payload) = try checked()
        let url = try values.url(path: endpoint.describedPath, base: baseURL ?? endpoint.baseURL())
        var request = NetworkRequest(method: endpoint.method, url: url)
        request.headers = values.headers
        request.secretNames = values.secretNames
        var built = try BuiltRequest(request, payload: payload, of: self)
        built.warnings = endpoint.details.value.warnings + values.warnings
        return built
    }

    private func checked() throws -> (values: FieldValues, payload: Payload?) {
        var values = FieldValues(self, fields: fields)
        if values.problems.isEmpty { values.problems = values.pathProblems(of: endpoint, isForced: isForced) }
        var payload: Payload?
        do {
            payload = try BodyWriter(draft: self, values: values).payload()
        } catch let error as DraftError {
            values.problems += error.problems
        }
        guard values.problems.isEmpty else { throw DraftError(problems: values.problems.unique(by: \.message)) }
        return (values, payload)
    }
}
