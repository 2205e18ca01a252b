/// Operations as code, with their types and their client.
struct APIContents {
    /// A route, and what is said of it besides.
    struct Operation {
        var route: RouteCode
        /// Narrowed to the body and the reply that the route is for. A call to a plain address has none.
        var endpoint: Endpoint?
        /// Its server, if that is not the client's.
        var ownServer: String?
        /// The names of the schemes that it accepts.
        var schemeNames: [String] = []
    }

    let models: Models
    var client: ClientCode
    var operations: [Operation]
}
