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
    /// Whether the user gave it for this call or this saved request, so that no other profile would supply it.
    public internal(set) var isTyped: Bool = false
    /// Whether it is the saved request's own, which its scripts can read anyway.
    var isSaved: Bool = false

    /// The SDK's own way to send it.
    var authenticator: any RequestAdapter {
        switch kind {
        case .bearer: BearerAuthenticator(token: secret)
        case .basic: BasicAuthenticator(username: login.username, password: login.password)
        case .authorization(let prefix): APIKeyAuthenticator(header: "Authorization", key: prefix + " " + secret)
        case .apiKey(let name, .query): APIKeyAuthenticator(query: name, key: secret)
        case .apiKey(let name, .cookie): APIKeyAuthenticator(cookie: name, key: PercentEncoding.cookie.escape(secret))
        case .apiKey(let name, _): APIKeyAuthenticator(header: name, key: secret)
        case .aws: AWSSignatureInterceptor { [secret] in try AWSLogin(parsing: secret) }
        case .unsupported: CompositeAdapter()
        }
    }

    /// Throws if it cannot be sent to `url`.
    func check(for url: URL) throws {
        if case .unsupported(let what) = kind {
            throw UsageError(
                "The stored sign-in is sent as “\(what)”, which Libretto cannot do. libretto logout forgets it.")
        }
        guard kind == .aws else { return }
        do { _ = try AWSLogin(parsing: secret).scope(for: url) } catch { throw UsageError("\(error)") }
    }

    /// The secret, and any part of it that a server may repeat alone.
    var secrets: [Secret] {
        if kind == .aws {
            let login = try? AWSLogin(parsing: secret)
            let parts = [login?.secretAccessKey, login?.sessionToken].compactMap {
                $0.map { Secret($0, name: "aws_secret") }
            }
            return [Secret(secret, name: "aws_login", environmentVariable: variable)] + parts
        }
        let parts =
            kind == .basic
            ? [Secret(login.password, name: "password")] : Secret.all(inCredential: secret, named: "token")
        return [Secret(secret, name: "token", environmentVariable: variable)] + parts
    }

    /// Puts it where `authenticator` does, for an export.
    func add(to request: inout RenderedRequest, knowing secrets: CallSecrets) {
        func hidden(as name: String) -> SpannedText {
            SpannedText(secret, secret: secrets.secret(secret, named: name))
        }
        switch kind {
        case .bearer: request["Authorization"] = "Bearer " + hidden(as: "token")
        case .basic: request.login = hidden(as: "login")
        case .authorization(let prefix): request["Authorization"] = SpannedText(prefix + " ") + hidden(as: "token")
        case .apiKey(let name, .query):
            let pair = [SpannedText(name), hidden(as: name)].map { $0.escaped(by: PercentEncoding.strict.escape) }
            request.add(queryItems: [pair.joined(separator: "=")])
        case .apiKey(let name, .cookie):
            let cookie = SpannedText(name + "=") + hidden(as: name).escaped(by: PercentEncoding.cookie.escape)
            request["Cookie"] = request["Cookie"].map { $0 + "; " + cookie } ?? cookie
        case .apiKey(let name, _): request[name] = hidden(as: kind.sharesSlot(with: .bearer) ? "token" : name)
        case .aws: request.awsLogin = hidden(as: "aws_login")
        case .unsupported: break
        }
    }

    /// Some APIs take a key as the user, with no password.
    private var login: (username: String, password: String) {
        (secret.cut(at: ":").head, secret.cut(at: ":").tail ?? "")
    }
}

extension Credential {
    /// The key in a header that spells out `AWS ID SECRET`, wherever that came from. It signs, and is never sent.
    init?(awsLoginIn header: String?) {
        // A signed header has `Credential=`. Quotes around the whole are a likely slip.
        guard let header, header.lowercased().containsBytes(of: "aws"), !header.containsBytes(of: "Credential="),
            case (let word, let login?) = header.filter({ $0 != "\"" && $0 != "'" }).trimmed.cut(at: " "),
            ["aws", "aws4", "awsv4", "aws4-hmac-sha256"].contains(word.lowercased()), login.trimmed.contains(" ")
        else { return nil }
        self.init(kind: .aws, secret: login.trimmed, variable: nil, isTyped: true, isSaved: true)
    }
}
