/// One way in which an OAuth 2 scheme hands out tokens. Its addresses are as written, so they may be relative.
public struct OAuthFlow: Hashable, Sendable {
    /// How the user or the program proves who it is.
    public enum Grant: Hashable, Sendable {
        case authorizationCode(page: String)
        case device(start: String)
        case password
        case clientCredentials
    }

    /// The grant, with the address that it starts at.
    public let grant: Grant
    /// Where tokens come from.
    public let tokenAddress: String
    /// Where they are renewed, if that is elsewhere.
    public let refreshAddress: String?
    /// The scopes that can be asked for.
    public let scopes: [String]

    /// The flows of a scheme of OpenAPI 3 or Swagger 2. The implicit one is left out, as RFC 9700 advises against it.
    static func all(in scheme: Node) -> [OAuthFlow] {
        let named = scheme["flows"].members + [(scheme.text("flow"), scheme)]
        return named.compactMap { name, flow in
            let grant: Grant
            switch name {
            case "authorizationCode", "accessCode": grant = .authorizationCode(page: flow.text("authorizationUrl"))
            case "deviceAuthorization": grant = .device(start: flow.text("deviceAuthorizationUrl"))
            case "password": grant = .password
            case "clientCredentials", "application": grant = .clientCredentials
            default: return nil
            }
            guard !flow.text("tokenUrl").isEmpty else { return nil }
            return OAuthFlow(
                grant: grant, tokenAddress: flow.text("tokenUrl"), refreshAddress: flow.json["refreshUrl"].string,
                scopes: flow.json["scopes"].keys.filter { !$0.hasPrefix("x-") })
        }
    }
}
