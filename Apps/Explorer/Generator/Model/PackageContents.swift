/// A whole description as code. It is read whole whichever operations are wanted, so that no name and no type depends
/// on the choice.
struct PackageContents {
    /// A route, and what the package says of it besides.
    struct Operation {
        /// Narrowed to the body and the reply that the route is for.
        let endpoint: Endpoint
        var route: RouteCode
        /// The start of its file's name.
        let group: String
        /// Its server, if that is not the client's.
        var ownServer: String?
        /// The names of the schemes that it accepts.
        var schemeNames: [String] = []
    }

    let models: Models
    /// The type that makes the client.
    let clientName: String
    /// `nil` if the caller has to give one.
    let baseURL: String?
    let operations: [Operation]
    /// Those that can be sent.
    let schemes: [SecurityScheme]
    /// What most operations accept, and so a route that says nothing.
    let usualSchemeNames: [String]
}
