import LibrettoPlumbing

/// A Postman URL, which is a string or an object of its parts, cut into a server, a path and a query.
struct PostmanURL {
    let server: APIServer?
    /// With `{name}` for each `:name` and `{{name}}`.
    let path: String
    let pathParameters: [Endpoint.Parameter]
    /// Objects with `key`, `value` and perhaps `disabled` and `description`.
    let query: [JSON]

    init(_ url: JSON, scope: PostmanScope) {
        let (address, rawQuery) = Self.text(of: url).trimmed.cut(at: "#").head.cut(at: "?")
        let afterScheme = address.firstRange(of: "://")?.upperBound ?? address.startIndex
        var pathStart = address[afterScheme...].firstIndex(of: "/") ?? address.endIndex
        // In `{{base}}users` the variable holds the slash.
        if address.hasPrefix("{{"), let end = address.firstRange(of: "}}")?.upperBound, end < pathStart,
            address[end].isLetter, !address[end..<pathStart].contains(".")
        {
            pathStart = end
        }
        let host = scope.filling(String(address[..<pathStart]))
        server = host.isEmpty ? nil : APIServer(address: Self.addingScheme(to: host), relativeTo: nil)

        let segments = address[pathStart...].pieces(between: "/").map { segment in
            guard segment.hasPrefix(":"), segment.count > 1 else { return segment }
            let (name, suffix) = segment.dropFirst().cut(at: ".")
            return "{\(name)}" + (suffix.map { "." + $0 } ?? "")
        }
        let template = PlaceholderText(segments.joined(separator: "/"), braces: 2).filled { name in
            // A value that spans segments cannot be a path parameter, whose slashes would be escaped.
            if let value = scope.value(of: name), value.contains("/"), !value.contains("{") { return value }
            return "{\(name)}"
        }
        path = template.hasPrefix("/") ? template : "/" + template
        pathParameters = PlaceholderText(path).names.map { name in
            let saved = url["variable"].elements.first { ($0["key"].string ?? $0["id"].string) == name } ?? .missing
            var parameter = Endpoint.Parameter(name: name, place: .path)
            parameter.docs = saved.postmanDocs
            let value = saved["value"].scalarText.map(scope.filling) ?? scope.value(of: name) ?? ""
            if !value.isEmpty, !value.isTypeHint, value != "{{\(name)}}" { parameter.presets = [value] }
            return parameter
        }
        query = url["query"].array ?? rawQuery.map(Self.items) ?? []
    }

    /// Postman itself assumes http, which would send secrets in the clear to any host but this machine.
    private static func addingScheme(to host: String) -> String {
        if host.contains("://") || host.hasPrefix("{") { return host }
        let isLocal = ["localhost", "127.0.0.1"].contains(host.cut(at: "/").head.cut(at: ":").head)
        return (isLocal ? "http://" : "https://") + host
    }

    /// The parts are what Postman sends. `raw` is a copy of them, and may be stale or absent.
    private static func text(of url: JSON) -> String {
        guard url["host"].present != nil || (!url["raw"].exists && url["path"].exists) else {
            return url.string ?? url["raw"].string ?? ""
        }
        let segments = url["path"].array?.map { $0.scalarText ?? $0["value"].scalarText ?? "" }
        let path = segments?.joined(separator: "/") ?? url["path"].string ?? ""
        let scheme = url["protocol"].string.map { $0 + "://" } ?? ""
        let port = url["port"].scalarText.map { ":" + $0 } ?? ""
        let root = scheme + url["host"].texts.joined(separator: ".") + port
        let query = url["raw"].string?.cut(at: "?").tail.map { "?" + $0 } ?? ""
        return root + (path.hasPrefix("/") || path.isEmpty ? "" : "/") + path + query
    }

    private static func items(in query: String) -> [JSON] {
        query.pieces(between: "&").filter { !$0.isEmpty }.map { piece in
            let (key, value) = piece.cut(at: "=")
            return ["key": JSON(key), "value": value.map { JSON($0) } ?? .null]
        }
    }
}

extension String {
    /// Whether it is a stand-in such as `<integer>`, as collections made from OpenAPI have.
    var isTypeHint: Bool {
        count > 2 && hasPrefix("<") && hasSuffix(">") && dropFirst().dropLast().allSatisfy(\.isLetter)
    }
}
