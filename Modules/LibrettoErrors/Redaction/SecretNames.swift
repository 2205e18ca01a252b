import LibrettoCore

/// Recognizes secrets by what they are called and by how they look.
enum SecretNames {
    private static let fragments = [
        "password", "passwd", "passphrase", "passcode", "secret", "token", "credential", "signature", "session",
        "cookie", "apikey", "accesskey", "privatekey", "authoriz", "authenticat", "bearer", "assertion", "verifier",
        "cardnumber", "csrf", "xsrf", "appid", "sessid", "oauth",
    ]
    private static let words: Set = [
        "key", "auth", "pass", "pwd", "pw", "sig", "jwt", "otp", "totp", "pin", "cvv", "cvc", "ssn", "sid", "hmac",
        "ticket", "iban", "creds",
    ]
    private static let harmlessHeaderPrefixes = [
        "accept", "access-control-", "age", "allow", "cache-control", "connection", "content-", "date", "etag",
        "expect", "expires", "host", "if-", "last-modified", "link", "location", "pragma", "prefer", "range",
        "ratelimit", "retry-after", "server", "transfer-encoding", "user-agent", "vary", "via", "x-ratelimit",
        "x-request-id", "x-total",
    ]

    static func isSecret(_ name: String) -> Bool {
        let words = words(of: name)
        let joined = words.joined()
        return joined == "code" || words.contains(where: Self.words.contains)
            || fragments.contains { joined.contains($0) }
    }

    /// A header of any other name may be an API key, so only these show their values.
    static func isHarmless(header name: String) -> Bool {
        let name = name.lowercased()
        return harmlessHeaderPrefixes.contains(where: name.hasPrefix) && !isSecret(name)
    }

    /// A long run of mixed letters and digits, as keys and signed tokens are.
    static func looksLikeKey(_ value: String) -> Bool {
        let runs = value.utf8.split { !(0x30...0x39).contains($0) && !(0x61...0x7A).contains($0 | 0x20) }
        return runs.contains { run in run.count >= 20 && run.contains { $0 <= 0x39 } && run.contains { $0 > 0x39 } }
    }

    /// `X-API-Key`, `api_key` and `apiKey` all end in the word `key`.
    private static func words(of name: String) -> [String] {
        var words = [""]
        var followsLowercase = false
        for character in name.prefix(200) {
            if !character.isLetter || (character.isUppercase && followsLowercase) { words.append("") }
            if character.isLetter { words[words.count - 1] += character.lowercased() }
            followsLowercase = character.isLowercase
        }
        return words
    }
}
