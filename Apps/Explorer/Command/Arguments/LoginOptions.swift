import ExplorerCatalog
import ExplorerSession
import Libretto

/// What the flags of `login` say.
struct LoginOptions: Sendable {
    let scheme: String?
    let flow: SignInFlow?
    let clientID: String?
    let username: String?
    /// `nil` leaves them to the description.
    let scopes: [String]?
    let parameters: [String: String]
    let redirectURL: URL?
    /// The command that prints the secret, in the place of a stored one.
    let command: String?

    init(_ arguments: ArgumentList) throws {
        let flows = SignInFlow.allCases.map(\.rawValue).joined(separator: ", ")
        let text = { (value: String) in value.isEmpty ? nil : value }
        scheme = try arguments.value(.scheme, expecting: "a name", text)
        flow = try arguments.value(.flow, expecting: "one of " + flows, Self.flow)
        clientID = try arguments.value(.clientID, expecting: "an id", text)
        username = try arguments.value(.username, expecting: "a name", text)
        command = try arguments.value(.command, expecting: "a command", text)
        let words = arguments.values(of: .scope).flatMap { $0.split(separator: " ") }.map(String.init)
        scopes = arguments.has(.scope) ? words : nil
        parameters = try SignInAttempt.parameters(from: arguments.values(of: .param))
        let named = try arguments.value(.redirect, expecting: "an http URL on this machine", TypedAddress.httpURL)
        let port = try arguments.integer(.port, in: 0...65535)
        if named != nil, port != nil { throw UsageError("Put the port into the URL of --redirect.") }
        if command != nil, username != nil || clientID != nil || !parameters.isEmpty || flow?.isOAuth ?? false {
            throw UsageError(
                "--command prints the whole secret: a token, user:password, or an AWS login with its region and service. "
                    + "It takes no user, client, --param or OAuth flow.")
        }
        redirectURL = named ?? port.flatMap { URL(string: "http://127.0.0.1:\($0)/") }
    }

    /// Whether `method` is asked for, and would ignore none of the flags.
    func fit(_ method: SignInMethod) -> Bool {
        let rules: [(applies: Bool, holds: Bool)] = [
            (scheme != nil, method.scheme?.name.lowercased() == scheme?.lowercased()),
            (flow != nil, method.flow == flow),
            (clientID != nil || scopes != nil, method.flow.isOAuth),
            (!parameters.isEmpty, method.flow.isOAuth || (method.flow == .aws && namesAWSScope)),
            (username != nil, method.flow.needsUser),
            (redirectURL != nil, method.flow == .browser),
            (command != nil, !method.flow.isOAuth),
        ]
        return rules.allSatisfy { !$0.applies || $0.holds }
    }

    /// Whether the parameters are only those that AWS takes.
    var namesAWSScope: Bool { parameters.keys.allSatisfy(["region", "service"].contains) }

    /// Also takes the names that OpenAPI and RFC 6749 use.
    private static func flow(named name: String) -> SignInFlow? {
        let letters = name.lowercased().filter(\.isLetter)
        if ["code", "authorizationcode"].contains(letters) { return .browser }
        return SignInFlow.allCases.first { $0.rawValue.filter(\.isLetter) == letters }
    }
}
