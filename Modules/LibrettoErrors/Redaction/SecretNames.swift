import LibrettoCore

/// Recognizes secrets by what they are called and by how they look.
enum SecretNames {
    private static let fragments: Needles = Needles([
        "password", "passwd", "passphrase", "passcode", "secret", "token", "credential", "signature", "session",
        "cookie", "apikey", "accesskey", "privatekey", "authoriz", "authenticat", "bearer", "assertion", "verifier",
        "cardnumber", "csrf", "xsrf", "appid", "sessid", "oauth",
    ])
    private static let words: Set<String> = [
        "key", "auth", "pass", "pwd", "pw", "sig", "jwt", "otp", "totp", "pin", "cvv", "cvc", "ssn", "sid", "hmac",
        "ticket", "iban", "creds",
    ]
    private static let harmlessHeaders: Set<String> = [
        "accept", "age", "allow", "cache-control", "connection", "date", "etag", "expect", "expires", "host",
        "last-modified", "link", "location", "pragma", "prefer", "range", "retry-after", "server",
        "transfer-encoding", "user-agent", "vary", "via", "x-request-id",
    ]
    private static let harmlessHeaderPrefixes: [String] = [
        "accept-", "access-control-", "content-", "if-", "ratelimit", "x-ratelimit", "x-total",
    ]

    static func isSecret(_ name: String) -> Bool {
        let words = words(of: name)
        let joined = words.joined()
        return joined == "code" || words.contains(where: Self.words.contains) || fragments.occur(in: Array(joined.utf8))
    }

    /// A header of any other name may be an API key, so only these show their values.
    static func isHarmless(header name: String) -> Bool {
        let name = name.lowercased()
        return (harmlessHeaders.contains(name) || harmlessHeaderPrefixes.contains(where: name.hasPrefix))
            && !isSecret(name)
    }

    /// A long run of mixed letters and digits, as keys and signed tokens are.
    static func looksLikeKey(_ value: String) -> Bool {
        let runs = value.utf8.split { !(0x30...0x39).contains($0) && !(0x61...0x7A).contains($0 | 0x20) }
        return runs.contains { run in run.count >= 20 && run.contains { $0 <= 0x39 } && run.contains { $0 > 0x39 } }
    }

    /// Whether a value could be a credential, as opposed to a word or a sentence about one.
    static func looksLikeToken(_ value: String) -> Bool {
        value.utf8.allSatisfy { (0x21...0x7E).contains($0) }
            && (value.utf8.count >= 24 || value.utf8.contains { (0x30...0x39).contains($0) })
    }

    /// `X-API-Key`, `api_key` and `apiKey` all end in the word `key`.
    private static func words(of name: String) -> [String] {
        var spaced: [UInt8] = []
        var followsLowercase = false
        for byte in name.utf8.suffix(200) {
            let isLetter = byte | 0x20 >= 0x61 && byte | 0x20 <= 0x7A
            if !isLetter || (byte < 0x61 && followsLowercase) { spaced.append(0x20) }
            if isLetter { spaced.append(byte | 0x20) }
            followsLowercase = isLetter && byte >= 0x61
        }
        return spaced.split(separator: 0x20).map { String(decoding: $0, as: UTF8.self) }
    }
}
