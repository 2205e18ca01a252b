import Libretto

/// One route of the exported file.
struct RouteCode {
    typealias Entry = (key: String, value: String)

    /// Names and values that become a query, a form or headers.
    struct Table {
        var entries: [Entry] = []
        /// Expressions for dictionaries whose members stand beside the entries.
        var spread: [String] = []

        var isEmpty: Bool { entries.isEmpty && spread.isEmpty }
    }

    let name: String
    let method: HTTPMethod
    var docs: [String] = []
    /// `nil` for `Void`.
    var output: Shape?
    /// The inside of the path's string literal.
    var path: String = ""
    /// Whether `path` ends in a query.
    var pathHasQuery: Bool = false
    var properties: [Models.Property] = []
    var query: Table = Table()
    var form: Table = Table()
    var headers: Table = Table()
    /// Expressions for `name=value`, or `nil`.
    var cookies: [String] = []
    /// Expressions for `name=value` with its escapes, or `nil`: what a query's encoding would spell otherwise.
    var writtenQuery: [String] = []
    /// Statements that add to `parts`. A route with any is a `MultipartRoute`.
    var parts: [String] = []
    /// Further declarations, such as `encoding`.
    var settings: [String] = []
    /// Whether `settings` has a `baseURL`.
    var hasOwnServer: Bool = false
    var paging: PagingCode?
    var stream: StreamCode?
    private var members: Scope = .members(besides: ReservedNames.routeMembers)

    init(name: String, method: HTTPMethod) {
        self.name = name
        self.method = method
    }

    /// Adds a stored property, and gives the expression that reads it.
    @discardableResult
    mutating func addProperty(
        _ key: String, _ shape: Shape, suffix: String? = nil, docs: String = "", sample: JSON? = nil,
        initial: String? = nil
    ) -> String {
        let name = members.claim(key.memberName, suffix: suffix)
        properties.append(
            Models.Property(key: key, name: name, shape: shape, docs: docs, sample: sample, initial: initial))
        return name.escapedName
    }

    /// Adds a property that is the whole body, written by `encoding`.
    mutating func addBody(_ shape: Shape, sample: JSON?, encoding: String?, models: Models) {
        let name = addProperty("body", shape, sample: sample)
        settings.append("var parameters: \(models.spelling(of: shape)) { \(name) }")
        if let encoding { settings.append("let encoding = " + encoding) }
    }

    /// A body is JSON without being told, except for the methods whose parameters go in the query.
    var jsonEncoding: String? { [.get, .head, .delete].contains(method) ? "JSONEncoding()" : nil }

    func declaration(models: Models) -> [String] {
        let (protocolName, impliedMethod) = routeProtocol
        var requirements: [String] = []
        if method != impliedMethod {
            requirements.append("let method: HTTPMethod = \(method.rawValue.literal)")
        }
        if writtenQuery.isEmpty {
            requirements.append("var path: RoutePath { \"\(path)\" }")
        } else {
            let list = [String].list("let items: [String?] = [", writtenQuery.map { [$0] }, "]")
            requirements.append(
                "var path: RoutePath { \"\(path)\(pathHasQuery ? "&" : "?")\\(RoutePath(writtenQuery))\" }")
            requirements += .block(
                "private var writtenQuery: String", [list + ["return items.compactMap { $0 }.joined(separator: \"&\")"]]
            )
        }
        requirements += Self.declaration(of: query, as: "queryParameters", values: "Any?")
        requirements += Self.declaration(of: form, as: "parameters", values: "Any?") + settings
        var headers = headers
        if !cookies.isEmpty {
            let list = [String].list("let cookies: [String?] = [", cookies.map { [$0] }, "]")
            let line =
                "return cookies.allSatisfy { $0 == nil } ? nil : cookies.compactMap { $0 }.joined(separator: \"; \")"
            requirements += .block("private var cookieHeader: String?", [list + [line]])
            headers.entries.append(("Cookie", "cookieHeader"))
        }
        requirements += Self.declaration(of: headers, as: "headers", values: "String?")
        if !parts.isEmpty {
            requirements += .block(
                "var parts: [MultipartPart]", [["var parts: [MultipartPart] = []"] + parts + ["return parts"]])
        }
        let groups = [
            output.map { ["typealias Output = " + models.spelling(of: $0)] } ?? [],
            properties.flatMap { models.declaration(of: $0) }, requirements, paging?.declaration(models: models) ?? [],
        ]
        return docs + .block("struct \(name): \(protocolName)", groups)
    }

    /// The protocol that the route adopts, and the method that it has unless the route states another.
    private var routeProtocol: (name: String, impliedMethod: HTTPMethod?) {
        if !parts.isEmpty { return ("MultipartRoute", .post) }
        let standard: [HTTPMethod] = [.get, .head, .post, .put, .patch, .delete, .options, .trace, .connect]
        guard standard.contains(method) else { return ("Route", nil) }
        return (method.rawValue.typeName + "Route", method)
    }

    /// A function that makes the call and prints what comes back.
    func example(writer: inout ExampleWriter) -> [String] {
        var lines = writer.call(name, properties).wrapped("let route = ")
        if let stream {
            lines += stream.loop(models: writer.models)
        } else if paging != nil {
            lines += .block("for try await item in client.items(route.paginated)", [["print(item)"]])
        } else if output == .data {
            lines.append("print(String(decoding: try await client.send(route), as: UTF8.self))")
        } else if let output {
            lines.append("print(try await client.send(route)\(output.isOptional ? " as Any" : ""))")
        } else {
            lines.append("try await client.send(route)")
        }
        return .block("extension \(name)", [.block("static func example(client: NetworkClient) async throws", [lines])])
    }

    private static func declaration(of table: Table, as name: String, values: String) -> [String] {
        guard !table.isEmpty else { return [] }
        let type = "[String: \(values)]"
        let entries = [String].dictionary(table.entries.map { ($0.key, [$0.value]) })
        guard !table.spread.isEmpty else { return .computed("var \(name): \(type)", entries) }
        let additions = table.spread.map { "for member in \($0) { allValues[member.key] = member.value }" }
        return .block(
            "var \(name): \(type)", [entries.wrapped("var allValues: \(type) = ") + additions + ["return allValues"]])
    }
}
