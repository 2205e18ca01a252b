import LibrettoCore

/// Takes secrets out of text that is going to be logged or shown.
///
/// It knows a secret by its name, by its look, or because the call it was made for carried it. So a token that a
/// server echoes in a message is caught too.
public struct Redactor: Sendable {
    /// What stands in a secret's place.
    public static let mask = "REDACTED"

    private let names: Set<String>
    private var known: [String] = []

    /// A redactor that also knows the secrets of one call.
    public init(request: NetworkRequest? = nil, response: NetworkResponse? = nil) {
        let requests = [request, response?.request].compactMap { $0 }
        names = Set(requests.flatMap(\.secretNames).map { $0.lowercased() })
        var found = requests.flatMap(secrets)
        if let response { found += secrets(in: response.headers) + secrets(inBody: response.body, response.headers) }
        // Very short values would mask ordinary words. They stay hidden where their names show them.
        let spellings = found.filter { $0.utf8.count >= 4 && !["true", "false", "null"].contains($0) }
            .flatMap { [$0, PercentEncoding.escape($0)] }
        known = Set(spellings).sorted { ($0.utf8.count, $0) > ($1.utf8.count, $1) }
    }

    /// Whether a header, query item or field of this name holds a secret.
    public func isSecret(name: String) -> Bool { names.contains(name.lowercased()) || SecretNames.isSecret(name) }

    /// The address without its user info and its secret query values.
    public func url(_ url: URL) -> String { scrub(address(url.absoluteString)) }

    /// The headers with only harmless values left.
    public func headers(_ headers: HTTPHeaders) -> HTTPHeaders {
        HTTPHeaders(
            headers.map { field in
                let isShown = SecretNames.isHarmless(header: field.name) && !isSecret(name: field.name)
                return HTTPHeaders.Field(name: field.name, value: isShown ? text(field.value) : Self.mask)
            })
    }

    /// A JSON or form body with its secret fields masked. Other content is only measured, as it cannot be searched.
    public func body(_ body: Data, headers: HTTPHeaders) -> String {
        redact(body: body, headers).map { text($0.text) } ?? "(\(body.count) bytes)"
    }

    /// Any text, without the call's secrets, and with the addresses and JSON in it redacted.
    public func text(_ text: String) -> String {
        var result = ""
        var word = ""
        for scalar in (JSONSecrets.redact(scrub(text), isSecret: isSecretField).text + " ").unicodeScalars {
            guard scalar.value <= 0x20 || "<>\"".unicodeScalars.contains(scalar) else {
                word.unicodeScalars.append(scalar)
                continue
            }
            let bytes = word.utf8
            result += bytes.contains(UInt8(ascii: "?")) || word.contains("://") ? address(word) : form(word).text
            result.unicodeScalars.append(scalar)
            word = ""
        }
        return String(result.unicodeScalars.dropLast())
    }

    private func scrub(_ text: String) -> String { known.reduce(text) { $0.replacingScalars($1, with: Self.mask) } }

    /// In a body, `code` is far more often an error's code than an OAuth one.
    private func isSecretField(_ name: String) -> Bool { name == "code" ? names.contains(name) : isSecret(name: name) }

    private func address(_ text: String) -> String {
        var parts = URLParts(text)
        if let at = parts.root.lastIndex(of: "@"), let slash = parts.root.firstIndex(of: "/") {
            parts.root = parts.root[...slash] + "/" + Self.mask + parts.root[at...]
        }
        parts.query = parts.query.map { form($0).text }
        return parts.text
    }

    private func form(_ text: String) -> (text: String, secrets: [String]) {
        var secrets: [String] = []
        let pieces = text.pieces(between: "&").map { piece in
            let (name, raw) = piece.cut(at: "=")
            guard let raw, !raw.isEmpty else { return piece }
            let value = PercentEncoding.unescape(raw)
            guard isSecret(name: PercentEncoding.unescape(name)) || SecretNames.looksLikeKey(value) else {
                return piece
            }
            secrets += [raw, value]
            return name + "=" + Self.mask
        }
        return (pieces.joined(separator: "&"), secrets)
    }

    private func redact(body: Data, _ headers: HTTPHeaders) -> (text: String, secrets: [String])? {
        let text = String(decoding: body.prefix(1 << 20), as: UTF8.self)
        if let first = text.unicodeScalars.first(where: { $0.value > 0x20 && $0 != "\u{FEFF}" }),
            first == "{" || first == "["
        {
            return JSONSecrets.redact(text, isSecret: isSecretField)
        }
        return headers.mediaType == FormEncoding.mediaType || body.isEmpty ? form(text) : nil
    }

    private func secrets(of request: NetworkRequest) -> [String] {
        let userInfo = [request.url.user(percentEncoded: false), request.url.password(percentEncoded: false)]
        return userInfo.compactMap { $0 } + form(URLParts(request.url).query ?? "").secrets
            + secrets(in: request.headers) + secrets(inBody: request.body?.data ?? Data(), request.headers)
    }

    /// Capped, so that a body full of keys cannot make redaction quadratic.
    private func secrets(inBody body: Data, _ headers: HTTPHeaders) -> [String] {
        Array((redact(body: body, headers)?.secrets ?? []).prefix(100))
    }

    private func secrets(in headers: HTTPHeaders) -> [String] {
        headers.flatMap { field -> [String] in
            if field.isNamed("Cookie") || field.isNamed("Set-Cookie") {
                let cookies = field.value.pieces(between: ";").prefix(field.isNamed("Cookie") ? .max : 1)
                return cookies.compactMap { $0.cut(at: "=").tail?.trimmed }
            }
            guard isSecret(name: field.name) || SecretNames.looksLikeKey(field.value),
                !field.isNamed("WWW-Authenticate")
            else { return [] }
            guard case (let scheme, let credentials?) = field.value.cut(at: " ") else { return [field.value] }
            let login = scheme.equalsIgnoringASCIICase("Basic") ? Data(base64Encoded: credentials) : nil
            let password = login.flatMap { String(decoding: $0, as: UTF8.self).cut(at: ":").tail }
            return [field.value, credentials, password ?? ""]
        }
    }
}
