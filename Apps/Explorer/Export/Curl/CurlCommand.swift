import ExplorerSession
import Libretto
import LibrettoPlumbing

/// A call as a curl command for sh, bash and zsh, with a variable in the place of each secret.
public struct CurlCommand {
    /// Linux refuses an argument of 128 KB. The shell's own `printf` has no such limit.
    private static let argumentLimit: Int = 64 << 10

    /// The variables that it reads.
    public private(set) var variables: SecretVariables = SecretVariables()
    private var flags: [ShellWord] = []
    private var address: ShellWord = ""
    private var options: [[ShellWord]] = []
    /// The arguments of the `printf` that is piped in, for a body that does not fit in an argument.
    private var input: String?
    /// curl keeps a header of the user's own, and a method named by `-X`, on a redirect to any other host.
    private var mayFollowRedirects: Bool

    /// - Parameter connection: The certificates and the proxy to use.
    /// - Throws: `ApplicationError` for a body that no command can send.
    public init(_ call: PreparedCall, options connection: ConnectionOptions = ConnectionOptions()) throws {
        guard call.socket == nil else {
            throw ApplicationError("curl cannot hold a talk over a WebSocket. Copy it as a request for a .http file.")
        }
        mayFollowRedirects = call.followsRedirects
        var request = call.marked()
        if request.awsLogin != nil {
            // Before version 8, curl signs the query as it is written, and not sorted and with every `=`.
            let items = request.queryItems.sorted { $0.cut(at: "=").head.text < $1.cut(at: "=").head.text }
            request.address = request.location
            request.add(queryItems: items.map { $0.cut(at: "=").tail == nil ? $0 + "=" : $0 })
        }
        try add(request)
        if let login = request.awsLogin { try add(AWSLogin(parsing: login.text), for: call.request) }
        add(connection)
    }

    /// The command, one option a line.
    public var text: String {
        let first = ["curl"] + (mayFollowRedirects ? ["-L"] : []) + flags + [address]
        let command = ([first] + options).map { $0.map(\.quoted).joined(separator: " ") }.joined(separator: " \\\n  ")
        guard let input else { return command }
        // An unset variable would stop only its own side of the pipe, and curl would send an empty body.
        let checks = variables.all.map { ShellWord(variable: $0.name).quoted }.joined(separator: " ")
        return (checks.isEmpty ? "" : ": \(checks) &&\n") + "printf \(input) |\n" + command
    }

    private mutating func add(_ request: RenderedRequest) throws {
        let hasBody = request.body != nil
        if request.method == .head {
            guard !hasBody else { throw ApplicationError("curl cannot send a body with HEAD. Leave the body out.") }
            flags.append("--head")
        } else if request.method != (hasBody ? .post : .get) {
            flags += ["-X", ShellWord(request.method.rawValue)]
            mayFollowRedirects = false
        }
        addAddress(of: request)
        for header in request.headers { add(header) }
        if let login = request.login { add(option: "--user", word(login)) }
        if hasBody {
            try addBody(of: request)
        } else if [.post, .put, .patch].contains(request.method) {
            add(option: "-H", "Content-Length: 0")
        }
    }

    private mutating func add(_ login: AWSLogin, for request: NetworkRequest) throws {
        let (region, service) = try login.scope(for: request.url)
        let id = SpannedText(login.accessKeyID).hiding(as: "aws_access_key_id")
        add(option: "--aws-sigv4", ShellWord("aws:amz:\(region):\(service)"))
        add(option: "--user", word(id + ":" + SpannedText(login.secretAccessKey).hiding(as: "aws_secret_access_key")))
        // S3 needs it, and curl adds it only since version 8.
        if service == "s3", request.headers["X-Amz-Content-SHA256"] == nil {
            add(option: "-H", "X-Amz-Content-SHA256: UNSIGNED-PAYLOAD")
        }
        guard let token = login.sessionToken else { return }
        add((SpannedText("X-Amz-Security-Token"), SpannedText(token).hiding(as: "aws_session_token")))
    }

    private mutating func add(_ connection: ConnectionOptions) {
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
            add(option: "--proxy", word(SpannedText(proxy).hiding(as: "proxy")))
        case let proxy: add(option: "--proxy", ShellWord(proxy))
        }
    }

    private mutating func add(option: ShellWord...) { options.append(option) }

    /// The shell cannot escape a value, so a secret that has escapes here is asked for with them.
    private mutating func word(_ text: SpannedText) -> ShellWord {
        var word = ShellWord("")
        for span in text.spans {
            word +=
                span.secret.map { ShellWord(variable: variables.variable(for: $0, writtenAs: span.text)) }
                ?? ShellWord(span.text)
        }
        return word
    }

    /// The argument with which curl escapes an item of a query or a form itself, if its value is one secret.
    private mutating func wordToEscape(_ item: SpannedText) -> ShellWord? {
        guard case (let name, let value?) = item.cut(at: "="), !name.isEmpty, let secret = value.wholeSecret,
            value.text.unescapedAsQuery == secret.value
        else { return nil }
        // A saved value goes out as it was written, and curl would escape it again.
        guard value.text != secret.value || PercentEncoding.strict.escape(secret.value) == secret.value else {
            return nil
        }
        return word(name) + "=" + ShellWord(variable: variables.variable(for: secret))
    }

    private mutating func addAddress(of request: RenderedRequest) {
        let hasBody = request.body != nil
        var kept: [SpannedText] = []
        for item in request.queryItems {
            if let option = wordToEscape(item) {
                // `--url-query` is as recent as curl 7.87, so it is used only where `--get` would move the body too.
                if !hasBody, options.isEmpty { flags.append("--get") }
                add(option: hasBody ? "--url-query" : "--data-urlencode", option)
            } else if options.isEmpty || item.isEmpty {
                kept.append(item)
            } else {
                // curl puts its options after the address's own query, so what follows a secret is an option too.
                // After a `+` it escapes nothing.
                if hasBody {
                    add(option: "--url-query", word("+" + item))
                } else {
                    add(option: "--data-raw", word(item))
                }
            }
        }
        let written = request.location + (kept.isEmpty ? "" : "?" + kept.joined(separator: "&"))
        if written.data.contains(where: "[]{}".utf8.contains) { flags.append("--globoff") }
        if request.location.text.pieces(between: "/").contains(where: [".", ".."].contains) {
            flags.append("--path-as-is")
        }
        address = word(written)
    }

    private mutating func add(_ header: RenderedRequest.Header) {
        let name = header.name.text.lowercased()
        if name == "content-length" { return }
        if name == "accept-encoding" { flags.append("--compressed") }
        // curl itself keeps these two from another host.
        let mayLeak = header.value.hasSecrets && !["authorization", "cookie"].contains(name)
        if mayLeak || header.name.hasSecrets { mayFollowRedirects = false }
        // After a colon, nothing means that the header is removed.
        add(option: "-H", word(header.name + (header.value.isEmpty ? ";" : ": " + header.value)))
    }

    private mutating func addBody(of request: RenderedRequest) throws {
        // Left alone, curl would call the body a form.
        if request["Content-Type"] == nil, request.parts.isEmpty { add(option: "-H", "Content-Type:") }
        switch request.body {
        case .bytes(let content): try add(content, isForm: BodySyntax(mediaType: request.mediaType ?? "") == .form)
        case .file(let path):
            add(option: "--data-binary", word("@" + Self.absolute(path)))
        case .parts(let parts) where parts.allSatisfy(Self.canSpell):
            for part in parts { add(part) }
        case .parts(let parts):
            let sent = try request.networkRequest()
            guard let data = sent.body?.data, !parts.contains(where: { ($0.name + $0.content).hasSecrets }) else {
                throw ApplicationError(
                    "curl cannot spell a part of this upload. Give such parts as files, under plain names.")
            }
            add(option: "-H", ShellWord("Content-Type: " + (sent.headers["Content-Type"] ?? "")))
            try add(SpannedText(data: data), isForm: false)
        case .stream:
            throw ApplicationError("This body is a stream, which a command cannot repeat. Send it from a file.")
        case nil: break
        }
    }

    private mutating func add(_ content: SpannedText, isForm: Bool) throws {
        guard content.isText else {
            guard !content.hasSecrets else {
                throw ApplicationError("This body is binary and holds a secret. Send it from a file.")
            }
            input = ShellWord.format(printing: content.data)
            return add(option: "--data-binary", "@-")
        }
        if isForm, content.hasSecrets, content.json == nil {
            for item in content.pieces(between: "&") {
                if let option = wordToEscape(item) {
                    add(option: "--data-urlencode", option)
                } else {
                    add(option: "--data-raw", word(item))
                }
            }
        } else if content.data.count > Self.argumentLimit {
            input = "%s " + word(content).quoted
            add(option: "--data-binary", "@-")
        } else {
            add(option: "--data-raw", word(content))
        }
    }

    private static func absolute(_ path: SpannedText) -> SpannedText {
        path.text.hasPrefix("/") ? path : SpannedText(FileManager.default.currentDirectoryPath + "/") + path
    }

    private static func canSpell(_ field: MultipartField) -> Bool {
        // curl reads what follows a semicolon in a type as options of its own, one of which opens a file.
        let typeOptions = field.contentType?.pieces(between: ";").dropFirst() ?? []
        return !field.name.isEmpty && !field.name.text.containsBytes(of: "=") && (field.name + field.content).isText
            && field.content.data.count <= argumentLimit && typeOptions.allSatisfy { $0.trimmed.hasPrefix("charset=") }
    }

    private mutating func add(_ field: MultipartField) {
        // Libretto doubles a backslash in a part's head, and curl does not.
        func doubled(_ text: SpannedText) -> SpannedText { text.escaped { $0.replacingScalars("\\", with: "\\\\") } }
        func quoted(_ text: SpannedText) -> SpannedText {
            "\"" + doubled(text).escaped { $0.replacingScalars("\"", with: "\\\"") } + "\""
        }
        let name = doubled(field.name)
        let type = SpannedText(field.part.contentType.map { ";type=" + $0 } ?? "")
        if field.isFile {
            let filename = field.filename ?? field.content.pieces(between: "/").last ?? ""
            let shown = filename.respelled(as: field.part.filename ?? "", named: "filename")
            let file = "=@" + quoted(Self.absolute(field.content)) + ";filename=" + quoted(doubled(shown))
            add(option: "-F", word(name + file + type))
        } else if type.isEmpty {
            add(option: "--form-string", word(name + "=" + field.content))
        } else {
            add(option: "-F", word(name + "=" + quoted(field.content) + type))
        }
    }
}
