import LibrettoPlumbing

/// Writes a route's declaration.
struct RoutePrinter {
    private let route: RouteCode
    private let speller: TypeSpeller

    init(_ route: RouteCode, models: Models) {
        self.route = route
        speller = TypeSpeller(models, in: .route(route.name))
    }

    /// - Parameters:
    ///   - extras: Further protocols, each with the lines that conform to it.
    ///   - innerTypes: The models that are declared in it.
    func declaration(adding extras: [(name: String, lines: [String])], innerTypes: [[String]]) -> [String] {
        let (protocolName, impliedMethod) = routeProtocol
        var requirements: [String] = []
        if route.method != impliedMethod {
            requirements.append("public var method: HTTPMethod { \(route.method.rawValue.literal) }")
        }
        requirements.append("public var path: RoutePath { \"\(route.path)\" }")
        requirements += query + declaration(of: route.form, as: "parameters", values: "Any?")
        requirements += body + route.settings.flatMap(declaration) + route.helpers
        requirements += headers + parts + process
        let properties = PropertyPrinter(speller: speller)
        var groups = [aliases, route.properties.flatMap(properties.declaration)]
        groups += [properties.initializer(of: route.properties), requirements, paging, stream]
        groups += extras.map(\.lines) + replies + innerTypes
        let protocols = [protocolName] + (route.failures.isEmpty ? [] : ["ErrorBodyRoute"]) + extras.map(\.name)
        let head = "public nonisolated struct \(route.name): \(protocols.joined(separator: ", ")), GeneratedRoute"
        return route.docs + deprecation + .block(head, groups)
    }

    /// A function that makes the call and prints what comes back.
    /// - Parameter secrets: Set when the samples are the user's own values.
    func example(secrets: ExampleSecrets?) -> [String] {
        var writer = ExampleWriter(speller: speller, secrets: secrets)
        var lines = writer.call("Self", route.properties).wrapped("let route = ")
        if let stream = route.stream {
            let item = stream.format == .jsonLines ? "row" : "event"
            let printed = stream.format == .jsonLines ? "row" : "event.name, event.value"
            lines += .block("for try await \(item) in \(call(of: stream, on: "route"))", [["print(\(printed))"]])
        } else if route.paging != nil {
            lines += .block("for try await item in client.items(route.paginated)", [["print(item)"]])
        } else if route.output == .data {
            lines.append("print(String(decoding: try await client.send(route), as: UTF8.self))")
        } else if let output = route.output {
            lines.append("print(try await client.send(route)\(output.isOptional ? " as Any" : ""))")
        } else {
            lines.append("try await client.send(route)")
        }
        let function = [String].block("static func example(client: NetworkClient) async throws", [lines])
        return deprecation + .block("extension \(route.name)", [function])
    }

    private var deprecation: [String] { route.isDeprecated ? [PropertyPrinter.deprecation] : [] }

    private var aliases: [String] {
        var lines: [String] = []
        if let output = route.output {
            lines.append("public typealias Output = " + speller.spelling(of: output))
            lines += route.replyAliases.map { "public typealias \($0) = " + speller.spelling(of: output.innermost) }
        }
        return lines + (route.failures.isEmpty ? [] : ["public typealias ErrorBody = Failure"])
    }

    private var replies: [[String]] {
        let successes = ReplyPrinter(cases: route.successes, speller: speller)
        let failures = ReplyPrinter(cases: route.failures, speller: speller)
        return [
            successes.declaration(
                named: "Success", adopting: "GeneratedReply", docs: "The reply, by its status and its type."),
            failures.declaration(
                named: "Failure", adopting: "GeneratedFailure", docs: "What `errorBody(in:)` returns."),
        ]
    }

    /// The protocol that the route adopts, and the method that it has unless the route states another.
    private var routeProtocol: (name: String, impliedMethod: HTTPMethod?) {
        if !route.parts.isEmpty { return ("MultipartRoute", .post) }
        let standard: [HTTPMethod] = [.get, .head, .post, .put, .patch, .delete, .options, .trace, .connect]
        guard standard.contains(route.method) else { return ("Route", nil) }
        return (route.method.rawValue.typeName + "Route", route.method)
    }

    private var query: [String] {
        guard !route.wholeQuery.isEmpty else {
            return declaration(of: route.query, as: "queryParameters", values: "Any?")
        }
        var lines = route.wholeQuery
        // OpenAPI allows no query parameter beside the whole query, but a description may have one all the same.
        if !route.query.entries.isEmpty {
            lines += dictionary(of: route.query).wrapped("    .merging(", ") { $1 }")
        }
        return declaration(of: .computed("queryParameters", type: "[String: Any?]", lines: lines, throws: true))
    }

    private var body: [String] {
        guard let (shape, value) = route.body else { return [] }
        if shape.unwrapped == .quotedString {
            let json = shape.isOptional ? "JSON? { \(value).map { JSON($0) } }" : "JSON { JSON(\(value)) }"
            return ["public var parameters: " + json]
        }
        guard shape.unwrapped == .upload else {
            // `Route` sends `body` by itself, but may take text of that name for the route's own.
            if value == "body", !shape.unwrapped.isScalar, !shape.unwrapped.isCustom { return [] }
            return ["public var parameters: \(speller.spelling(of: shape)) { \(value) }"]
        }
        let mark = shape.isOptional ? "?" : ""
        return declaration(
            of: .computed("parameters", type: "RequestBody" + mark, lines: ["try \(value)\(mark).body()"], throws: true)
        )
    }

    private var headers: [String] {
        var headers = route.headers
        guard !route.cookies.isEmpty else { return declaration(of: headers, as: "headers", values: "String?") }
        let cookies = [String].list("try StyledParameter.cookieHeader([", route.cookies.map { [$0] }, "])")
        headers.entries.append(("Cookie", "try cookieHeader"))
        headers.mayThrow = true
        return .block("private var cookieHeader: String?", [.block("get throws", [cookies])])
            + declaration(of: headers, as: "headers", values: "String?")
    }

    private var parts: [String] {
        guard !route.parts.isEmpty else { return [] }
        let lines = ["var parts: [MultipartPart] = []"] + route.parts + ["return parts"]
        return declaration(of: .computed("parts", type: "[MultipartPart]", lines: lines, throws: route.partsMayThrow))
    }

    private var process: [String] {
        guard let output = route.output, output.unwrapped == .quotedString else { return [] }
        let mark = output.isOptional ? "?" : ""
        return [
            "public func process(response: JSON\(mark)) throws -> Output { try response\(mark).get(as: Output.self) }"
        ]
    }

    private func declaration(of setting: RouteCode.Setting) -> [String] {
        switch setting {
        case .constant(let name, let type, let value):
            // A stored one would keep the route from being `Equatable`.
            ["public var \(name): \(type) { \(value) }"]
        case .computed(let name, let type, let lines, let mayThrow):
            .computed("public var \(name): \(type)", mayThrow ? .block("get throws", [lines]) : lines)
        }
    }

    private func declaration(of table: RouteCode.Table, as name: String, values: String) -> [String] {
        guard !table.entries.isEmpty else { return [] }
        return declaration(
            of: .computed(name, type: "[String: \(values)]", lines: dictionary(of: table), throws: table.mayThrow))
    }

    private func dictionary(of table: RouteCode.Table) -> [String] {
        .dictionary(table.entries.map { ($0.key, [$0.value]) })
    }

    private var paging: [String] {
        guard let paging = route.paging else { return [] }
        var arguments = ["route: self"]
        if let keyPath = paging.keyPath, !keyPath.steps.isEmpty {
            arguments.append("collectionKeyPath: " + keyPath.description.literal)
        }
        if paging.style != ".automatic" { arguments.append("style: " + paging.style) }
        return ["/// Every page, for `client.items` and `client.pages`."]
            + .computed(
                "public var paginated: PaginationRequest<\(speller.spelling(of: paging.element))>",
                .list("PaginationRequest(", arguments.map { [$0] }, ")"))
    }

    private func call(of stream: StreamCode, on route: String, adding arguments: String = "") -> String {
        let type = ", as: \(speller.spelling(of: stream.element?.unwrapped ?? .json)).self"
        if stream.format == .jsonLines { return "client.jsonLines(\(route)\(type)\(arguments))" }
        return "client.events(\(route)\(stream.element == nil ? "" : type)\(arguments))"
    }

    private var stream: [String] {
        guard let stream = route.stream else { return [] }
        let isLines = stream.format == .jsonLines
        let value = speller.spelling(of: stream.element?.unwrapped ?? (isLines ? .json : .string))
        let parameters = "from client: NetworkClient, until sentinel: String? = nil"
        let head =
            isLines
            ? "lines(\(parameters)) -> StreamedValues<\(value)>"
            : "events(\(parameters), reconnects: Bool = false) -> StreamedValues<ServerSentEvent<\(value)>>"
        let call = call(
            of: stream, on: "self", adding: ", until: sentinel" + (isLines ? "" : ", reconnects: reconnects"))
        return ["/// The reply as it arrives, up to its end or to `sentinel`, such as `[DONE]`."]
            + .block("public func \(head)", [[call]])
    }
}
