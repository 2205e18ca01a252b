import ExplorerCatalog
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// One secret, and where a request carries it.
public struct Credential: Sendable {
    let kind: SecurityScheme.Kind
    let secret: String
    /// The environment variable that holds exactly the secret, if one does.
    let variable: String?
    /// What it came from, if that is a sign-in. Its secret may be renewed before it is sent.
    var signIn: SignIn?

    /// The SDK's own way to send it.
    var authenticator: any RequestAdapter {
        switch (kind, authorization) {
        case (.bearer, _): BearerAuthenticator(token: secret)
        case (.basic, .basic(let username, let password)): BasicAuthenticator(username: username, password: password)
        case (.authorization(let prefix), _): APIKeyAuthenticator(header: "Authorization", key: prefix + " " + secret)
        case (.apiKey(let name, .query), _): APIKeyAuthenticator(query: name, key: secret)
        case (.apiKey(let name, .cookie), _):
            APIKeyAuthenticator(cookie: name, key: PercentEncoding.cookie.escape(secret))
        case (.apiKey(let name, _), _): APIKeyAuthenticator(header: name, key: secret)
        case (.basic, _), (.unsupported, _): CompositeAdapter()
        }
    }

    /// `nil` unless it goes into the `Authorization` header.
    var authorization: Authorization? {
        switch kind {
        case .bearer: return .token(prefix: "Bearer ", secret)
        case .authorization(let prefix): return .token(prefix: prefix + " ", secret)
        case .basic:
            // Some APIs take a key as the user, with no password.
            let (username, password) = secret.cut(at: ":")
            return .basic(username: username, password: password ?? "")
        case .apiKey(let name, .header) where name.equalsIgnoringASCIICase("Authorization"):
            return .token(prefix: "", secret)
        case .apiKey, .unsupported: return nil
        }
    }
}

/// What an `Authorization` header says, in parts, so that only the secret ones need be hidden.
public enum Authorization: Sendable {
    case basic(username: String, password: String)
    /// `prefix` is empty, or ends in its space.
    case token(prefix: String, String)

    /// Reads a header that the user wrote out.
    init(written value: String) {
        let (scheme, rest) = value.cut(at: " ")
        guard let rest, !rest.isEmpty, scheme.utf8.count <= 20,
            scheme.utf8.allSatisfy({ $0.isLetter || $0 == UInt8(ascii: "-") })
        else {
            self = .token(prefix: "", value)
            return
        }
        let login = Data(base64Encoded: rest).flatMap { String(validating: $0, as: UTF8.self) }?.cut(at: ":")
        if scheme.equalsIgnoringASCIICase("Basic"), case (let username, let password?)? = login {
            self = .basic(username: username, password: password)
        } else {
            self = .token(prefix: scheme + " ", rest)
        }
    }
}
