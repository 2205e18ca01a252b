import ExplorerCatalog
import Libretto

/// What a call brought back.
enum Arrival: Sendable {
    case reply(Reply)
    case catalog(Catalog)

    static func fetch(
        _ request: NetworkRequest, paging: PaginationRequest<JSON>, opensDescriptions: Bool, with client: NetworkClient
    ) async throws -> Arrival {
        let response = try await client.response(for: BasicRequest(request))
        var reply = Reply(response, to: paging, client: client)
        // A large reply is not parsed again only to learn that it is no description.
        let keys = ["openapi", "swagger", "swaggerVersion", "info", "collection"]
        guard opensDescriptions, response.isSuccess,
            reply.json.map({ json in keys.contains { json[$0].exists } }) ?? true,
            Catalog.isDescription(response.body)
        else { return .reply(reply) }
        do {
            return .catalog(try await Catalog.load(response.body, from: response.url ?? request.url, client: client))
        } catch {
            reply.error = error
            return .reply(reply)
        }
    }
}
