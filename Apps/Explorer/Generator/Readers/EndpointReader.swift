import LibrettoPlumbing

/// Where an exported route is sent.
enum RouteServer {
    /// To the server that its description gives it.
    case own
    /// To whichever server its client has.
    case ofClient
    /// To the base URL that the user gave.
    case base(URL)

    var baseURL: URL? { if case .base(let url) = self { url } else { nil } }
}

/// Reads a described operation as a route.
struct EndpointReader {
    let schemas: SchemaReader

    static func name(for endpoint: Endpoint) -> String {
        if let id = endpoint.operationID, !id.words.isEmpty { return id.typeName }
        let path = endpoint.path.pieces(between: "/").map { $0.hasPrefix("{") ? "by " + $0 : $0 }
        return ([endpoint.method.rawValue] + path).joined(separator: " ").typeName
    }

    /// Fills in a route that has only its name and its method.
    func read(_ endpoint: Endpoint, into route: inout RouteCode, on server: RouteServer) throws {
        // Where a description gives no summary, that is the start of the longer text.
        let repeatsSummary = Markup.removed(from: String(endpoint.docs.prefix(500))).containsBytes(of: endpoint.summary)
        let texts = repeatsSummary ? [endpoint.docs] : [endpoint.summary, endpoint.docs]
        route.docs = (texts.map(\.documentation) + [endpoint.signature.comment()]).paragraphs
        route.isDeprecated = endpoint.isDeprecated
        ReplyReader(schemas: schemas, endpoint: endpoint).read(into: &route)
        try readInput(of: endpoint, into: &route, on: server)
        route.stream = StreamReader(schemas: schemas).stream(of: endpoint, named: route.innerName("Item"))
        route.paging = PagingReader(models: schemas.models).paging(of: endpoint, output: route.usualOutput)
    }

    private func readInput(of endpoint: Endpoint, into route: inout RouteCode, on server: RouteServer) throws {
        if let saved = endpoint.saved {
            var reader = SavedRequestReader(saved, of: endpoint, route: route, schemas: schemas)
            route = try reader.finished(on: server)
            return
        }
        var pathValues: [String: String] = [:]
        var queryInPath: String?
        let otherTypes = route.successes.compactMap(\.mediaType)
        var askedType: String?
        for parameter in endpoint.parameters {
            let code = ParameterCode(parameter, of: route, schemas: schemas)
            let value = code.addProperty(to: &route)
            askedType = askedType ?? code.mediaType(askedForBy: value, among: otherTypes)
            switch parameter.place {
            case .path: pathValues[parameter.name] = code.pathText(of: value)
            case .header: code.add(value, toHeaders: &route.headers)
            case .cookie: route.cookies.append(parameter.styledCode(value))
            case .querystring: queryInPath = code.addWholeQuery(value, to: &route)
            default: code.add(value, to: &route.query)
            }
        }
        let path = endpoint.plan.path
        route.path = path.pieces.map { $0.name.map { pathValues[$0] ?? "" } ?? $0.text.escapedForLiteral }.joined()
        if let queryInPath { route.path += (path.literals.joined().contains("?") ? "&" : "?") + queryInPath }
        var body = BodyReader(schemas: schemas, route: route)
        body.read(endpoint)
        route = body.route
        if let type = endpoint.acceptedType {
            let usual = (askedType.map { $0 + " ?? " } ?? "") + type.literal
            addAccept(usual, besides: otherTypes, of: endpoint, to: &route)
        }
    }

    /// A declared `Accept` parameter wins, when it is set. A route with replies of other types gets one anyway.
    private func addAccept(_ usual: String, besides others: [String], of endpoint: Endpoint, to route: inout RouteCode)
    {
        if let index = route.headers.entries.firstIndex(where: { $0.key.equalsIgnoringASCIICase("Accept") }) {
            let name = route.headers.entries[index].key
            if endpoint.parameters.contains(where: { $0.name == name && !$0.isRequired }) {
                route.headers.entries[index].value += " ?? " + usual
            }
        } else if others.isEmpty {
            route.headers.entries.append(("Accept", usual))
        } else {
            let docs = "The type of reply to ask for, if not JSON: \(others.unique { $0 }.joined(separator: ", "))."
            let accept = route.addProperty("accept", .optional(.string), docs: docs)
            route.headers.entries.append(("Accept", accept + " ?? " + usual))
        }
    }
}
