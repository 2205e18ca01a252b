import LibrettoPlumbing

/// What an `Authorization` header says, in parts, so that only the secret ones need be hidden.
public enum Authorization: Sendable {
    /// `user:password`, out of its Base64.
    case basic(login: String)
    /// `prefix` is empty, or ends in its space.
    case token(prefix: String)

    /// Reads a header that the user wrote out.
    public init(written value: String) {
        let (scheme, rest) = value.cut(at: " ")
        guard let rest, !rest.isEmpty, scheme.utf8.count <= 20,
            scheme.utf8.allSatisfy({ $0.isLetter || $0 == UInt8(ascii: "-") })
        else {
            self = .token(prefix: "")
            return
        }
        if case (let user, let password?)? = SecretRule.basicLogin(scheme: scheme, credentials: rest),
            Data((user + ":" + password).utf8).base64EncodedString() == rest
        {
            self = .basic(login: user + ":" + password)
        } else {
            self = .token(prefix: scheme + " ")
        }
    }
}
