import LibrettoPlumbing

/// What a token endpoint handed out. Printing or dumping it shows no token.
public struct OAuthTokens: Sendable, CustomReflectable {
    /// The token that requests carry.
    public var accessToken: String?
    /// The token that gets the next access token. Many servers accept each one only once.
    public var refreshToken: String?
    /// When the access token stops working, if the server said.
    public var expiry: Date?

    /// Tokens from a sign-in, or ones that you saved.
    public init(accessToken: String? = nil, refreshToken: String? = nil, expiry: Date? = nil) {
        self.accessToken = accessToken
        self.refreshToken = refreshToken
        self.expiry = expiry
    }

    /// Shows only the expiry.
    public var customMirror: Mirror { Mirror(self, children: ["expiry": expiry as Any], displayStyle: .struct) }

    init(response: NetworkResponse, requestedAt start: Date) throws {
        let reply = try? JSONDecoder().decode(Reply.self, from: response.body)
        guard response.isSuccess, let reply, reply.accessToken != nil else {
            let kind = response.error?.kind ?? (reply?.error == nil ? .decoding : .rejected)
            let detail = reply?.error.map { "refused the grant: \($0.prefix(80))" } ?? "sent no access token"
            throw NetworkError(kind, "The token endpoint \(detail).", response: response)
        }
        guard reply.tokenType?.equalsIgnoringASCIICase("Bearer") != false else {
            throw NetworkError(.decoding, "The token endpoint sent a token_type other than Bearer.", response: response)
        }
        // Some servers say 0 for a token that never expires.
        let lifetime = reply.lifetime.flatMap { $0 > 0 ? min($0, 1e9) : nil }
        self.init(accessToken: reply.accessToken, refreshToken: reply.refreshToken, expiry: lifetime.map { start + $0 })
    }

    /// Set to be replaced a little early, so that it does not expire on the way to the server.
    func access(at now: Date) -> AccessToken? {
        let early = expiry.map { $0 - min(30, max(0, $0.timeIntervalSince(now) / 10)) }
        return accessToken.map { AccessToken(value: $0, expiry: early) }
    }
}

/// Sections 5.1 and 5.2 of RFC 6749. An odd field must not cost the tokens beside it.
private struct Reply: Decodable {
    enum CodingKeys: String, CodingKey {
        case accessToken = "access_token"
        case refreshToken = "refresh_token"
        case tokenType = "token_type"
        case lifetime = "expires_in"
        case error
    }

    let accessToken: String?
    let refreshToken: String?
    let tokenType: String?
    let lifetime: Double?
    let error: String?

    init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        func text(_ key: CodingKeys) -> String? {
            (try? fields.decode(String.self, forKey: key)).flatMap { $0.isEmpty ? nil : $0 }
        }
        accessToken = text(.accessToken)
        refreshToken = text(.refreshToken)
        tokenType = text(.tokenType)
        lifetime = (try? fields.decode(Double.self, forKey: .lifetime)) ?? text(.lifetime).flatMap { Double($0) }
        error = text(.error)
    }
}
