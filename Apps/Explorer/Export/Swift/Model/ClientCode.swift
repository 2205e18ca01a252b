import ExplorerCatalog
import ExplorerSession
import Libretto

/// The function that makes the exported routes' client. Each secret comes from an environment variable.
struct ClientCode {
    let name: String
    /// `nil` if the caller has to give one.
    var baseURL: String?
    private(set) var credentials: [(variables: [String], adapter: String)] = []

    init(name: String) { self.name = name }

    /// `adapter` is Swift that reads the variables as `secret` and, if there are two, `password`.
    mutating func add(_ variables: String..., adapter: String) {
        if !credentials.contains(where: { $0 == (variables, adapter) }) { credentials.append((variables, adapter)) }
    }

    mutating func add(_ scheme: SecurityScheme, variable: String) {
        switch scheme.kind {
        case .bearer: add(variable, authorization: "Bearer ")
        case .basic: add(login: variable)
        case .authorization(let prefix): add(variable, authorization: prefix + " ")
        case .apiKey(let name, let place):
            add(variable, key: name, in: [.query, .cookie].contains(place) ? place : .header)
        case .unsupported: break
        }
    }

    mutating func add(_ variable: String, authorization prefix: String) {
        let other = Self.header("Authorization", prefix.isEmpty ? "secret" : prefix.literal + " + secret")
        add(variable, adapter: prefix == "Bearer " ? "BearerAuthenticator(token: secret)" : other)
    }

    mutating func add(_ variable: String, key name: String, in place: Endpoint.Place) {
        add(variable, adapter: "APIKeyAuthenticator(\(place.rawValue): \(name.literal), key: secret)")
    }

    mutating func add(_ authorization: Authorization, variables: inout SecretVariables) {
        switch authorization {
        case .token(let prefix, let token): add(variables.variable(for: "token", holding: token), authorization: prefix)
        case .basic(let username, let password):
            if let variable = variables.secrets.variable(holding: username + ":" + password) {
                return add(login: variable)
            }
            let user = variables.variable(for: "username", holding: username)
            guard !password.isEmpty else {
                return add(user, adapter: "BasicAuthenticator(username: secret, password: \"\")")
            }
            let password = variables.variable(for: "password", holding: password)
            add(user, password, adapter: "BasicAuthenticator(username: secret, password: password)")
        }
    }

    /// Moves the login and the secret query items of `address` to the client, and gives the rest of the query.
    mutating func takeSecrets(from address: AddressParts, variables: inout SecretVariables) -> [AddressParts.Pair] {
        if let login = address.login { add(login, variables: &variables) }
        return address.query.filter { pair in
            guard let value = pair.value, variables.secrets.isSecret(value, named: pair.name, in: .query) else {
                return true
            }
            add(variables.variable(for: pair.name, holding: value), key: pair.name, in: .query)
            return false
        }
    }

    /// The variable holds `user:password`, or a key that is sent as the user.
    private mutating func add(login variable: String) {
        let username = "String(secret.prefix { $0 != \":\" })"
        let password = "String(secret.drop { $0 != \":\" }.dropFirst())"
        add(variable, adapter: "BasicAuthenticator(username: \(username), password: \(password))")
    }

    private static func header(_ name: String, _ value: String) -> String {
        "APIKeyAuthenticator(header: \(name.literal), key: \(value))"
    }
}
