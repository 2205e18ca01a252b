import LibrettoPlumbing

/// Reads one request of a Postman collection into a `RequestTemplate`.
struct PostmanRequest {
    /// Postman keeps a body when the method is changed to one of these, and does not send it.
    private static let methodsWithoutBody: Set<String> = ["GET", "HEAD", "COPY", "PURGE", "UNLOCK"]

    /// The settings that change a call, with the value at which they ask for nothing.
    private static let unsupportedSettings: [(key: String, usual: JSON)] = [
        ("followRedirects", true), ("followOriginalHttpMethod", false), ("followAuthorizationHeader", false),
        ("strictSSL", true), ("disableUrlEncoding", false), ("maxRedirects", 10), ("tlsDisabledProtocols", []),
        ("tlsCipherSelection", []),
    ]

    let item: JSON
    let scope: PostmanScope

    private var request: JSON { item["request"] }

    var endpoint: Endpoint {
        let name = item["name"].scalarText?.singleLine
        let docs = request.postmanDocs.isEmpty ? item.postmanDocs : request.postmanDocs
        let written = scope.variables.showing(request["method"].string ?? "").uppercased()
        let method = HTTPMethod(rawValue: written.isEmpty ? "GET" : written)
        var template = RequestTemplate(variables: scope.variables, folder: scope.directory, warnings: warnings)
        let path = PostmanURL(request.kind == .string ? request : request["url"]).read(into: &template)
        template.headers = headers
        readAuthentication(into: &template)
        return Endpoint(
            operationID: name, method: method, path: path, summary: name ?? docs.firstLine, docs: docs,
            tags: scope.folder.map { [$0] } ?? [], isDeprecated: false, servers: template.apiServer.map { [$0] } ?? [],
            security: template.scheme.map { [[$0]] } ?? [],
            details: Deferred { [template] in details(of: template, method: method) })
    }

    private func details(of start: RequestTemplate, method: HTTPMethod) -> Endpoint.Details {
        var template = start
        let keepsBody = scope.settings["disableBodyPruning"]?.isTrue ?? false
        if keepsBody || !Self.methodsWithoutBody.contains(method.rawValue) {
            let type = template.headers.last { $0.isSent && $0.name.equalsIgnoringASCIICase("Content-Type") }?.value
            PostmanBody(body: request["body"], statedType: (type ?? "").isEmpty ? nil : type).read(into: &template)
        }
        template.leaveOutTransportHeaders()
        var details = template.details(
            responses: item["response"].elements.map(Self.response).unique(by: \.status), method: method)
        details.template = template
        return details
    }

    private var headers: [RequestTemplate.Entry] {
        let lines = request["header"].string?.split(whereSeparator: \.isNewline).map { JSON(String($0)) }
        let entries = (lines ?? request["header"].array ?? []).map { item in
            guard let (name, value) = item.string?.cut(at: ":") else {
                return RequestTemplate.Entry(
                    name: item["key"].scalarText?.trimmed ?? "", value: item["value"].scalarText?.trimmed ?? "",
                    isEnabled: !item["disabled"].isTrue, docs: item.postmanDocs)
            }
            // In a text of headers, `//` switches one off.
            let isOff = name.hasPrefix("//")
            return RequestTemplate.Entry(
                name: name.dropFirst(isOff ? 2 : 0).trimmed, value: value?.trimmed ?? "", isEnabled: !isOff)
        }
        return entries.filter { !$0.name.isEmpty }
    }

    /// `Authorization: Bearer {{token}}` with no value counts as a scheme, so that a variable can supply the secret.
    private func readAuthentication(into template: inout RequestTemplate) {
        template.scheme = scope.scheme
        template.secret = scope.secret
        guard
            let index = template.headers.firstIndex(where: {
                $0.isSent && $0.name.equalsIgnoringASCIICase("Authorization")
            }),
            let value = template.headers[index].value.map({ template.variables.filling($0) }),
            let name = value.placeholderNames.first, value == "Bearer {{\(name)}}"
        else { return }
        template.headers[index].isEnabled = false
        template.scheme = template.scheme ?? scope.scheme(named: name, .bearer)
        if template.scheme?.kind == .bearer { template.secret = template.secret ?? "{{\(name)}}" }
    }

    private var warnings: [String] {
        let settings = Self.unsupportedSettings.filter { (scope.settings[$0.key] ?? $0.usual) != $0.usual }.map(\.key)
        let ignored = settings + ["proxy", "certificate"].filter { request[$0].count > 0 }
        return (scope.hasScripts ? ["The request has a pre-request script, which was not run."] : [])
            + ignored.map { "The request's Postman setting '\($0)' was not applied." }
    }

    private static func response(_ saved: JSON) -> Endpoint.Response {
        let example = saved["body"].string.flatMap { try? JSON(parsing: $0) }
        let content = example.map {
            Endpoint.Content(mediaType: "application/json", schema: Schema(inferredFrom: $0), example: $0)
        }
        return Endpoint.Response(
            status: saved["code"].scalarText ?? "default", docs: saved["name"].scalarText ?? "",
            contents: content.map { [$0] } ?? [], headerNames: saved["header"].elements.compactMap { $0["key"].string })
    }
}
