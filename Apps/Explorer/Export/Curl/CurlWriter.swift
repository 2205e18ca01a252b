import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// A curl command while it is put together.
struct CurlWriter {
    /// What is piped in, for a body that does not fit in an argument.
    private enum Input {
        case text(ShellWord)
        case binary(Data)
    }

    /// Linux refuses an argument of 128 KB. The shell's own `printf` has no such limit.
    private static let argumentLimit: Int = 64 << 10

    private(set) var variables: SecretVariables
    private let filled: FilledSecrets
    private var flags: [ShellWord] = []
    private var address: ShellWord = ""
    private var options: [[ShellWord]] = []
    private var input: Input?
    /// curl keeps a header of the user's own, and a method named by `-X`, on a redirect to any other host.
    private var mayFollowRedirects: Bool = true

    init(variables: SecretVariables, filled: FilledSecrets) {
        self.variables = variables
        self.filled = filled
    }

    var text: String {
        let first = ["curl"] + (mayFollowRedirects ? ["-L"] : []) + flags + [address]
        let command = ([first] + options).map { $0.map(\.quoted).joined(separator: " ") }.joined(separator: " \\\n  ")
        let source: String
        switch input {
        case .text(let word): source = "%s " + word.quoted
        case .binary(let data): source = ShellWord.format(printing: data)
        case nil: return command
        }
        // An unset variable would stop only its own side of the pipe, and curl would send an empty body.
        let checks = variables.all.map { ShellWord(variable: $0.name).quoted }.joined(separator: " ")
        return (checks.isEmpty ? "" : ": \(checks) &&\n") + "printf \(source) |\n" + command
    }

    mutating func add(_ call: PreparedCall) throws {
        let request = try call.requestWithKeys()
        let hasBody = request.body != nil
        if request.method == .head {
            guard !hasBody else { throw ExportError("curl cannot send a body with HEAD. Leave the body out.") }
            flags.append("--head")
        } else if request.method != (hasBody ? .post : .get) {
            flags += ["-X", ShellWord(request.method.rawValue)]
            mayFollowRedirects = false
        }
        let url = AddressParts(request.url)
        add(url, hasBody: hasBody)
        let namesParts = !call.multipartFields.isEmpty && call.multipartFields.allSatisfy(Self.canSpell)
        for field in request.headers where !(namesParts && field.name.equalsIgnoringASCIICase("Content-Type")) {
            add(field)
        }
        if let authorization = call.authorization ?? url.login { add(authorization) }
        if namesParts {
            for field in call.multipartFields { add(field) }
        } else if let body = request.body {
            try add(body, type: request.headers.mediaType)
        } else if [.post, .put, .patch].contains(request.method) {
            add(option: "-H", "Content-Length: 0")
        }
    }

    mutating func add(_ connection: ConnectionOptions) {
        if let file = connection.caFile { add(option: "--cacert", "\(file.absoluteURL.path)") }
        if let certificate = connection.clientCertificate {
            // A bare colon would start the key's password.
            let path = certificate.file.absoluteURL.path.replacingScalars("\\", with: "\\\\")
            add(option: "--cert", ShellWord(path.replacingScalars(":", with: "\\:")))
            if let key = certificate.keyFile { add(option: "--key", "\(key.absoluteURL.path)") }
        }
        if !connection.verifiesCertificates { add(option: "--insecure") }
        switch connection.proxy.description {
        case ConnectionOptions.Proxy.environment.description: break
        case ConnectionOptions.Proxy.direct.description: add(option: "--noproxy", "*")
        case let proxy where proxy.containsBytes(of: "@"):
            // An address with a login cannot be read back, so the whole of it is asked for.
            let word = hidden(proxy, named: "proxy")
            add(option: "--proxy", word)
        case let proxy: add(option: "--proxy", ShellWord(proxy))
        }
    }

    private mutating func add(option: ShellWord...) { options.append(option) }

    private mutating func hidden(_ value: String, named name: String) -> ShellWord {
        // A name may hold a secret too, which must not show in the variable's.
        let isNameSecret = filled.coverage(of: name).contains(true)
        let shown = isNameSecret && !name.hasPrefix("API_") ? "secret" : name
        return value.isEmpty ? "" : ShellWord(variable: variables.variable(for: shown, holding: value))
    }

    /// The shell cannot escape a value, so one that has escapes here is asked for with them.
    private mutating func word(_ pieces: [SecretVariables.Piece]) -> ShellWord {
        var word = ShellWord("")
        for piece in pieces {
            switch piece {
            case .text(let text): word += ShellWord(text)
            case .secret(let secret, let written):
                word += hidden(written, named: secret.name + (written == secret.value ? "" : " escaped"))
            }
        }
        return word
    }

    /// Text with a variable for each secret that is known by its value.
    private mutating func cut(_ text: String) -> ShellWord {
        // A saved request's come first, since a whole value that holds one is known as a secret too.
        let pieces = SecretVariables.cut(text, at: filled.occurrences(in: text)).flatMap {
            piece -> [SecretVariables.Piece] in
            guard case .text(let text) = piece else { return [piece] }
            return variables.pieces(of: text)
        }
        return word(pieces)
    }

    /// A value that is one variable if it is a secret, unless it is only text around a saved request's variables.
    private mutating func word(for value: String, named name: String, in place: SecretRule.Place) -> ShellWord {
        let secrets = variables.secrets
        let isWhole = secrets.isSecret(value, named: name, in: place) && !filled.areAll(in: value, named: name)
        return isWhole ? hidden(value, named: name) : cut(value)
    }

    /// The items of a query or a form. A saved secret may hold several, which then stay together.
    private func pairs(in text: String) -> [AddressParts.Pair] {
        let isSaved = filled.coverage(of: text)
        let bytes = Array(text.utf8)
        return bytes.indices.split(omittingEmptySubsequences: false) { bytes[$0] == UInt8(ascii: "&") && !isSaved[$0] }
            .map { AddressParts.Pair(written: String(decoding: bytes[$0], as: UTF8.self)) }
    }

    private mutating func add(_ url: AddressParts, hasBody: Bool) {
        var kept: [String] = []
        for pair in url.query.isEmpty ? [] : pairs(in: url.query.map(\.written).joined(separator: "&")) {
            guard let option = hiddenPair(pair) else {
                // curl puts its options after the address's own query, so what follows a secret is an option too.
                if options.isEmpty || pair.written.isEmpty {
                    kept.append(pair.written)
                } else {
                    let item = cut(pair.written)
                    if hasBody {
                        add(option: "--url-query", "+" + item)
                    } else {
                        add(option: "--data-raw", item)
                    }
                }
                continue
            }
            // `--url-query` is as recent as curl 7.87, so it is used only where `--get` would move the body too.
            if !hasBody, options.isEmpty { flags.append("--get") }
            add(option: hasBody ? "--url-query" : "--data-urlencode", option)
        }
        let query = kept.isEmpty ? "" : "?" + kept.joined(separator: "&")
        if (url.origin + url.path + query).utf8.contains(where: "[]{}".utf8.contains) { flags.append("--globoff") }
        if url.path.pieces(between: "/").contains(where: [".", ".."].contains) { flags.append("--path-as-is") }
        address = word(variables.pieces(ofPath: url.path, after: url.origin))
        let items = cut(query)
        address += items
    }

    /// The argument with which curl escapes a secret of a query or a form, or `nil` if `pair` holds none.
    private mutating func hiddenPair(_ pair: AddressParts.Pair) -> ShellWord? {
        guard let value = pair.value, !pair.name.isEmpty,
            variables.secrets.isSecret(value, named: pair.name, in: .query)
        else { return nil }
        let written = pair.written.cut(at: "=").tail ?? ""
        let name = cut(pair.writtenName)
        // A saved value goes out as it was written, and curl would escape it again.
        let isEscapedWhole = filled.isUnescaped(value) && written == PercentEncoding.strict.escape(value)
        if !isEscapedWhole, filled.areAll(in: written, named: pair.name) { return nil }
        return name + "=" + hidden(value, named: pair.name)
    }

    private mutating func add(_ authorization: Authorization) {
        switch authorization {
        case .basic(let username, let password):
            let login = username + ":" + password
            let word =
                variables.secrets.variable(holding: login) == nil
                ? hidden(username, named: "username") + ":" + hidden(password, named: "password")
                : hidden(login, named: "login")
            add(option: "--user", word)
        case .token(let prefix, let token):
            let word = "Authorization: \(prefix)" + hidden(token, named: "token")
            add(option: "-H", token.isEmpty ? "Authorization;" : word)
        }
    }

    private mutating func add(_ field: HTTPHeaders.Field) {
        let name = field.name.lowercased()
        if name == "content-length" { return }
        if name == "accept-encoding" { flags.append("--compressed") }
        let shownName = cut(field.name)
        if shownName.hasVariables { mayFollowRedirects = false }
        var word = shownName + ": "
        if field.value.trimmed.isEmpty {
            // After a colon, nothing means that the header is removed.
            word = shownName + ";"
        } else if name == "cookie" {
            for (index, cookie) in field.value.pieces(between: ";").enumerated() {
                let (key, content) = cookie.cut(at: "=")
                if index > 0 { word += ";" }
                if let content {
                    word += cut(key) + "=" + hidden(content, named: key)
                } else {
                    word += hidden(key, named: "cookie")
                }
            }
        } else if variables.secrets.isSecret(field.value, named: field.name, in: .header) {
            word += self.word(for: field.value, named: field.name, in: .header)
            mayFollowRedirects = false
        } else {
            word += cut(field.value)
        }
        add(option: "-H", word)
    }

    private mutating func add(_ body: RequestBody, type: String?) throws {
        // Left alone, curl would call the body a form.
        if type == nil { add(option: "-H", "Content-Type:") }
        guard let data = body.data else {
            guard body.pieces.count == 1 else {
                throw ExportError(
                    "curl cannot spell a part of this upload. Give binary parts as files, under plain names.")
            }
            guard let file = body.pieces[0].file else {
                throw ExportError("This body is a stream, which a command cannot repeat. Send it from a file.")
            }
            let path = cut("@" + file.absoluteURL.path)
            return add(option: "--data-binary", path)
        }
        guard !data.contains(0), let text = String(validating: data, as: UTF8.self) else {
            input = .binary(data)
            return add(option: "--data-binary", "@-")
        }
        let isJSON = JSONTokens.opensContainer(data)
        if !isJSON, type == "application/x-www-form-urlencoded", addFormWithSecrets(text) { return }
        let word = isJSON ? hiddenJSON(text) : word(variables.pieces(of: text))
        guard data.count > Self.argumentLimit else { return add(option: "--data-raw", word) }
        input = .text(word)
        add(option: "--data-binary", "@-")
    }

    /// Adds a form field by field if it holds a secret, and says whether it did.
    private mutating func addFormWithSecrets(_ text: String) -> Bool {
        let fields = pairs(in: text).map { (pair: $0, secret: hiddenPair($0)) }
        guard fields.contains(where: { $0.secret != nil }) else { return false }
        for (pair, secret) in fields {
            let item = secret ?? cut(pair.written)
            add(option: secret == nil ? "--data-raw" : "--data-urlencode", item)
        }
        return true
    }

    private mutating func hiddenJSON(_ text: String) -> ShellWord {
        var result = ShellWord("")
        let secrets = variables.secrets
        let isSaved = filled.coverage(of: text)
        // A saved secret goes out as it was written, so its quotes may end one token and start another.
        var run = ""
        for (token, secret) in secrets.tokens(ofJSON: text, as: .filled) {
            let range = token.bytes.indices
            let isAtEdge = isSaved[range.lowerBound] || isSaved[range.upperBound - 1]
            let isCut = secret.map { filled.areAll(in: token, named: $0.name) } ?? isSaved[range].contains(true)
            if isAtEdge || isCut {
                run += token.text
                continue
            }
            if !run.isEmpty { result += cut(run) }
            run = ""
            guard let secret else {
                result += token.kind == .key ? cut(token.text) : ShellWord(token.text)
                continue
            }
            if token.kind == .number {
                result += hidden(secret.value, named: secret.name)
            } else if token.text == "\"\(secret.value)\"" {
                result += "\"" + hidden(secret.value, named: secret.name) + "\""
            } else {
                // The shell cannot escape for JSON, so a value that needs it is asked for as JSON, quotes and all.
                result += hidden(token.text, named: secret.name + " JSON")
            }
        }
        return result + cut(run)
    }

    private static func canSpell(_ field: MultipartField) -> Bool {
        // curl reads what follows a semicolon in a type as options of its own, one of which opens a file.
        let typeOptions = field.contentType?.pieces(between: ";").dropFirst() ?? []
        return !field.name.isEmpty && !field.name.containsBytes(of: "=") && !(field.name + field.text).utf8.contains(0)
            && field.text.utf8.count <= argumentLimit && typeOptions.allSatisfy { $0.trimmed.hasPrefix("charset=") }
    }

    private mutating func add(_ field: MultipartField) {
        // Libretto doubles a backslash in a part's head, and curl does not.
        func doubled(_ text: String) -> String { text.replacingScalars("\\", with: "\\\\") }
        func quoted(_ text: String) -> String { "\"" + doubled(text).replacingScalars("\"", with: "\\\"") + "\"" }
        let name = cut(doubled(field.name))
        let type = field.part.contentType.map { ";type=" + $0 } ?? ""
        if let filename = field.part.filename {
            let path = URL(filePath: field.text).absoluteURL.path
            let file = cut("=@\(quoted(path));filename=\(quoted(doubled(filename)))\(type)")
            add(option: "-F", name + file)
        } else if type.isEmpty || variables.secrets.isSecret(field.text, named: field.name, in: .query) {
            let value = word(for: field.text, named: field.name, in: .query)
            add(option: "--form-string", name + "=" + value)
        } else {
            add(option: "-F", name + "=\(quoted(field.text))\(type)")
        }
    }
}
