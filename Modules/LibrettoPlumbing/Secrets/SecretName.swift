/// How strongly the name of a header, a query item or a field says that its value is a secret.
///
/// A log masks whatever is above `none`, since nothing is lost by that. What is stored or exported has to stay the same
/// request, so it goes by `SecretRule`.
public enum SecretName: Comparable, Sendable {
    /// Such as `limit`.
    case none
    /// It has a secret's word in it, but names something else, as `max_tokens` and `password_hint` do.
    case faint
    /// Such as `key`, which may be `color` or a credential. The value decides.
    case ambiguous
    /// Such as `password` or `X-API-Key`.
    case certain

    private static let certainWords: Set<String> = [
        "auth", "pass", "pwd", "pw", "jwt", "otp", "totp", "pin", "cvv", "cvc", "ssn", "hmac", "iban", "creds",
    ]
    private static let ambiguousWords: Set<String> = ["key", "sig", "sid", "ticket"]
    /// Certain at the end of a word or of several, as in `accesstoken` and `x_api_key`.
    private static let certainEndings: [String] = [
        "password", "passwd", "passphrase", "passcode", "secret", "token", "credential", "credentials", "cookie",
        "authorization", "bearer", "assertion", "verifier", "cardnumber", "csrf", "xsrf", "sessid", "sessionid",
        "apikey", "accesskey", "privatekey",
    ]
    /// A `key` after one of these is a credential.
    private static let keyKinds: Set<String> = [
        "app", "application", "client", "consumer", "license", "subscription", "master", "admin", "service", "signing",
        "encryption", "session", "shared", "account", "developer",
    ]
    /// Ambiguous anywhere in a name.
    private static let fragments: Needles = Needles(
        certainEndings + ["signature", "session", "authoriz", "authenticat", "appid", "oauth"])
    /// Tokens and keys that only say where in a list, or which request, this is.
    private static let plainEndings: [String] = [
        "pagetoken", "nexttoken", "prevtoken", "previoustoken", "skiptoken", "deltatoken", "synctoken", "starttoken",
        "resumetoken", "resumptiontoken", "cursortoken", "continuetoken", "continuationtoken", "paginationtoken",
        "forwardtoken", "backwardtoken", "idempotencytoken", "idempotencykey", "sortkey", "cachekey", "partitionkey",
        "primarykey", "foreignkey", "publickey", "objectkey", "rowkey", "startkey", "endkey", "maxtokens",
    ]
    /// A name that ends in one of these tells about a secret, and is none.
    private static let describingWords: Set<String> = [
        "type", "kind", "mode", "method", "scheme", "provider", "name", "label", "hint", "policy", "format", "length",
        "count", "limit", "budget", "usage", "ttl", "lifetime", "timeout", "expiry", "expiration", "at", "in", "url",
        "uri", "endpoint", "scope", "scopes", "enabled", "required", "status", "version", "algorithm",
    ]

    /// Judges `name`, which may be in any style.
    public init(_ name: String) {
        let words = Self.words(of: name)
        let joined = words.joined()
        let hasWord = words.contains { Self.certainWords.contains($0) || Self.ambiguousWords.contains($0) }
        guard joined == "code" || hasWord || Self.fragments.occur(in: Array(joined.utf8)) else {
            self = .none
            return
        }
        if Self.plainEndings.contains(where: joined.hasSuffix) || Self.describingWords.contains(words[words.count - 1])
        {
            self = .faint
        } else {
            self = Self.isCertain(words) ? .certain : .ambiguous
        }
    }

    /// `X-API-Key`, `api_key` and `apiKey` all end in the word `key`.
    static func words(of name: String) -> [String] {
        String(decoding: name.utf8.suffix(200), as: UTF8.self).asciiWords(keepingDigits: false)
    }

    private static func isCertain(_ words: [String]) -> Bool {
        var start = ""
        var previous = ""
        for word in words {
            start += word
            if certainWords.contains(word) || certainEndings.contains(where: start.hasSuffix) { return true }
            if word == "key", keyKinds.contains(previous) { return true }
            previous = word
        }
        return false
    }
}
