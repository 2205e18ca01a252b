import Libretto

/// What the command line settled.
public struct ExplorerSettings: Sendable {
    public var client: NetworkClient
    /// Replaces the profile's and the description's server.
    public var baseURL: URL?
    public var headers: HTTPHeaders = HTTPHeaders()
    public var profileName: String?
    /// Only for the curl commands that are copied. The client already has them.
    public var connection: ConnectionOptions = ConnectionOptions()
    /// Makes a list of a route, given the parameters that its description declares.
    public var paging: @Sendable (BasicRequest, [PageParameter]) -> PaginationRequest<JSON> = {
        PaginationRequest(route: $0, style: .automatic(parameters: $1))
    }
    public var environment: [String: String]

    public init(client: NetworkClient, environment: [String: String]) {
        self.client = client
        self.environment = environment
    }
}
