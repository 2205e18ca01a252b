import ExplorerSession

extension SwiftExport {
    /// Exports described operations for the session's server, with the secrets' variables that its profile names.
    public init(catalog: Catalog, endpoints: [Endpoint], in session: Session, page: Page<JSON>? = nil) throws {
        try self.init(
            catalog: catalog, endpoints: endpoints, baseURL: session.baseURL, page: page,
            variable: session.destination.credentials.variable)
    }

    /// Exports a call that has no description.
    public init(call: PreparedCall, response: NetworkResponse, page: Page<JSON>? = nil) throws {
        if call.socket != nil { throw Self.socketRefusal }
        try self.init(marked: call.marked(), sent: call.request, response: response, page: page)
    }
}
