/// Finds secrets in a response, so that it stays off the disk: the call's own credentials, and fields that hand out new.
struct SecretSearch: Sendable {
    /// Narrower than what logs redact: every `key` or `next_page_token` would keep most APIs off the disk.
    private static let fieldEndings: [String] = [
        "\"token\"", "access_token\"", "accessToken\"", "refresh_token\"", "refreshToken\"", "id_token\"", "idToken\"",
        "assword\"", "secret\"", "Secret\"", "api_key\"", "apiKey\"", "private_key\"", "privateKey\"", "access_token=",
    ]
    private static let headerEndings: [String] = [
        "token", "secret", "password", "api-key", "apikey", "authorization", "jwt", "session", "session-id",
    ]

    private let request: NetworkRequest
    /// Long and often echoed, like a request's id, but no credentials.
    private let ignoredHeaders: Set<String>
    private let cookies: [String]

    init(request: NetworkRequest, response: NetworkResponse, ignoredHeaders: Set<String>) {
        self.ignoredHeaders = ignoredHeaders
        self.request = request
        cookies = response.headers.values(for: "Set-Cookie").map { $0.cut(at: ";").head }
    }

    func isFound(in entry: CacheEntry) -> Bool {
        let redactor = Redactor(request: request)
        if entry.headers.contains(where: { isSecret(header: $0.name) }) { return true }
        let spellings = credentials(redactor).filter { $0.utf8.count >= 4 }.flatMap {
            [$0, PercentEncoding.escape($0), $0.replacingScalars("/", with: "\\/")]
        }
        let text = entry.headers.flatMap { Array($0.value.utf8) + [0x0A] } + entry.body
        return Set(spellings + Self.fieldEndings).contains { Self.contains(Array($0.utf8), in: text) }
    }

    private func isSecret(header name: String) -> Bool {
        Self.headerEndings.contains(where: name.lowercased().hasSuffix)
            || request.secretNames.contains(where: name.equalsIgnoringASCIICase)
    }

    private func credentials(_ redactor: Redactor) -> [String] {
        var found = [request.url.user(percentEncoded: false), request.url.password(percentEncoded: false)]
        found += request.queryItems.filter { redactor.isSecret(name: $0.name) }.map(\.value)
        let sent = request.headers.values(for: "Cookie").flatMap { $0.pieces(between: ";") }
        // A short cookie under a plain name is a setting, such as `theme=dark`.
        for (name, value) in (cookies + sent).map({ $0.trimmed.cut(at: "=") }) {
            if redactor.isSecret(name: name) || (value?.utf8.count ?? 0) >= 8 { found.append(value) }
        }
        for field in request.headers where request.isCredential(header: field.name) {
            let mayBeKey = field.value.utf8.count >= 16 && !ignoredHeaders.contains(field.name.lowercased())
            guard mayBeKey || redactor.isSecret(name: field.name) else { continue }
            let (scheme, credential) = field.value.cut(at: " ")
            found.append(credential ?? field.value)
            if scheme.equalsIgnoringASCIICase("Basic"), let login = credential.flatMap({ Data(base64Encoded: $0) }) {
                found.append(String(decoding: login, as: UTF8.self).cut(at: ":").tail)
            }
        }
        return found.compactMap(\.self)
    }

    /// Horspool's search, which skips most of a long text.
    private static func contains(_ pattern: [UInt8], in text: [UInt8]) -> Bool {
        let last = pattern.count - 1
        var skips = [Int](repeating: pattern.count, count: 256)
        for index in 0..<last { skips[Int(pattern[index])] = last - index }
        var end = last
        while end < text.count {
            if text[end] == pattern[last], text[(end - last)...end].elementsEqual(pattern) { return true }
            end += skips[Int(text[end])]
        }
        return false
    }
}
