import LibrettoPlumbing

/// An OAuth server that signs in anyone, as any client. Like many real ones, it is found only by its metadata.
final class OAuthEndpoints {
    private static let userCode: String = "SUNNY-DAY"
    private static let deviceGrant: String = "urn:ietf:params:oauth:grant-type:device_code"

    /// The PKCE challenge of the last sign-in by browser, until its code is used.
    private var challenge: String?
    private var isDeviceConfirmed: Bool = false

    /// `nil` for a request that is not for this server.
    func answer(_ request: DemoRequest, origin: String) -> DemoResponse? {
        let pairs = request.query + DemoRequest.pairs(in: request.body.prefix(1 << 16))
        let values = Dictionary(pairs.map { ($0.name, $0.value) }) { first, _ in first }
        switch request.segments {
        case [".well-known", "oauth-authorization-server"]:
            return .json([
                "issuer": .string(origin), "authorization_endpoint": .string(origin + "/oauth/authorize"),
                "device_authorization_endpoint": .string(origin + "/oauth/device"),
                "token_endpoint": .string(origin + "/oauth/token"),
            ])
        case ["oauth", "authorize"]: return authorize(values)
        case ["oauth", "device"]:
            isDeviceConfirmed = false
            return .json([
                "device_code": "demo-device", "user_code": .string(Self.userCode), "interval": 1, "expires_in": 300,
                "verification_uri": .string(origin + "/oauth/confirm"),
            ])
        case ["oauth", "confirm"]:
            isDeviceConfirmed = true
            return .json(["message": .string("The code \(Self.userCode) is confirmed. Go back to libretto.")])
        case ["oauth", "token"]: return grant(values)
        default: return nil
        }
    }

    private func authorize(_ values: [String: String]) -> DemoResponse {
        guard var target = values["redirect_uri"].flatMap({ URLComponents(string: $0) }),
            ["127.0.0.1", "localhost"].contains(target.host), let challenge = values["code_challenge"]
        else { return .failure(400, "This needs a code_challenge, and a redirect_uri on this machine.") }
        self.challenge = challenge
        target.queryItems = [
            URLQueryItem(name: "code", value: "demo-code"), URLQueryItem(name: "state", value: values["state"]),
        ]
        return DemoResponse(status: 302).adding("Location", target.string ?? "")
    }

    private func grant(_ values: [String: String]) -> DemoResponse {
        let refusal: String?
        switch values["grant_type"] {
        case "authorization_code":
            let proof = Base64URL.encode(SHA256.digest(of: Array(values["code_verifier", default: ""].utf8)))
            refusal = challenge.take() == proof ? nil : "invalid_grant"
        case Self.deviceGrant: refusal = isDeviceConfirmed ? nil : "authorization_pending"
        case "refresh_token": refusal = values["refresh_token"] == "demo-refresh" ? nil : "invalid_grant"
        default: refusal = "unsupported_grant_type"
        }
        if let refusal { return .json(["error": .string(refusal)], status: 400) }
        return .json([
            "access_token": .string(AccountEndpoints.token), "token_type": "Bearer", "expires_in": 60,
            "refresh_token": "demo-refresh",
        ])
    }
}
