import LibrettoPlumbing

/// A stored response, with what is needed to tell its age and whom it suits.
struct CacheEntry: Sendable, Equatable {
    var status: Int
    var headers: HTTPHeaders
    var body: Data
    var received: Date
    /// How old it already was when it came, in seconds.
    var initialAge: Double
    /// A digest of the request headers that `Vary` names.
    var selection: String

    /// Those of one connection (RFC 9111, section 3.1), and those that sign a user in.
    private static let unstoredHeaders: Set<String> = [
        "connection", "keep-alive", "proxy-connection", "te", "transfer-encoding", "upgrade", "proxy-authenticate",
        "proxy-authentication-info", "proxy-authorization", "set-cookie", "set-cookie2", "authentication-info",
    ]

    var varyingNames: Set<String> { Self.names(in: headers["Vary"]) }
    var size: Int { headers.reduce(body.count + 256) { $0 + $1.name.utf8.count + $1.value.utf8.count } }

    func suits(_ request: NetworkRequest) -> Bool { selection == CacheKey.digest(of: varyingNames, in: request) }

    /// `request` made conditional on this entry (section 4.3.1).
    func validation(of request: NetworkRequest) -> NetworkRequest {
        var request = request
        request.headers["If-None-Match"] = headers.values(for: "ETag").first
        request.headers["If-Modified-Since"] = headers.values(for: "Last-Modified").first
        return request
    }

    /// The stored response with the headers of a 304 (sections 3.2 and 4.3.4), or `nil` if that is about another.
    func confirmed(by notModified: NetworkResponse) -> NetworkResponse? {
        let tags = [headers, notModified.headers].compactMap { $0["ETag"] }.map { $0.trimmingPrefix("W/") }
        guard tags.first == tags.last else { return nil }
        let fresh = notModified.headers.filter { !$0.isNamed("Content-Length") && !$0.isNamed("Content-Encoding") }
        let replaced = Set(fresh.map { $0.name.lowercased() } + ["age", "date"])
        var response = notModified
        response.status = status
        response.headers = HTTPHeaders(headers.filter { !replaced.contains($0.name.lowercased()) } + fresh)
        response.body = body
        return response
    }

    func response(to request: NetworkRequest, at now: Date) -> NetworkResponse {
        var response = NetworkResponse(status: status, headers: headers, body: body)
        response.headers["Age"] = String(Int64(min(age(at: now), 2_147_483_648)))
        response.request = request
        return response
    }

    private static func names(in list: String?) -> Set<String> {
        Set((list ?? "").pieces(between: ",").map { $0.trimmed.lowercased() }.filter { !$0.isEmpty })
    }
}

extension CacheEntry {
    /// The entry for a response, or `nil` if it must not be stored (section 3).
    init?(_ response: NetworkResponse, to request: NetworkRequest, sent: Date, received: Date) {
        let control = CacheControl(response.headers)
        let isExplicit = control.has("max-age") || response.headers["Expires"] != nil
        let varying = Self.names(in: response.headers["Vary"])
        guard response.isSuccess, response.status != 206, isExplicit || [200, 203, 204].contains(response.status),
            response.stream == nil, !control.has("no-store"), !varying.contains("*")
        else { return nil }

        let dropped = Self.unstoredHeaders.union(Self.names(in: response.headers["Connection"]))
        self.init(
            status: response.status,
            headers: HTTPHeaders(response.headers.filter { !dropped.contains($0.name.lowercased()) }),
            body: response.body, received: received,
            initialAge: Self.initialAge(of: response.headers, sent: sent, received: received),
            selection: CacheKey.digest(of: varying, in: request))
    }
}
