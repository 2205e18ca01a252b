import LibrettoPlumbing

/// A place where an API is served.
public struct APIServer: Hashable, Sendable {
    /// The address as the description gives it, with each variable at its default.
    public private(set) var address: String
    /// The absolute address. It is `nil` if a variable has no value, or if a file gives only a relative one.
    public let url: URL?
    /// What the description says about it.
    public let docs: String

    init(address: String, relativeTo location: URL?, docs: String = "") {
        self.address = address
        self.docs = docs
        let url = address.contains("{") ? nil : URL(address: address, relativeTo: location)
        self.url = url.flatMap { $0.isHTTP ? $0 : nil }
    }

    /// The same server under an address that leaves its secrets out.
    func shown(as address: String) -> APIServer {
        var server = self
        server.address = address
        return server
    }
}
