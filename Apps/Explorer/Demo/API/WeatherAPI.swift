/// Finds the endpoint for a request and lets it answer.
final class WeatherAPI {
    private let origin: String
    private lazy var tags: [Tag] = [Stations().tag, .readings, .upkeep, .account, .tools, .errors]
    private lazy var endpoints: [Endpoint] = tags.flatMap(\.endpoints)
    private lazy var description: Reply = Reply.json(OpenAPIDocument.describing(tags))

    init(origin: String) { self.origin = origin }

    func answer(_ request: Request) -> Reply {
        do {
            return try route(request)
        } catch {
            return error as? Reply ?? .failure(500, "The demo failed.")
        }
    }

    private func route(_ request: Request) throws -> Reply {
        let method = request.method == "HEAD" ? "GET" : request.method
        // Links keep the name that the client used, or `localhost` would page onto another origin.
        let port = origin.drop { $0 != "1" }.drop { $0 != ":" }
        let origin = request[header: "host"] == "localhost\(port)" ? "http://localhost\(port)" : origin
        switch request.segments {
        case [] where method == "GET":
            return .json([
                "name": "Weather stations", "description": "\(origin)/openapi.json", "stations": "\(origin)/stations",
            ])
        case ["openapi.json"] where method == "GET": return description
        case ["echo"]: return .echo(request)
        default: break
        }
        let matches = endpoints.compactMap { endpoint in endpoint.match(request).map { (endpoint, $0) } }
        guard !matches.isEmpty else { throw Reply.failure(404, "There is no such route. See /openapi.json.") }
        guard let (endpoint, values) = matches.first(where: { $0.0.method == method }) else {
            let allowed = matches.map(\.0.method).joined(separator: ", ")
            throw Reply.failure(405, "This route takes \(allowed).").adding("Allow", allowed)
        }
        try endpoint.security?.check(request)
        return try endpoint.answer(Call(request, to: endpoint, pathValues: values, origin: origin))
    }
}
