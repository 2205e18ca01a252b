import LibrettoPlumbing

/// Reads one request of a Postman collection into a `SavedRequest`.
struct PostmanRequest: Sendable {
    /// Postman keeps a body when the method is changed to one of these, and does not send it.
    private static let methodsWithoutBody: Set<String> = ["GET", "HEAD", "COPY", "PURGE", "UNLOCK"]

    /// The settings that change a call, with the value at which they ask for nothing.
    private static let unsupportedSettings: [(key: String, usual: JSON)] = [
        ("followOriginalHttpMethod", false), ("followAuthorizationHeader", false),
        ("disableUrlEncoding", false), ("maxRedirects", 10), ("tlsDisabledProtocols", []), ("tlsCipherSelection", []),
    ]

    let item: JSON
    let scope: PostmanScope
    /// The item's own, unless a script has changed that.
    var request: JSON

    init(item: JSON, scope: PostmanScope) {
        self.item = item
        self.scope = scope
        request = item["request"]
    }

    var endpoint: Endpoint {
        let name = item["name"].scalarText?.singleLine
        let docs = request.postmanDocs.isEmpty ? item.postmanDocs : request.postmanDocs
        let written = scope.variables.showing(request["method"].string ?? "").uppercased()
        let method = HTTPMethod(rawValue: written.isEmpty ? "GET" : written)
        var saved = SavedRequest(plan: RequestPlan(method: method), folder: scope.directory)
        saved.plan.variables = scope.variables
        saved.followsRedirects = scope.settings["followRedirects"]?.present?.isTrue ?? true
        saved.plan.omissions = ignoredSettings.map(Self.remark)
        // A certificate that is checked after all can only stop the call.
        if scope.settings["strictSSL"] == false { saved.plan.notes.append(Self.remark(on: "strictSSL")) }
        let url = PostmanURL(request.kind == .string ? request : request["url"], hasSetters: scope.hasSetters)
        let path = url.read(into: &saved)
        var scripts = scope.scripts
        scripts.item = Deferred { self }
        saved.plan.headers = headers
        readAuthentication(into: &saved)
        return Endpoint(
            operationID: name, method: method, path: path, summary: name ?? docs.firstLine, docs: docs,
            tags: scope.folder.map { [$0] } ?? [], isDeprecated: false, servers: saved.apiServer.map { [$0] } ?? [],
            security: saved.scheme.map { [[$0]] } ?? [], details: Deferred { [saved] in details(of: saved) },
            scripts: scripts)
    }

    private func details(of start: SavedRequest) -> Endpoint.Details {
        var saved = start
        saved.note(scope.scripts)
        let keepsBody = scope.settings["disableBodyPruning"]?.isTrue ?? false
        if keepsBody || !Self.methodsWithoutBody.contains(saved.plan.method.rawValue) {
            let type = saved.plan.headers.last { $0.isSent && $0.isNamed("Content-Type") }?.value?.text ?? ""
            PostmanBody(body: request["body"], statedType: type.isEmpty ? nil : type).read(into: &saved)
        }
        saved.leaveOutTransportHeaders()
        return saved.details(responses: item["response"].elements.map(Self.response).unique(by: \.status))
    }

    private var headers: [RequestPlan.Entry] {
        let lines = request["header"].string?.split(whereSeparator: \.isNewline).map { JSON(String($0)) }
        let entries = (lines ?? request["header"].array ?? []).map { item in
            guard let (name, value) = item.string?.cut(at: ":") else {
                return RequestPlan.Entry(
                    postman: item["key"].scalarText?.trimmed ?? "", value: item["value"].scalarText?.trimmed ?? "",
                    isEnabled: !item["disabled"].isTrue, docs: item.postmanDocs)
            }
            // In a text of headers, `//` switches one off.
            let isOff = name.hasPrefix("//")
            return RequestPlan.Entry(
                postman: name.dropFirst(isOff ? 2 : 0).trimmed, value: value?.trimmed ?? "", isEnabled: !isOff)
        }
        return entries.filter { !$0.name.isEmpty }
    }

    /// `Authorization: Bearer {{token}}` with no value counts as a scheme, so that a variable can supply the secret.
    private func readAuthentication(into saved: inout SavedRequest) {
        saved.scheme = scope.scheme
        saved.secret = scope.secret.map { Template(saved: $0) }
        guard let index = saved.plan.headers.firstIndex(where: { $0.isSent && $0.isNamed("Authorization") }),
            let value = saved.plan.headers[index].value.map({ saved.variables.filling($0.text) }),
            let name = value.placeholderNames.first, value == "Bearer {{\(name)}}"
        else { return }
        saved.plan.headers[index].isEnabled = false
        saved.scheme = saved.scheme ?? scope.scheme(named: name, .bearer)
        if saved.scheme?.kind == .bearer { saved.secret = saved.secret ?? Template([.variable(name)]) }
    }

    private var ignoredSettings: [String] {
        let settings = Self.unsupportedSettings.filter { (scope.settings[$0.key] ?? $0.usual) != $0.usual }.map(\.key)
        return settings + ["proxy", "certificate"].filter { request[$0].count > 0 }
    }

    private static func remark(on setting: String) -> String {
        "The request's Postman setting '\(setting)' was not applied."
    }

    private static func response(_ saved: JSON) -> Endpoint.Response {
        let example = saved["body"].string.flatMap { try? JSON(parsing: $0) }
        let content = example.map {
            Endpoint.Content(mediaType: "application/json", schema: Schema(inferredFrom: $0), example: $0)
        }
        return Endpoint.Response(
            status: saved["code"].scalarText ?? "default", docs: saved["name"].scalarText ?? "",
            contents: content.map { [$0] } ?? [])
    }
}
