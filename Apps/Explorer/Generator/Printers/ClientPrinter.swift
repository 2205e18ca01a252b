/// Writes the type that makes the client, and takes its credentials.
struct ClientPrinter {
    private let client: ClientCode
    /// Each scheme with its argument's label.
    private let schemes: [(scheme: SecurityScheme, label: String)]

    init(_ client: ClientCode) {
        self.client = client
        var labels = Scope.members(besides: ["client", "interceptors", "sampleClient", "server"])
        schemes = (client.schemes ?? []).map { ($0, labels.claim($0.name.memberName)) }
    }

    var declaration: [String] {
        let server = [
            "/// Where most operations are served, if that is known.",
            "public static let server: URL? = " + (client.baseURL.map { "URL(string: \($0.literal))" } ?? "nil"),
        ]
        let groups = [server, credentials, maker] + schemes.map(signIn)
        return client.docs + .block("public nonisolated enum " + client.name, groups)
    }

    private var baseParameter: String { client.baseURL == nil ? "baseURL: URL" : "baseURL: URL? = nil" }

    private var credentials: [String] {
        guard client.schemes != nil else { return [] }
        let parameters = schemes.map { scheme, label in ["\(label.escapedName): \(Self.type(of: scheme))? = nil"] }
        let lines = schemes.flatMap { scheme, label in
            let isUsual = client.usualSchemeNames.contains(scheme.name)
            let arguments = [
                ["name: " + scheme.name.literal], ["isUsual: \(isUsual)"], ["inner: " + Self.sender(of: scheme)],
            ]
            let addition = [String].list("self.interceptors.append(SchemeInterceptor(", arguments, "))")
            return [String].block("if let secret = " + label.escapedName, [addition])
        }
        let docs = schemes.flatMap { scheme, label in
            scheme.docs.isEmpty ? [] : "- Parameter \(label): \(scheme.docs)".comment()
        }
        let initializer = docs + .list("public init(", parameters, ") {") + lines.indented + ["}"]
        let stored = ["fileprivate var interceptors: [any Interceptor] = []"]
        return ["/// Each of these is sent with the operations that accept its scheme."]
            + .block("public nonisolated struct Credentials: Sendable", [stored, initializer, environment])
    }

    private var environment: [String] {
        let arguments = schemes.compactMap { scheme, label -> [String]? in
            guard let variable = client.schemeVariables[scheme.name] else { return nil }
            return ["\(label): \(Self.lookup(variable))\(Self.conversion(for: scheme))"]
        }
        guard !arguments.isEmpty else { return [] }
        return ["/// Each secret from its environment variable, if that is set."]
            + .block("public static var environment: Self", [.list("Self(", arguments, ")")])
    }

    private static func lookup(_ variable: String) -> String {
        "ProcessInfo.processInfo.environment[\(variable.literal)]"
    }

    /// What makes a scheme's argument of an optional string.
    private static func conversion(for scheme: SecurityScheme) -> String {
        switch scheme.kind {
        case .bearer: ".map { BearerToken($0) }"
        case .basic: ".map { BasicAuthenticator(login: $0) }"
        case .aws: ".map { secret in AWSSignatureInterceptor { try AWSLogin(parsing: secret) } }"
        default: ""
        }
    }

    private static func type(of scheme: SecurityScheme) -> String {
        switch scheme.kind {
        case .bearer: "BearerToken"
        case .basic: "BasicAuthenticator"
        case .aws: "AWSSignatureInterceptor"
        default: "String"
        }
    }

    /// The interceptor that sends `secret`.
    private static func sender(of scheme: SecurityScheme) -> String {
        switch scheme.kind {
        case .bearer: return "secret.interceptor"
        case .basic, .aws, .unsupported: return "secret"
        case .authorization(let prefix):
            return "APIKeyAuthenticator(header: \"Authorization\", key: \((prefix + " ").literal) + secret)"
        case .apiKey(let name, let place):
            let label = [.query, .cookie].contains(place) ? place.rawValue : "header"
            return "APIKeyAuthenticator(\(label): \(name.literal), key: secret)"
        }
    }

    private var maker: [String] {
        var parameters = [baseParameter]
        if client.schemes != nil {
            parameters.append("credentials: Credentials = " + (environment.isEmpty ? "Credentials()" : ".environment"))
        }
        parameters += [
            "transport: any Transport = HTTPTransport()", "interceptors: [any Interceptor] = [RetryInterceptor()]",
        ]
        let base = client.baseURL == nil ? "baseURL" : "baseURL ?? server"
        let lines = layers + routing + ["return " + construction(base: base, interceptors: "layers")]
        let docs = [
            "/// A client for these routes. Keep it, so that connections are reused.", "/// - Parameters:",
            "///   - baseURL: Where every route goes, whatever server the description has for it.",
            "///   - interceptors: Outermost first. The credentials are added inside them.",
        ]
        let head = [String].list("public static func client(", parameters.map { [$0] }, ") -> NetworkClient {")
        return docs + head + lines.indented + ["}"]
    }

    /// Statements that gather the interceptors as `layers`.
    private var layers: [String] {
        let given = client.schemes == nil ? "interceptors" : "interceptors + credentials.interceptors"
        var lines = ["\(client.credentials.isEmpty ? "let" : "var") layers = " + given]
        for (variables, adapter) in client.credentials {
            let bindings = zip(["secret", "password"], variables).map { "let \($0) = \(Self.lookup($1))" }
            lines += .block("if " + bindings.joined(separator: ", "), [["layers.append(\(adapter))"]])
        }
        return lines
    }

    /// The credentials for another base URL are not for the description's other servers.
    private var routing: [String] {
        guard client.baseURL != nil, !client.ownServers.isEmpty else { return [] }
        let origins = [String].list("[", client.ownServers.map { [$0.literal] }, "]")
        var lines = ["let routing = OwnServerInterceptor(usual: server)"]
        lines.append("var client = " + construction(base: "server", interceptors: "[routing] + layers"))
        lines += origins.wrapped("client.credentialOrigins = ", ".compactMap { URL(string: $0) }")
        return .block("if baseURL == nil, let server", [lines + ["return client"]])
    }

    private func construction(base: String, interceptors: String) -> String {
        let limits = client.followsRedirects ? "" : ", limits: CallLimits(maxRedirects: 0)"
        return "NetworkClient(baseURL: \(base), transport: transport, interceptors: \(interceptors)\(limits))"
    }

    /// The function that gives an OAuth scheme's flows. It is empty for any other scheme.
    private func signIn(_ scheme: SecurityScheme, label: String) -> [String] {
        guard scheme.isOAuth else { return [] }
        let flows = scheme.flows.map { flow in
            let grant = "grant: ." + (flow.kind == .clientCredentials ? "client" : flow.kind.rawValue)
            let start = flow.startAddress.map { ["start: " + $0.literal] } ?? []
            let refresh = flow.refreshAddress.map { ["refresh: " + $0.literal] } ?? []
            let arguments = [grant] + start + ["token: " + flow.tokenAddress.literal] + refresh
            return [String].list("OAuthScheme.Flow(", arguments.map { [$0] }, ")")
        }
        let scopes = scheme.flows.flatMap(\.scopes).unique { $0 }
        let arguments: [[String]] = [
            .list("scopes: [", scopes.map { [$0.literal] }, "]"), .list("flows: [", flows, "]"),
            ["metadata: " + (scheme.metadataAddress?.literal ?? "nil")], ["server: server"], ["baseURL: baseURL"],
            ["clientID: clientID"], ["secret: secret"], ["transport: transport"],
        ]
        let parameters = [
            "clientID: String", "secret: String? = nil", baseParameter, "transport: any Transport = HTTPTransport()",
        ]
        return "The ways to get a token for the scheme \(scheme.name).".comment()
            + .list("public static func \(label.escapedName)(", parameters.map { [$0] }, ") -> OAuthScheme {")
            + [String].list("OAuthScheme(", arguments, ")").indented + ["}"]
    }
}
