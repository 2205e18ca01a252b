/// A transport that can tell a cache which credentials of its own it would add to a request.
package protocol IdentifyingTransport: Transport {
    func sender(of request: NetworkRequest) -> Sender
}

/// A request as the server would see it.
package struct Sender: Sendable {
    /// The request with the transport's cookies.
    package let request: NetworkRequest
    /// What else decides who is talking to whom, such as the file of a client certificate.
    package let connection: [String]

    package init(request: NetworkRequest, connection: [String] = []) {
        self.request = request
        self.connection = connection
    }
}
