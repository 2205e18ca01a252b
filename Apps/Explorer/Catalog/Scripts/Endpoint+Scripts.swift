import LibrettoPlumbing

// A saved request as scripts see it and make it, which is in the shape that Postman saves.
extension Endpoint {
    /// Whether it is a request of a collection, and not of a `.http` file.
    public var isOfCollection: Bool { scripts.item != nil }

    /// The request with its variables still in it.
    public var writtenRequest: JSON {
        if let postman = scripts.postman { return postman.request }
        let plan = plan
        let query = plan.query.map { $0.name.text + ($0.value.map { "=" + $0.text } ?? "") }
        let address = plan.server.text + plan.path.text + (query.isEmpty ? "" : "?" + query.joined(separator: "&"))
        var headers = plan.headers.map { ($0.name.text, $0.value?.text ?? "") }
        if !plan.contentType.isEmpty { headers.append(("Content-Type", plan.contentType.text)) }
        let body: String? = if case .text(let text) = plan.body { text.text } else { nil }
        return Self.request(method, address: address, headers: headers, body: body)
    }

    /// The id that its collection gives it, or else its name.
    public var savedID: String { scripts.postman?.item["id"].string ?? id }

    /// Whether a script means this request by the name or the id.
    public func isCalled(_ name: String) -> Bool { operationID == name.singleLine || savedID == name }

    /// A request of these parts.
    public static func request(_ method: HTTPMethod, address: String, headers: [(String, String)], body: String?)
        -> JSON
    {
        let entries = JSON(headers.map { name, value -> JSON in ["key": JSON(name), "value": JSON(value)] })
        let content = body.map { [("body", ["mode": "raw", "raw": JSON($0)] as JSON)] } ?? []
        return JSON(
            members: [("method", JSON(method.rawValue)), ("url", JSON(address)), ("header", entries)] + content)
    }

    /// The same item of a collection, with `request` in the place of its own.
    public func changed(to request: JSON) -> Endpoint? {
        guard var postman = scripts.postman else { return nil }
        postman.request = request
        var endpoint = postman.endpoint
        endpoint.id = id
        return endpoint
    }

    /// A request that a script of this one sends. It inherits nothing, names no file, and braces in it are text.
    /// - Parameter variables: Those of this request. They show where its server ends, for a base URL to replace.
    public func requestOfScript(_ request: JSON, variables: TemplateVariables) -> Endpoint {
        var values: [String: TemplateVariables.Value] = [:]
        for name in request.text().placeholderNames { values[name] = .init(Template(literal: "{{\(name)}}")) }
        var members = Array(request.members)
        let server = variables.filling(plan.server.text)
        if let address = request["url"].string, !server.isEmpty, address.hasPrefix(server + "/") {
            values["server of the script"] = .init(Template(literal: server))
            members.removeAll { $0.key == "url" }
            members.append(("url", JSON("{{server of the script}}" + address.dropFirst(server.count))))
        }
        let scope = PostmanScope(title: "", directory: nil, environment: TemplateVariables(values))
        let item: JSON = ["request": JSON(members: members)]
        return PostmanRequest(item: item, scope: scope.entering(item["request"])).endpoint
    }
}

extension CallSpec {
    /// The variables that the user has given for this call.
    public var typedVariables: TemplateVariables {
        TypedValues(self, fields: endpoint?.fields ?? [], content: endpoint?.bodies.first).scope
    }
}
