/// The ways that a request or a reply may write a secret that is known by its value.
public enum SecretSpellings {
    /// A shorter secret would match ordinary words and numbers, so only its name or its place can hide it.
    public static let shortestSearched: Int = 4

    /// The secret as it is, in Base64, and as an address, a form, JSON, XML or Swift escapes it.
    public static func of(_ secret: String) -> [String] {
        guard secret.utf8.count >= shortestSearched else { return [] }
        let base64 = Data(secret.utf8).base64EncodedString()
        if secret.utf8.allSatisfy(PercentEncoding.isUnreserved) { return [secret, base64] + insideBase64(secret) }
        let escaped = PercentEncoding.strict.escape(secret)
        let inAddress = [escaped, escaped.replacingScalars("%20", with: "+"), PercentEncoding.literal.escape(secret)]
        let quoted = [Escaping.json(secret), Escaping.json(secret, asASCII: true), base64]
        // PHP and some Java libraries escape a slash in JSON.
        let inJSON = quoted + quoted.map { $0.replacingScalars("/", with: "\\/") }
        let printed = String(secret.debugDescription.unicodeScalars.dropFirst().dropLast())
        return [secret] + inAddress + inJSON + [Escaping.xml(secret), printed] + insideBase64(secret)
    }

    /// What the secret alone decides of the Base64 of a longer text, at each of the three places where it can start.
    private static func insideBase64(_ secret: String) -> [String] {
        let bytes = Data(secret.utf8)
        let parts = (0..<3).map { lead in
            let whole = (Data(count: lead) + bytes).base64EncodedString()
            return String(whole.prefix((lead + bytes.count) * 8 / 6).dropFirst((lead * 8 + 5) / 6))
        }
        return parts.filter { $0.utf8.count >= 2 * shortestSearched }
    }

    /// The secrets of an address's login, which is sent as Basic's Base64 of `user:password`.
    public static func login(of url: URL) -> [String] {
        guard let user = url.userText(escaped: false) else { return [] }
        let password = url.passwordText(escaped: false) ?? ""
        return [user, password, user + ":" + password]
    }
}
