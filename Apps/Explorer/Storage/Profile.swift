import LibrettoCore
import LibrettoDecoding
import LibrettoErrors

/// Where requests go and what they carry, such as for staging or production.
public struct Profile: Hashable, Sendable {
    public var name: String
    public var base: String?
    /// A value may name environment variables, as in `Bearer ${API_TOKEN}`.
    public var headers: [String: String]
    /// For each of a description's authentication schemes, the environment variable that holds its secret.
    public var secrets: [String: String]

    public init(name: String, base: String? = nil, headers: [String: String] = [:], secrets: [String: String] = [:]) {
        self.name = name
        self.base = base
        self.headers = headers
        self.secrets = secrets
    }

    /// A profile with its variables read.
    public struct Resolved: Sendable {
        public let baseURL: URL?
        public let headers: HTTPHeaders
        /// The headers that hold a variable's value, for `NetworkRequest.secretNames`.
        public let secretNames: Set<String>
        /// The secret of each authentication scheme, by the scheme's name.
        public let credentials: [String: String]

    }

    /// Throws if a variable that the profile names is not set.
    public func resolved(in environment: [String: String] = ProcessInfo.processInfo.environment) throws -> Resolved {
        do {
            return try Resolved(
                baseURL: baseURL(),
                headers: HTTPHeaders(headers.mapValues { try Template($0).expanded(in: environment) }),
                secretNames: Set(headers.filter { !Template($0.value).variables.isEmpty }.keys),
                credentials: secrets.mapValues { variable in
                    try Self.checkVariable(variable)
                    return try Template("${\(variable)}").expanded(in: environment)
                })
        } catch let error as StorageError {
            throw StorageError("The profile “\(name)” cannot be used. \(error)")
        }
    }

    /// Throws if the profile is malformed or spells out a secret.
    public func validate() throws {
        guard name.contains(where: { !$0.isWhitespace }) else { throw StorageError("A profile needs a name.") }
        let redactor = Redactor()
        if let url = try baseURL(), redactor.url(url) != url.absoluteString {
            throw StorageError("The base URL holds a secret, and secrets are not stored. Move it to a header.")
        }
        for (name, value) in headers where Template(value).spellsOutSecret(named: name, to: redactor) {
            throw StorageError("Secrets are not stored. For \(name), name an environment variable, as in ${API_TOKEN}.")
        }
        for variable in secrets.values { try Self.checkVariable(variable) }
    }

    private func baseURL() throws -> URL? {
        guard let base else { return nil }
        guard let url = URL(address: base), (try? NetworkRequest(url: url).validate()) != nil else {
            throw StorageError("The base URL must start with http:// or https:// and name a host.")
        }
        return url
    }

    /// Capitals only, because what is typed in their place is usually the secret itself.
    private static func checkVariable(_ name: String) throws {
        guard name.unicodeScalars.allSatisfy(Template.isNameScalar), name.first?.isNumber == false,
            name == name.uppercased(), !Template(name).spellsOutSecret(named: "", to: Redactor())
        else { throw StorageError("Give the name of an environment variable, such as API_TOKEN, and not the secret.") }
    }
}

extension Profile: Record {
    static let keys: Set = ["name", "base", "headers", "secrets"]

    public static func decode(_ json: JSON) throws -> Profile {
        let headers: [String: String]? = try json.get("headers")
        let secrets: [String: String]? = try json.get("secrets")
        return try Profile(
            name: json.get("name"), base: json.get("base"), headers: headers ?? [:], secrets: secrets ?? [:])
    }

    var json: JSON {
        [
            "name": JSON(name), "base": JSON(optional: base), "headers": JSON(table: headers),
            "secrets": JSON(table: secrets),
        ]
    }
}
