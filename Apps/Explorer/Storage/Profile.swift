import LibrettoPlumbing

/// Where requests go and what they carry, such as for staging or production.
public struct Profile: Hashable, Sendable {
    /// What `--profile` calls it.
    public var name: String
    /// The path or address of its API's description.
    public var source: String?
    /// The files of the overlays that its description is read with, in order.
    public var overlays: [String]?
    /// The URL that replaces the description's server.
    public var base: String?
    /// Each value is a `Template`, as in `Bearer ${API_TOKEN}`.
    public var headers: [String: String]
    /// For each of a description's authentication schemes, the environment variable that holds its secret.
    public var secrets: [String: String]
    /// For each scheme, the shell command that prints its secret.
    public var secretCommands: [String: String] = [:]
    /// Whether its server's cookies last from one run to the next.
    public var keepsCookies: Bool = false
    /// Whether a write through it needs the user's express consent, as for production.
    public var isProtected: Bool = false
    /// The files of `--cacert`, `--cert` and `--key`.
    public var cacert, cert, key: String?
    /// A `Template` of the proxy's URL. An empty one means none, whatever the environment says.
    public var proxy: String?

    /// A profile as it stands. Nothing is checked until it is saved or resolved.
    public init(
        name: String, source: String? = nil, base: String? = nil, headers: [String: String] = [:],
        secrets: [String: String] = [:]
    ) {
        self.name = name
        self.source = source
        self.base = base
        self.headers = headers
        self.secrets = secrets
    }

    /// Whether it says where calls go, itself or through its description.
    public var namesServer: Bool { base != nil || source != nil }

    /// What tells its server from another's without its description: an origin, or else the description's file.
    public var home: String? { (base ?? source).map { Self.origin(of: $0) ?? $0 } }

    /// `nil` for a file.
    public static func origin(of address: String?) -> String? {
        address.flatMap { URL(address: $0) }.flatMap { $0.isHTTP ? $0.origin : nil }
    }

    /// A profile that can be used: its base is a URL, and every variable that it names is set.
    public struct Resolved: Sendable {
        /// The profile as it is stored.
        public let stored: Profile
        /// Its `base`.
        public let baseURL: URL?
        /// Its headers, with their variables read.
        public let headers: HTTPHeaders
    }

    /// Throws if a variable that the profile names is not set.
    public func resolved(in environment: [String: String]) throws -> Resolved {
        do {
            for variable in secrets.values {
                try Self.checkVariable(variable)
                _ = try Template([.environment(variable)]).filled(from: environment)
            }
            let filled = try headers.mapValues { try Template(typed: $0).filled(from: environment) }
            return Resolved(stored: self, baseURL: try baseURL(), headers: HTTPHeaders(filled))
        } catch {
            throw ApplicationError("The profile “\(name)” cannot be used. \(error)")
        }
    }

    /// Throws if the profile is malformed or spells out a secret.
    public func validate() throws {
        guard !name.trimmed.isEmpty else { throw ApplicationError("A profile needs a name.") }
        _ = try baseURL()
        for address in [base, source].compactMap({ $0 }) where !SecretRule.secrets(inAddress: address).isEmpty {
            throw ApplicationError("An address here holds a secret, and secrets are not stored. Move it to a header.")
        }
        for (name, value) in headers where Self.spellsOutSecret(value, inHeader: name) {
            throw ApplicationError(
                "Secrets are not stored. For \(name), name an environment variable, as in ${API_TOKEN}.")
        }
        for variable in secrets.values { try Self.checkVariable(variable) }
        if proxy?.contains("@") ?? false {
            throw ApplicationError(
                "A proxy's login is not stored. Put the whole URL in a variable, and give '${NAME}'.")
        }
        if key != nil, cert == nil { throw ApplicationError("A key needs the certificate that it belongs to.") }
    }

    private func baseURL() throws -> URL? {
        guard let base else { return nil }
        guard let url = URL(address: base), url.isHTTP else {
            throw ApplicationError("The base URL must start with http:// or https:// and name a host.")
        }
        return url
    }

    /// Whether storing the `Template` `value` as a header would store a secret.
    public static func spellsOutSecret(_ value: String, inHeader name: String) -> Bool {
        CallSecrets().isSpelledOut(in: Template(typed: value), named: name, in: .header)
    }

    /// Capitals only, because what is typed in their place is usually the secret itself.
    private static func checkVariable(_ name: String) throws {
        guard let first = name.utf8.first, !first.isDigit, name.utf8.allSatisfy(Template.isNameByte),
            name == name.uppercased(), !SecretRule.looksLikeKey(name)
        else {
            throw ApplicationError("Give the name of an environment variable, such as API_TOKEN, and not the secret.")
        }
    }
}

extension Profile: Record {
    static let version: Int = 5

    enum CodingKeys: String, CodingKey, CaseIterable {
        case name, source, overlays, base, headers, secrets, secretCommands, keepsCookies, cacert, cert, key, proxy
        case isProtected = "protected"
    }

    mutating func upgradeFromVersion1() { headers = headers.mapValues(Template.upgradingFromVersion1) }
}
