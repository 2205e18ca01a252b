import LibrettoPlumbing

/// A Postman URL, which is a string or an object of its parts, cut into a server, a path and a query.
struct PostmanURL {
    private let url: JSON
    private let server: String
    /// With its `:name` segments.
    private let path: String
    private let rawQuery: String?
    /// Whether a script may give `{{name}}` a value, which is not meant for `:name`.
    private let hasSetters: Bool

    init(_ url: JSON, hasSetters: Bool) {
        self.url = url
        self.hasSetters = hasSetters
        let (address, query) = Self.text(of: url).trimmed.cut(at: "#").head.cut(at: "?")
        (server, path) = Self.cutAtPath(address)
        rawQuery = query
    }

    /// Sets the request's address, and gives the endpoint's path, which has `{name}` for each parameter.
    func read(into saved: inout SavedRequest) -> String {
        saved.plan.server = Template(saved: server)
        saved.plan.query = query
        var shown: [String] = []
        var written: [String] = []
        // A collection that was made from OpenAPI may still have `{name}`.
        let doubled = PlaceholderText(path, braces: 2).filled(literal: Self.doublingBraces) { _ in nil }
        for segment in doubled.pieces(between: "/") {
            guard segment.hasPrefix(":"), segment.count > 1, !segment.hasPrefix(":{{") else {
                written.append(segment)
                shown.append(PlaceholderText(segment, braces: 2).filled { Self.show(variable: $0, in: &saved) })
                continue
            }
            let (name, suffix) = segment.dropFirst().cut(at: ".")
            let rest = suffix.map { "." + $0 } ?? ""
            written.append("{{\(addPathVariable(name, to: &saved))}}" + rest)
            shown.append(
                "{\(name)}" + PlaceholderText(rest, braces: 2).filled { Self.show(variable: $0, in: &saved) })
        }
        saved.plan.path = Template(saved: written.joined(separator: "/"))
        saved.pathParameters = saved.pathParameters.unique(by: \.name)
        let text = shown.joined(separator: "/")
        return text.hasPrefix("/") ? text : "/" + text
    }

    /// A value that spans segments is shown as part of the path.
    static func show(variable name: String, in saved: inout SavedRequest) -> String {
        let value = saved.variables.showing("{{\(name)}}")
        if value.containsBytes(of: "/"), !value.containsBytes(of: "{") { return value }
        saved.pathParameters.append((name, name, ""))
        return "{\(name)}"
    }

    /// Gives the variable for `:name`. It is `{{name}}` itself, unless the two have values of their own.
    private func addPathVariable(_ name: String, to saved: inout SavedRequest) -> String {
        if let known = saved.pathParameters.first(where: { $0.name == name }) { return known.variable }
        let declared = url["variable"].elements.first { ($0["key"].string ?? $0["id"].string) == name } ?? .missing
        let text = declared["value"].scalarText ?? ""
        var variable = name
        if !text.isEmpty, !text.isTypeHint, text != "{{\(name)}}" {
            if hasSetters || saved.variables[name] != nil || text.placeholderNames.contains(name) {
                variable = ":" + name
            }
            let own = TemplateVariables([variable: .init(Template(saved: text))])
            saved.plan.variables = saved.variables.overridden(by: own)
        }
        saved.pathParameters.append((name, variable, declared.postmanDocs))
        return variable
    }

    private var query: [RequestPlan.Entry] {
        guard let items = url["query"].array else {
            return (rawQuery ?? "").pieces(between: "&").filter { !$0.isEmpty }.map {
                RequestPlan.Entry(postman: $0.cut(at: "=").head, value: $0.cut(at: "=").tail)
            }
        }
        // Postman escapes the marks that would end a name or a value, and leaves all else as it is.
        func escaping(_ marks: [String], in text: String) -> String {
            Template(saved: text).mappingText { literal in
                marks.reduce(literal) { $0.replacingScalars($1, with: PercentEncoding.strict.escape($1)) }
            }.text
        }
        return items.compactMap { item in
            let name = escaping(["&", "="], in: item["key"].scalarText ?? "")
            let value = item["value"].scalarText.map { escaping(["&"], in: $0) }
            if name.isEmpty, (value ?? "").isEmpty { return nil }
            return RequestPlan.Entry(
                postman: name, value: value, isEnabled: !item["disabled"].isTrue, docs: item.postmanDocs)
        }
    }

    private static func doublingBraces(_ text: String) -> String { PlaceholderText(text).filled { "{{\($0)}}" } }

    static func cutAtPath(_ address: String) -> (server: String, path: String) {
        let afterScheme = address.firstRange(of: "://")?.upperBound ?? address.startIndex
        var pathStart = address[afterScheme...].firstIndex(of: "/") ?? address.endIndex
        // In `{{base}}users` the variable holds the slash.
        if address.hasPrefix("{{"), let end = address.firstRange(of: "}}")?.upperBound, end < pathStart,
            end > afterScheme, address[end].isLetter, !address[end..<pathStart].contains(".")
        {
            pathStart = end
        }
        return (String(address[..<pathStart]), String(address[pathStart...]))
    }

    /// The parts are what Postman sends. `raw` is a copy of them that may be stale, so it only fills their gaps.
    private static func text(of url: JSON) -> String {
        guard url["host"].present != nil || (!url["raw"].exists && url["path"].exists) else {
            return url.string ?? url["raw"].string ?? ""
        }
        let (rawAddress, rawQuery) = (url["raw"].string ?? "").cut(at: "#").head.cut(at: "?")
        let segments = url["path"].array?.map { $0.scalarText ?? $0["value"].scalarText ?? "" }
        var path = segments?.joined(separator: "/") ?? url["path"].string ?? ""
        if !path.hasPrefix("/"), !path.isEmpty || segments == [""] { path = "/" + path }
        let scheme = url["protocol"].string.map { $0 + "://" } ?? ""
        let port = url["port"].scalarText.map { ":" + $0 } ?? ""
        let root = scheme + url["host"].texts.joined(separator: ".") + port
        if path.isEmpty, cutAtPath(root).path.isEmpty { path = cutAtPath(rawAddress).path }
        // A `#` in a segment is text, where in a whole address it would start the fragment.
        return root + path.replacingScalars("#", with: "%23") + (rawQuery.map { "?" + $0 } ?? "")
    }
}
