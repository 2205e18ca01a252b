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
    public func build(baseURL: URL? = nil) throws -> (request: NetworkRequest, multipartFields: [MultipartField]) {
        let (values, payload) = try checked()
        var request = NetworkRequest(
            method: endpoint.method, url: try values.url(path: endpoint.path, base: baseURL ?? endpoint.baseURL()))
        request.headers = values.headers
        request.secretNames = values.secretNames
        if request.headers["Accept"] == nil, let json = endpoint.success?.contents.first(where: { $0.kind == .json }) {
            request.headers["Accept"] = json.mediaType
        }
        let cookies = [request.headers["Cookie"], headers["Cookie"]].compactMap { $0 }
        request.headers = HTTPHeaders(request.headers.filter { headers[$0.name] == nil } + headers)
        if cookies.count > 1 { request.headers["Cookie"] = cookies.joined(separator: "; ") }
        do {
            try payload?.attach(to: &request)
            try request.validate()
        } catch {
            throw DraftError(problems: [.init((error as? NetworkError)?.reason ?? "\(error)")])
        }
        guard case .multipart(let fields) = payload else { return (request, []) }
        return (request, fields)
    }

    private func checked() throws -> (values: FieldValues, payload: Payload?) {
        var values = FieldValues(self)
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
