/// Turns a route into a request. It holds what the client supplies where the route is silent.
package struct RequestBuilder: Sendable {
    package var server: (any ServerProvider)?
    package var bodyEncoding: any ParameterEncoding = JSONEncoding()
    package var queryEncoding = QueryEncoding()

    package init(server: (any ServerProvider)? = nil) { self.server = server }

    /// `edit` runs after the route's own `edit(parameters:)`.
    package func request<Call: Route>(
        for route: Call, edit: ((inout RouteParameters) throws -> Void)? = nil
    ) throws -> NetworkRequest {
        var request = NetworkRequest(method: route.method, url: try url(for: route))
        request.isRepeatable = route.isRepeatable
        if Call.self == BasicRequest.self, let basic = route as? BasicRequest {
            request.secretNames = basic.secretNames
        }

        var parameters = try RouteParameters(unwrapped(route.parameters))
        try route.edit(parameters: &parameters)
        try edit?(&parameters)
        let encoding = try route.declaredEncoding()
        let declaredHeaders = try route.declaredHeaders() ?? [:]
        if let query = unwrapped(try route.queryParameters) {
            try (encoding as? QueryEncoding ?? queryEncoding).encode(RouteParameters(query), into: &request)
        }
        if let multipart = route as? any MultipartRoute {
            guard encoding == nil || encoding is FormEncoding else {
                throw InvalidRequest("\(Call.self) is a MultipartRoute, so its encoding can only be a FormEncoding.")
            }
            let fields = try (encoding as? FormEncoding ?? FormEncoding()).style.pairs(of: parameters)
            let parts = try fields.map { MultipartPart(name: $0.name, value: $0.value) } + multipart.parts
            try MultipartEncoding().encode(parts, into: &request)
        } else if parameters.isSet {
            let encoding = encoding ?? defaultEncoding(of: parameters, method: route.method, headers: declaredHeaders)
            try encoding.encode(parameters, into: &request)
        }
        try apply(declaredHeaders, to: &request)
        return request
    }

    private func defaultEncoding(
        of parameters: RouteParameters, method: HTTPMethod, headers: HTTPHeaders
    ) -> any ParameterEncoding {
        if parameters.value is Data || parameters.value is RequestBody { return RawEncoding() }
        if parameters.value is [MultipartPart] { return MultipartEncoding() }
        if method == .get || method == .head || method == .delete { return queryEncoding }
        if headers.mediaType == FormEncoding.mediaType { return FormEncoding(style: queryEncoding.style) }
        return parameters.value is String && headers.mediaType != nil ? RawEncoding() : bodyEncoding
    }

    private func apply(_ declared: HTTPHeaders, to request: inout NetworkRequest) throws {
        guard !declared.isEmpty else { return }
        var declared = declared
        if let type = declared.mediaType, request.headers.mediaType == MultipartEncoding.mediaType {
            // The body is unreadable without the boundary that the encoding chose.
            guard type.hasPrefix("multipart/"), let boundary = request.headers["Content-Type"]?.cut(at: ";").tail else {
                throw InvalidRequest("A multipart body cannot be sent with the Content-Type \(type).")
            }
            declared["Content-Type"] = (declared["Content-Type"] ?? type) + ";" + boundary
        }
        let kept = request.headers.filter { declared[$0.name] == nil }
        request.headers = HTTPHeaders(kept + declared)
    }

    private func url(for route: some Route) throws -> URL {
        let path = route.path.routePath
        if let problem = path.problem { throw InvalidRequest(problem) }
        guard let base = try route.declaredBaseURL() ?? server?.baseURL else {
            throw InvalidRequest("There is no base URL. Give one to the client or to \(type(of: route)).")
        }
        let version = try route.declaredAPIVersion()
        if path.description.isEmpty, version == nil { return base }

        let (tail, query) = path.description.cut(at: "?")
        guard !tail.hasPrefix("http://"), !tail.hasPrefix("https://") else {
            throw InvalidRequest("The path is a whole address. Put it in baseURL, or use BasicRequest(url:).")
        }
        var parts = URLParts(base)
        for piece in [version.map(PercentEncoding.repair) ?? "", tail] where !piece.isEmpty {
            while parts.path.utf8.last == UInt8(ascii: "/") { parts.path.removeLast() }
            parts.path += "/" + piece.drop { $0 == "/" }
        }
        parts.append(query: query)
        guard let url = URL(string: parts.text) else {
            throw InvalidRequest("The base URL and the path make no address.")
        }
        return url
    }
}
