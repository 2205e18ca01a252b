import LibrettoPlumbing

/// Finds secrets in a response, so that it stays off the disk: the call's own credentials, and fields that hand out new.
struct SecretSearch: Sendable {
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
        if entry.headers.contains(where: { isSecret($0) }) { return true }
        let spellings = credentials(redactor).flatMap(SecretSpellings.of)
        let text = entry.headers.flatMap { Array($0.value.utf8) + [0x0A] } + entry.body
        return text.withUnsafeBytes { bytes in
            Set(spellings + SecretRule.issuingFields).contains { bytes.firstOffset(of: $0) != nil }
        }
    }

    /// Narrower than what logs redact: every `Surrogate-Key` or `X-Next-Token` would keep most APIs off the disk.
    private func isSecret(_ field: HTTPHeaders.Field) -> Bool {
        if request.secretNames.contains(where: field.isNamed) { return true }
        let isNamedSo = SecretName(field.name) == .certain || field.name.lowercased().hasSuffix("session")
        return isNamedSo && SecretRule.isSecret(field.value, named: field.name, in: .header)
    }

    private func credentials(_ redactor: Redactor) -> [String] {
        var found: [String?] = SecretSpellings.login(of: request.url)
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
            if let credential { found.append(SecretRule.basicLogin(scheme: scheme, credentials: credential)?.password) }
        }
        return found.compactMap(\.self)
    }
}
