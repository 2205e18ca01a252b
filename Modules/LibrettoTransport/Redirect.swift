import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing

/// The rules for following a redirect (RFC 9110, section 15.4).
enum Redirect {
    /// The request that `response` asks for, or `nil` if it is final. Throws if following it would not be safe.
    static func request(after response: NetworkResponse, to request: NetworkRequest, ofWebSocket: Bool = false) throws
        -> NetworkRequest?
    {
        let status = response.status
        guard response.isRedirect else { return nil }
        let locations = response.headers.values(for: "Location")
        guard let location = locations.first else { return nil }
        func refusal(_ reason: String) -> NetworkError {
            NetworkError(.redirect, "The redirect was not followed: \(reason).", response: response)
        }
        guard locations.allSatisfy({ $0 == location }) else { throw refusal("it names more than one address") }
        let named = URL(address: location, relativeTo: request.url)
        guard let url = ofWebSocket ? named?.asHTTP : named, url.isHTTP else {
            throw refusal("it does not lead to an http or https address")
        }
        guard url.isSecure || !request.url.isSecure else { throw refusal("it leads from https to http") }

        var next = url.origin == request.url.origin ? request : request.withoutCredentials()
        next.url = url
        if status == 303 ? request.method != .head : status < 303 && request.method == .post {
            next.method = .get
            next.body = nil
            next.headers = HTTPHeaders(next.headers.filter { !describesBody($0.name.lowercased()) })
        }
        guard next.body?.isReplayable != false else { throw refusal("the body is a stream that cannot be sent again") }
        return next
    }

    private static func describesBody(_ name: String) -> Bool {
        name.hasPrefix("content-") || ["transfer-encoding", "expect", "digest"].contains(name)
    }
}
