import Libretto
import LibrettoPlumbing

/// A curl command while it is put together.
struct CurlLine {
    var secrets: Secrets
    /// What is piped in, for a body that does not fit in an argument.
    var input: ShellWord?
    var binaryInput: Data?
    private(set) var hiddenCount: Int = 0
    private var flags: [ShellWord] = []
    private var address: ShellWord = ""
    private var options: [[ShellWord]] = []
    /// curl keeps a header of the user's own, and a method named by `-X`, on a redirect to any other host.
    private var mayFollowRedirects: Bool = true

    init(secrets: Secrets) { self.secrets = secrets }

    mutating func add(option: ShellWord...) { options.append(option) }

    mutating func hidden(_ value: String, named name: String) -> ShellWord {
        guard !value.isEmpty else { return "" }
        hiddenCount += 1
        return ShellWord(variable: secrets.variable(for: name, holding: value))
    }

    mutating func add(_ request: NetworkRequest) throws {
        let hasBody = request.body != nil
        if request.method == .head {
            guard !hasBody else { throw ExportError("curl cannot send a body with HEAD. Leave the body out.") }
            flags.append("--head")
        } else if request.method != (hasBody ? .post : .get) {
            flags += ["-X", ShellWord(request.method.rawValue)]
            mayFollowRedirects = false
        }
        let parts = try FormParts(request)
        add(Address(request.url), hasBody: hasBody, hasLogin: request.headers["Authorization"] != nil)
        for field in request.headers where parts == nil || field.name.lowercased() != "content-type" { add(field) }
        if let parts {
            add(parts)
        } else if let body = request.body {
            try add(body, type: request.headers.mediaType)
        } else if [.post, .put, .patch].contains(request.method) {
            add(option: "-H", "Content-Length: 0")
        }
        for word in [address] + options.joined() + [input ?? ""] {
            for case .text(let text) in word.pieces { secrets.find(in: text) }
        }
    }

    private mutating func add(_ url: Address, hasBody: Bool, hasLogin: Bool) {
        var kept: [String] = []
        for pair in url.query {
            guard let option = hiddenPair(pair) else {
                kept.append(pair.written)
                continue
            }
            // `--url-query` is as recent as curl 7.87, so it is used only where `--get` would move the body too.
            if !hasBody, options.isEmpty { flags.append("--get") }
            add(option: hasBody ? "--url-query" : "--data-urlencode", option)
        }
        let text = url.origin + url.path + (kept.isEmpty ? "" : "?" + kept.joined(separator: "&"))
        if text.utf8.contains(where: "[]{}".utf8.contains) { flags.append("--globoff") }
        if url.path.pieces(between: "/").contains(where: [".", ".."].contains) { flags.append("--path-as-is") }
        address = ShellWord(text)
        if let login = url.login, !hasLogin { add(username: login.username, password: login.password) }
    }

    /// The argument with which curl escapes a secret of a query or a form, or `nil` if `pair` holds none.
    mutating func hiddenPair(_ pair: Address.Pair) -> ShellWord? {
        guard let value = pair.value, !pair.name.isEmpty, secrets.isSecret(name: pair.name, value: value) else {
            return nil
        }
        return "\(pair.writtenName)=" + hidden(value, named: pair.name)
    }

    private mutating func add(username: String, password: String) {
        let login = hidden(username, named: "username") + ":" + hidden(password, named: "password")
        add(option: "--user", login)
    }

    private mutating func add(_ field: HTTPHeaders.Field) {
        let (name, value) = (field.name.lowercased(), field.value)
        if name == "content-length" { return }
        if name == "accept-encoding" { flags.append("--compressed") }
        var word = ShellWord(field.name + ": ")
        if value.utf8.allSatisfy({ $0 <= 0x20 }) {
            // After a colon, nothing means that the header is removed.
            word = ShellWord(field.name + ";")
        } else if name == "authorization" {
            switch Authorization(value) {
            case .basic(let username, let password): return add(username: username, password: password)
            case .token(let scheme, let token): word += ShellWord(scheme) + hidden(token, named: "token")
            }
        } else if name == "cookie" {
            for (index, cookie) in value.pieces(between: ";").enumerated() {
                let (key, content) = cookie.cut(at: "=")
                if index > 0 { word += ";" }
                word += content.map { "\(key)=" + hidden($0, named: key) } ?? hidden(key, named: "cookie")
            }
        } else if secrets.isSecret(name: field.name, value: value) {
            word += hidden(value, named: field.name)
            mayFollowRedirects = false
        } else {
            word += ShellWord(value)
        }
        add(option: "-H", word)
    }

    var text: String {
        let first = ["curl"] + (mayFollowRedirects ? ["-L"] : []) + flags + [address]
        let command = ([first] + options).map { $0.map(spelled).joined(separator: " ") }.joined(separator: " \\\n  ")
        guard let source = input.map({ "%s " + spelled($0) }) ?? binaryInput.map(ShellWord.format) else {
            return command
        }
        // An unset variable would stop only its own side of the pipe, and curl would send an empty body.
        let checks = secrets.variables.map { ShellWord(variable: $0.name).quoted }.joined(separator: " ")
        return (checks.isEmpty ? "" : ": \(checks) &&\n") + "printf \(source) |\n" + command
    }

    /// A secret may also turn up where no name gives it away, as in the path. A short one would match mere words.
    private func spelled(_ word: ShellWord) -> String {
        secrets.variables.filter { $0.value.utf8.count >= 8 }.sorted { $0.value.utf8.count > $1.value.utf8.count }
            .reduce(word) { $0.hiding($1.value, as: $1.name) }.quoted
    }
}
