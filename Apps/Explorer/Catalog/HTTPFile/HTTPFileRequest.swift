import LibrettoPlumbing

extension RequestTemplate {
    /// What a request of a `.http` file has beyond what is sent.
    public struct Source: Sendable {
        /// The file, as the user named it.
        public let file: String
        /// The number of its request line.
        public let line: Int
        /// The method and the address as they are written, with their variables.
        public let requestLine: String
        /// Its `# @expect` comments.
        public let expectations: [Expectation]
        /// False with `# @no-redirect`.
        public let followsRedirects: Bool
        /// What the file's requests take from this one.
        public internal(set) var taken: [ReplyReference] = []
        /// The repository that holds the file, whose other files it may name too.
        let project: URL?

        /// Such as `api.http:12`.
        public var place: String { "\(file):\(line)" }
    }

    /// What it takes from other requests, unless it is given those values.
    public var references: [ReplyReference] {
        guard source != nil else { return [] }
        return (sentVariables + variables.names(in: [server, secret ?? ""])).unique { $0 }.compactMap(
            ReplyReference.init)
    }

    /// The reference that is the start of the address, as in `GET {{create.response.headers.Location}}`.
    public var addressReference: ReplyReference? {
        let start = variables.filling(server)
        return start.hasPrefix("{{") && source != nil ? start.placeholderNames.first.flatMap(ReplyReference.init) : nil
    }

    /// Whether the request keeps its own address in spite of a base URL: it lies below that, or a reply gives it.
    func keepsAddress(under base: URL) -> Bool {
        guard source != nil, !server.isEmpty else { return false }
        let root = base.absoluteString.hasSuffix("/") ? base.absoluteString : base.absoluteString + "/"
        return addressReference != nil
            || (Self.addingScheme(to: variables.filling(server + path)) + "/").hasPrefix(root)
    }
}

/// Reads one request of a `.http` file into a `RequestTemplate`.
struct HTTPFileRequest {
    let request: HTTPFileText.Request
    let method: HTTPMethod
    private(set) var template: RequestTemplate
    /// With `{name}` for each variable.
    private var shownPath: String = ""

    /// `start` has the variables and the source.
    init(_ request: HTTPFileText.Request, start: RequestTemplate, title: String) throws {
        self.request = request
        method = request.method == "GRAPHQL" ? .post : HTTPMethod(rawValue: request.method)
        template = start
        template.headers = request.headers.map {
            RequestTemplate.Entry(name: $0.name, value: $0.value, mayBeStandIn: false)
        }
        let asksForGraphQL = header("X-Request-Type")?.lowercased() == "graphql"
        if asksForGraphQL { template.headers.removeAll { $0.name.equalsIgnoringASCIICase("X-Request-Type") } }
        let isGraphQL = asksForGraphQL || request.method == "GRAPHQL"
        try HTTPFileBody(request: request, statedType: header("Content-Type"), isGraphQL: isGraphQL).read(
            into: &template)
        readAddress()
        readAuthorization(title: title)
        template.leaveOutTransportHeaders()
    }

    /// Every text of the request that may name a variable.
    var sentTexts: [String] {
        var texts = [request.address] + request.headers.flatMap { [$0.name, $0.value] }
        if case .text(let text) = template.body { texts.append(text) }
        if case .file(let path?) = template.body { texts.append(path) }
        return texts + template.entries(in: .body).flatMap { [$0.name, $0.value ?? ""] + ($0.files ?? []) }
    }

    var checkedTexts: [String] { request.expectations.map(\.operand) }

    func endpoint(variables: TemplateVariables, taken: [ReplyReference]) -> Endpoint {
        var template = template
        template.variables = variables
        template.source?.taken = taken
        let title = request.title.isEmpty ? nil : request.title
        return Endpoint(
            operationID: request.name ?? title, method: method, path: shownPath, summary: title ?? request.name ?? "",
            docs: request.comments.joined(separator: "\n"), tags: [], isDeprecated: false,
            servers: template.apiServer.map { [$0] } ?? [], security: template.scheme.map { [[$0]] } ?? [],
            details: Deferred { [template, method] in
                var details = template.details(responses: [], method: method)
                details.template = template
                return details
            })
    }

    private func header(_ name: String) -> String? {
        request.headers.last { $0.name.equalsIgnoringASCIICase(name) }?.value
    }

    private mutating func readAddress() {
        let (address, query) = request.address.cut(at: "#").head.trimmed.cut(at: "?")
        var (server, path) = PostmanURL.cutAtPath(address)
        // In `{{base}}{{route}}` the second variable is part of the path, which a base URL must leave alone.
        let later = PlaceholderText(server, braces: 2).pieces.dropFirst(2).last { $0.isName }.map { "{{\($0.text)}}" }
        if let later, server.hasSuffix(later) {
            let value = template.variables.filling(later)
            if value.hasPrefix("/") || value.placeholderNames.first.flatMap(ReplyReference.init)?.isAddress ?? false {
                server.removeLast(later.count)
                path = later + path
            }
        }
        if server.isEmpty, let host = header("Host") {
            server = host
            template.headers.removeAll { $0.name.equalsIgnoringASCIICase("Host") }
        }
        template.server = server
        template.path = path
        template.query = (query ?? "").pieces(between: "&").filter { !$0.isEmpty }.map {
            RequestTemplate.Entry(name: $0.cut(at: "=").head, value: $0.cut(at: "=").tail, mayBeStandIn: false)
        }
        let shown = PlaceholderText(path, braces: 2).filled { PostmanURL.show(variable: $0, in: &template) }
        template.pathParameters = template.pathParameters.unique(by: \.name)
        shownPath = shown.hasPrefix("/") ? shown : "/" + shown
    }

    /// Editors turn a login that is spelled out into a header. As it stands, it would give a password away.
    private mutating func readAuthorization(title: String) {
        guard case (let word, let written?)? = header("Authorization")?.singleLine.cut(at: " ") else { return }
        let isSpelledOut = { (text: String) in
            PlaceholderText(text, braces: 2).filled { _ in "" }.contains { $0 == " " || $0 == ":" }
        }
        let filled = template.variables.filling(written)
        guard isSpelledOut(filled) else { return }
        if word.lowercased() == "basic" {
            template.scheme = SecurityScheme(name: "basic", kind: .basic, catalogTitle: title)
            template.secret = Self.joiningLogin(isSpelledOut(written) || filled.contains(":") ? written : filled)
        } else if ["digest", "aws", "cognito", "ntlm", "negotiate"].contains(word.lowercased()),
            !filled.containsBytes(of: "=\"")
        {
            template.scheme = SecurityScheme(name: word, kind: .unsupported(word), catalogTitle: title)
        } else {
            return
        }
        template.headers.removeAll { $0.name.equalsIgnoringASCIICase("Authorization") }
    }

    /// `user password` as `user:password`.
    private static func joiningLogin(_ text: String) -> String {
        var isJoined = false
        let join = { (literal: String) -> String in
            guard !isJoined, let index = literal.firstIndex(where: { $0 == " " || $0 == ":" }) else { return literal }
            isJoined = true
            return literal[..<index] + ":" + literal[index...].dropFirst()
        }
        return PlaceholderText(text, braces: 2).filled(literal: join) { _ in nil }
    }
}
