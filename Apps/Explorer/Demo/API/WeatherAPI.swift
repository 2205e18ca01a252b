import LibrettoPlumbing

/// Finds the endpoint for a request and lets it answer.
final class WeatherAPI {
    private let origin: String
    private let oauth: OAuthEndpoints = OAuthEndpoints()
    private lazy var tags: [Tag] = [
        StationEndpoints().tag, WeatherEndpoints.tag, UpkeepEndpoints.tag, AccountEndpoints.tag, ToolEndpoints.tag,
        LiveEndpoints.tag, ErrorEndpoints.tag,
    ]
    private lazy var endpoints: [DemoEndpoint] = tags.flatMap(\.endpoints)
    private lazy var description: DemoResponse = DemoResponse.json(OpenAPIDocument.describing(tags))

    init(origin: String) { self.origin = origin }

    func answer(_ request: DemoRequest) -> DemoResponse {
        do {
            return try route(request)
        } catch {
            return error as? DemoResponse ?? .failure(500, "The demo failed.")
        }
    }

    private func route(_ request: DemoRequest) throws -> DemoResponse {
        let method = request.method == "HEAD" ? "GET" : request.method
        // Links keep the name that the client used, or `localhost` would page onto another origin.
        let port = origin.pieces(between: ":").last ?? ""
        let origin = request[header: "host"] == "localhost:\(port)" ? "http://localhost:\(port)" : origin
        if let reply = oauth.answer(request, origin: origin) { return reply }
        switch request.segments {
        case [] where method == "GET":
            return .json([
                "name": "Weather stations", "description": "\(origin)/openapi.json", "stations": "\(origin)/stations",
            ])
        case ["openapi.json"] where method == "GET": return description
        case ["live", "socket"] where request.method == "GET": return DemoSocket.opening(request)
        case ["echo"]: return .echo(request)
        default: break
        }
        let matches = endpoints.compactMap { endpoint in
            endpoint.match(request).map { (endpoint: endpoint, values: $0) }
        }
        guard !matches.isEmpty else { throw DemoResponse.failure(404, "There is no such route. See /openapi.json.") }
        guard let (endpoint, values) = matches.first(where: { $0.endpoint.method == method }) else {
            let allowed = matches.map(\.endpoint.method).joined(separator: ", ")
            throw DemoResponse.failure(405, "This route takes \(allowed).").adding("Allow", allowed)
        }
        try endpoint.security?.check(request)
        return try endpoint.answer(ValidatedRequest(request, to: endpoint, pathValues: values, origin: origin))
    }
}
