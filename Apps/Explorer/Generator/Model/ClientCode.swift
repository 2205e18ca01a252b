/// The type that makes the routes' client.
struct ClientCode {
    let name: String
    var docs: [String] = []
    /// `nil` if the caller has to give one.
    var baseURL: String?
    /// The servers of the routes that have another.
    var ownServers: [String] = []
    var followsRedirects: Bool = true
    /// Those that can be sent. It is `nil` for a call that has no description.
    var schemes: [SecurityScheme]?
    /// What most operations accept, and so a route that says nothing.
    var usualSchemeNames: [String] = []
    /// The environment variable for each scheme's name, if the client is to read them.
    var schemeVariables: [String: String] = [:]
    /// The secrets that belong to no scheme, each of which comes from an environment variable.
    private(set) var credentials: [(variables: [String], adapter: String)] = []

    init(name: String) { self.name = name }

    /// `adapter` is Swift that reads the variables as `secret` and, if there are two, `password`.
    mutating func add(_ variables: String..., adapter: String) {
        if !credentials.contains(where: { $0 == (variables, adapter) }) { credentials.append((variables, adapter)) }
    }

    mutating func add(_ variable: String, authorization prefix: String) {
        let key = prefix.isEmpty ? "secret" : prefix.literal + " + secret"
        let other = "APIKeyAuthenticator(header: \"Authorization\", key: \(key))"
        add(variable, adapter: prefix == "Bearer " ? "BearerAuthenticator(token: secret)" : other)
    }

    mutating func add(_ variable: String, key name: String, in place: Endpoint.Place) {
        add(variable, adapter: "APIKeyAuthenticator(\(place.rawValue): \(name.literal), key: secret)")
    }

    /// Moves the login and the secret query items of `request` to the client.
    mutating func takeSecrets(from request: inout RenderedRequest, variables: inout SecretVariables) {
        if let login = request.login.take() { add(login, variables: &variables) }
        if let login = request.awsLogin.take() { add(awsLogin: variables.variable(for: login, named: "aws_login")) }
        for (name, value) in request.removeSecretQueryItems() {
            let plain = value.escaped(by: \.unescapedAsQuery)
            add(variables.variable(for: plain, named: name.masked), key: name.text.unescapedAsQuery, in: .query)
        }
    }

    private mutating func add(_ login: SpannedText, variables: inout SecretVariables) {
        guard case (let username, let password?) = login.cut(at: ":") else {
            return add(login: variables.variable(for: login, named: "login"))
        }
        let user = variables.variable(for: username, named: "username")
        guard !password.isEmpty else {
            return add(user, adapter: "BasicAuthenticator(username: secret, password: \"\")")
        }
        let variable = variables.variable(for: password, named: "password")
        add(user, variable, adapter: "BasicAuthenticator(username: secret, password: password)")
    }

    private mutating func add(awsLogin variable: String) {
        add(variable, adapter: "AWSSignatureInterceptor { try AWSLogin(parsing: secret) }")
    }

    /// The variable holds `user:password`, or a key that is sent as the user.
    private mutating func add(login variable: String) {
        add(variable, adapter: "BasicAuthenticator(login: secret)")
    }
}
