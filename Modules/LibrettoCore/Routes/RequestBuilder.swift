import LibrettoPlumbing

/// Turns a route into a request. It holds what the client supplies where the route is silent.
package struct RequestBuilder: Sendable {
    package var server: (any ServerProvider)?
    package var bodyEncoding: any ParameterEncoding = JSONEncoding()
    package var queryEncoding: QueryEncoding = QueryEncoding()

    package init(server: (any ServerProvider)? = nil) { self.server = server }

    /// `edit` runs after the route's own `edit(parameters:)`.
    package func request<Call: Route>(
        for route: Call, edit: ((inout RouteParameters) throws -> Void)? = nil
    ) throws -> NetworkRequest {
        try route.checkFixedTypes()
        var request = NetworkRequest(method: route.method, url: try url(for: route))
        request.isRepeatable = route.isRepeatable
        request.secretNames = try route.declaredSecretNames() ?? []

        var parameters = try RouteParameters(unwrapped(route.parameters))
        try route.edit(parameters: &parameters)
        try edit?(&parameters)
        if let failure = parameters.failedEdit { throw failure }
        let encoding = try route.declaredEncoding()
        let declaredHeaders = try route.declaredHeaders() ?? [:]
        if let query = unwrapped(try route.queryParameters) {
            try (encoding as? QueryEncoding ?? queryEncoding).encode(RouteParameters(query), into: &request)
        }
        if let multipart = route as? any MultipartRoute {
            guard encoding == nil || encoding is FormEncoding else {
                throw InvalidRequest("\(Call.self) is a MultipartRoute, so its encoding can only be a FormEncoding.")
            }
            let style = (encoding as? FormEncoding)?.style ?? formStyle
            try MultipartEncoding(style: style, parts: multipart.parts).encode(parameters, into: &request)
        } else if parameters.isSet {
            let encoding = try encoding ?? defaultEncoding(of: parameters.value, request.method, declaredHeaders)
            try encoding.encode(parameters, into: &request)
        }
        try apply(declaredHeaders, to: &request)
        return request
    }

    private var formStyle: QueryStyle { (bodyEncoding as? FormEncoding)?.style ?? queryEncoding.style }

    /// A declared `Content-Type` has a say, so that a body is never labelled as something that it is not.
    private func defaultEncoding(
        of value: Any?, _ method: HTTPMethod, _ headers: HTTPHeaders
    ) throws -> any ParameterEncoding {
        if value is Data || value is RequestBody || (value as? URL)?.isFileURL == true { return RawEncoding() }
        if MultipartEncoding.parts(in: value) != nil { return MultipartEncoding(style: formStyle) }
        if method == .get || method == .head || method == .delete { return queryEncoding }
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

    private func url(for route: some Route) throws -> URL {
        let path = route.path.routePath
        if let problem = path.problem { throw InvalidRequest(problem) }
        guard let base = try route.declaredBaseURL() ?? server?.baseURL else {
            if let misspelled = UnsentProperty.candidates(of: route).first(where: \.isBaseURL) {
                throw misspelled.refusal
            }
            throw InvalidRequest("There is no base URL. Give one to the client or to \(type(of: route)).")
        }
        let version = try route.declaredAPIVersion()
        if path.description.isEmpty, version == nil { return base }

        let (tail, query) = path.description.cut(at: "?")
        if tail.utf8.contains(UInt8(ascii: ":")), ["http://", "https://"].contains(where: tail.lowercased().hasPrefix) {
            throw InvalidRequest("The path is a whole address. Put it in baseURL, or use BasicRequest(url:).")
        }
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
