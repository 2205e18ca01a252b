import LibrettoPlumbing

/// Turns a route into a request. It holds what the client supplies where the route is silent.
package struct RequestBuilder: Sendable {
    package var server: (any ServerProvider)?
    package var bodyEncoding: any ParameterEncoding = JSONEncoding()
    package var queryEncoding: QueryEncoding = QueryEncoding()
    package var credentialOrigins: [URL] = []
    /// Whether `ws` and `wss` stand for the `http` and `https` of a handshake.
    package var opensWebSocket: Bool = false

    package init(server: (any ServerProvider)? = nil) { self.server = server }

    /// `edit` runs after the route's own `edit(parameters:)`.
    package func request<Call: Route>(
        for route: Call, edit: ((inout RouteParameters) throws -> Void)? = nil
    ) throws -> NetworkRequest {
        let method = route.method
        let path = try checkedPath(of: route, method: method)
        let encoding = try route.declaredEncoding()
        let declared = unwrapped(try route.parameters)
        let parts = Call.hasParts ? unwrapped(try route.parts) as? [MultipartPart] : nil
        let shape = RouteShape(
            route: route, path: path, method: method,
            parametersAreQuery: parts == nil && Self.isQuery(declared, in: method, encoding: encoding))
        let headers = try route.declaredHeaders() ?? [:]
        try shape.refuseStrayProperties(headers: headers)

        var query = RouteParameters(try shape.sendsQuery() ? Self.queryItems(route.query) : nil)
        var body = RouteParameters(try shape.sendsBody() ? unwrapped(route.body) : nil)
        var parameters = declared.map(RouteParameters.init) ?? (shape.parametersAreQuery ? query : body)
        try route.edit(parameters: &parameters)
        try edit?(&parameters)
        if let failure = parameters.failedEdit { throw failure }
        if shape.parametersAreQuery { query = parameters } else { body = parameters }

        var request = try addressedRequest(for: route, method: method, path: path)
        request.isRepeatable = route.isRepeatable
        request.secretNames = try route.declaredSecretNames() ?? []
        let queryEncoding = encoding as? QueryEncoding ?? queryEncoding
        if let more = Self.queryItems(try route.queryParameters) {
            try queryEncoding.encode(RouteParameters(more), into: &request)
        }
        if query.isSet { try queryEncoding.encode(query, into: &request) }
        if let parts {
            guard encoding == nil || encoding is FormEncoding else {
                throw InvalidRequest("\(Call.self) has parts, so its encoding can only be a FormEncoding.")
            }
            let style = (encoding as? FormEncoding)?.style ?? formStyle
            try MultipartEncoding(style: style, parts: parts).encode(body, into: &request)
        } else if body.isSet {
            let own = encoding is QueryEncoding ? nil : encoding
            try (own ?? defaultEncoding(of: body.value, headers)).encode(body, into: &request)
        }
        try apply(headers, to: &request)
        return request
    }

    /// Whether `parameters` of this value go in the query.
    private static func isQuery(_ value: Any?, in method: HTTPMethod, encoding: (any ParameterEncoding)?) -> Bool {
        if let encoding { return encoding is QueryEncoding }
        guard method == .get || method == .head || method == .delete else { return false }
        return !isRaw(value) && MultipartEncoding.parts(in: value) == nil
    }

    private static func isRaw(_ value: Any?) -> Bool {
        guard let value else { return false }
        return value is Data || value is RequestBody || (value as? URL)?.isFileURL == true
    }

    /// A query may also be a list of tuples.
    private static func queryItems(_ declared: some Any) -> Any? {
        guard let value = unwrapped(declared) else { return nil }
        guard !(value is any Encodable), let pairs = value as? [(String, String?)] else { return value }
        return pairs.map { URLQueryItem(name: $0, value: $1) }
    }

    private var formStyle: QueryStyle { (bodyEncoding as? FormEncoding)?.style ?? queryEncoding.style }

    /// A declared `Content-Type` has a say, so that a body is never labelled as something that it is not.
    private func defaultEncoding(of value: Any?, _ headers: HTTPHeaders) throws -> any ParameterEncoding {
        if Self.isRaw(value) { return RawEncoding() }
        if MultipartEncoding.parts(in: value) != nil { return MultipartEncoding(style: formStyle) }
        guard let type = headers.mediaType else { return bodyEncoding }
        if value is String { return RawEncoding() }
        if type == FormEncoding.mediaType { return FormEncoding(style: formStyle) }
        if type == MultipartEncoding.mediaType { return MultipartEncoding(style: formStyle) }
        if type.hasSuffix("json"), bodyEncoding is FormEncoding { return JSONEncoding() }
        guard !type.hasSuffix("xml") || !(bodyEncoding is JSONEncoding || bodyEncoding is FormEncoding) else {
            throw InvalidRequest(
                "The Content-Type is \(type), so the parameters need text, Data or an encoding for it.")
        }
        return bodyEncoding
    }

    private func apply(_ declared: HTTPHeaders, to request: inout NetworkRequest) throws {
        guard !declared.isEmpty else { return }
        var declared = declared
        if let type = declared.mediaType, request.headers.mediaType == MultipartEncoding.mediaType,
            let boundary = request.headers["Content-Type"]?.cut(at: ";").tail
        {
            // The body is unreadable without the boundary that the encoding chose.
            guard type.hasPrefix("multipart/") else {
                throw InvalidRequest("A multipart body cannot be sent with the Content-Type \(type).")
            }
            let pieces = (declared["Content-Type"] ?? type).pieces(between: ";")
            let others = pieces.filter { !$0.trimmed.lowercased().hasPrefix("boundary=") }
            declared["Content-Type"] = (others + [boundary]).joined(separator: ";")
        }
        let kept = request.headers.filter { declared[$0.name] == nil }
        request.headers = HTTPHeaders(kept + declared)
    }

    private func checkedPath<Call: Route>(of route: Call, method: HTTPMethod) throws -> RoutePath {
        let path = route.path.routePath
        if let problem = path.problem { throw InvalidRequest(problem) }
        let start = path.description.utf8.prefix(8)
        if start.contains(UInt8(ascii: ":")),
            ["http://", "https://"].contains(where: path.description.lowercased().hasPrefix)
        {
            throw InvalidRequest("The path is a whole address. Put it in baseURL, or use BasicRequest(url:).")
        }
        let hasOwnBaseURL = Call.DeclaredBaseURL.self != RouteCheck.Undeclared.self
        if Call.DeclaredPath.self == String.self, let flaw = path.flawAsText(in: method, hasOwnBaseURL: hasOwnBaseURL) {
            throw InvalidRequest(
                "The path of \(Call.self) \(flaw). A value in it may be missing or be dots, and so address another "
                    + "resource. If this is meant, declare the path as a RoutePath.")
        }
        return path
    }

    /// A request with its address, which knows whether the client's credentials are meant for that.
    private func addressedRequest(for route: some Route, method: HTTPMethod, path: RoutePath) throws -> NetworkRequest {
        let own = try route.declaredBaseURL()
        // A route with its own base URL does not need the provider to have one.
        let home = own == nil ? try server?.baseURL : try? server?.baseURL
        guard let base = own ?? home else {
            throw InvalidRequest("There is no base URL. Give one to the client or to \(type(of: route)).")
        }
        var request = NetworkRequest(method: method, url: try url(of: path, under: base, for: route))
        if server != nil || !credentialOrigins.isEmpty {
            request.credentialScope = CredentialScope(home: home, others: credentialOrigins)
        }
        guard opensWebSocket else { return request }
        request.url = request.url.asHTTP
        request.credentialScope = request.credentialScope.map {
            CredentialScope(home: $0.home?.asHTTP, others: $0.others.map(\.asHTTP))
        }
        return request
    }

    private func url(of path: RoutePath, under base: URL, for route: some Route) throws -> URL {
        let version = try route.declaredAPIVersion()
        if path.description.isEmpty, version == nil { return base }

        let (tail, query) = path.description.cut(at: "?")
        var parts = URLParts(base)
        if let version { parts.append(path: PercentEncoding.literal.escape(version)) }
        parts.append(path: tail)
        parts.append(query: query)
        guard let url = URL(string: parts.text) else {
            throw InvalidRequest("The base URL and the path make no address.")
        }
        return url
    }
}
