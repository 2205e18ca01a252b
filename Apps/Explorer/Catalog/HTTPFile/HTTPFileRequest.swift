import LibrettoPlumbing

extension SavedRequest {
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
        /// The checks that are written for other tools, a sentence each. With any, the request cannot pass.
        public internal(set) var unrunChecks: [String] = []
        /// Whether the reply is meant to go to a file, so that even a read lacks something.
        public internal(set) var savesReply: Bool = false
        /// What the file's requests take from this one.
        public internal(set) var taken: [ReplyReference] = []
        /// The server of the request whose reply gives this one its address, if there is one.
        public internal(set) var replyServer: URL?
        /// The repository that holds the file, whose other files it may name too.
        let project: URL?

        /// Such as `api.http:12`.
        public var place: String { "\(file):\(line)" }
    }

    /// The `errors` of the reply to a GraphQL request, unless a check expects them.
    public func unexpectedGraphQLErrors(in exchange: Exchanged) -> [JSON] {
        let expectations = source?.expectations ?? []
        let isRefusalExpected = exchange.status >= 400 && expectations.contains(where: \.isAboutStatus)
        guard plan.isGraphQL || exchange.sent.isGraphQLQuery, !isRefusalExpected,
            !expectations.contains(where: \.expectsErrors)
        else { return [] }
        let results = exchange.reply.json.array ?? [exchange.reply.json]
        return results.compactMap { $0["errors"].present }.flatMap { $0.array ?? [$0] }
    }

    /// Whether it opens a WebSocket, as far as its saved values show.
    public var opensSocket: Bool {
        if plan.method == .webSocket || TypedAddress.isOfSocket(variables.filling(plan.server.text)) { return true }
        guard plan.isGraphQL, case .text(let text) = plan.body else { return false }
        return GraphQLDocument.kind(ofRequest: sample(ofJSON: text.text)?.data) == .subscription
    }

    /// The variables of the request, its server and its login.
    public var allVariables: [String] {
        (plan.sentVariables + variables.names(in: [plan.server, secret ?? Template()])).unique { $0 }
    }

    /// What it takes from other requests, unless it is given those values.
    public var references: [ReplyReference] { source == nil ? [] : allVariables.compactMap(ReplyReference.init) }
}

/// Reads one request of a `.http` file.
struct HTTPFileRequest {
    let request: HTTPFileText.Request
    var saved: SavedRequest
    /// What its block asks for and is not done, each with its line.
    private(set) var warnings: [String] = []
    private let headers: [HTTPFileHead.Header]
    private var scripts: RequestScripts = RequestScripts()
    /// With `{name}` for each variable.
    private var shownPath: String = ""

    /// `start` has the method, the variables and the source. `defaults` are the headers that it gets unless it has them.
    init(_ request: HTTPFileText.Request, start: SavedRequest, defaults: [HTTPFileHead.Header], title: String) throws {
        var taken = Set(request.head.headers.map { $0.name.lowercased() })
        // A default host is for the requests that name none.
        if !request.head.address.hasPrefix("/") { taken.insert("host") }
        headers = request.head.headers + defaults.filter { !taken.contains($0.name.lowercased()) }
        self.request = request
        saved = start
        saved.followsRedirects = request.annotations.followsRedirects
        saved.timeout = request.annotations.timeout
        saved.source?.savesReply = request.annotations.savesReply
        saved.plan.omissions = request.annotations.omissions
        saved.plan.notes = request.annotations.notes
        saved.plan.headers = headers.map { RequestPlan.Entry(saved: $0.name, value: $0.value) }
        let asksForGraphQL = header("X-Request-Type")?.lowercased() == "graphql"
        if asksForGraphQL { saved.plan.headers.removeAll { $0.isNamed("X-Request-Type") } }
        let isGraphQL = asksForGraphQL || request.head.method == "GRAPHQL"
        saved.plan.isGraphQL = isGraphQL || request.annotations.isGraphQL
        try readScripts()
        warnings = saved.plan.omissions + saved.plan.notes
        try HTTPFileBody(request: request, statedType: header("Content-Type"), isGraphQL: isGraphQL).read(into: &saved)
        readAddress()
        readAuthorization(title: title)
        saved.leaveOutTransportHeaders()
    }

    func endpoint(taken: [ReplyReference]) -> Endpoint {
        var saved = saved
        saved.source?.taken = taken
        let title = request.title.isEmpty ? nil : request.title
        return Endpoint(
            operationID: request.operationID, method: saved.plan.method, path: shownPath,
            summary: title ?? request.name ?? "", docs: request.comments.joined(separator: "\n"), tags: [],
            isDeprecated: false, servers: saved.apiServer.map { [$0] } ?? [],
            security: saved.scheme.map { [[$0]] } ?? [], details: Deferred { [saved] in saved.details(responses: []) },
            scripts: scripts)
    }

    private func header(_ name: String) -> String? {
        headers.last { $0.name.equalsIgnoringASCIICase(name) }?.value
    }

    private mutating func readScripts() throws {
        let unrun = request.annotations.foreignChecks.map {
            "The check or script at line \($0) is written for another tool, and is not run."
        }
        saved.plan.notes += unrun
        saved.source?.unrunChecks = unrun
        for written in request.annotations.scripts {
            let script = try written.read(for: saved)
            guard script.hasCode else { continue }
            if written.isBefore { scripts.before.append(script) } else { scripts.after.append(script) }
        }
        saved.note(scripts)
    }

    private mutating func readAddress() {
        let (address, query) = request.head.address.cutOutsideVariables(at: "#").head.trimmed.cutOutsideVariables(
            at: "?")
        var (server, path) = PostmanURL.cutAtPath(address)
        // In `{{base}}{{route}}` the second variable is part of the path, which a base URL must leave alone.
        let later = PlaceholderText(server, braces: 2).pieces.dropFirst(2).last { $0.isName }.map { "{{\($0.text)}}" }
        if let later, server.hasSuffix(later) {
            let value = saved.variables.filling(later)
            if value.hasPrefix("/") || value.placeholderNames.first.flatMap(ReplyReference.init)?.isAddress ?? false {
                server.removeLast(later.count)
                path = later + path
            }
        }
        if server.isEmpty, let host = header("Host") {
            server = host
            saved.plan.headers.removeAll { $0.isNamed("Host") }
        }
        saved.plan.server = Template(saved: server)
        saved.plan.path = Template(saved: path)
        saved.plan.query = (query ?? "").piecesOutsideVariables(between: "&").filter { !$0.isEmpty }.map { item in
            let (name, value) = item.cutOutsideVariables(at: "=")
            return RequestPlan.Entry(saved: name, value: value)
        }
        let shown = PlaceholderText(path, braces: 2).filled { PostmanURL.show(variable: $0, in: &saved) }
        saved.pathParameters = saved.pathParameters.unique(by: \.name)
        shownPath = shown.hasPrefix("/") ? shown : "/" + shown
    }

    /// Editors turn a login that is spelled out into a header. As it stands, it would give a password away.
    private mutating func readAuthorization(title: String) {
        guard case (let word, let written?)? = header("Authorization")?.singleLine.cut(at: " ") else { return }
        let isSpelledOut = { (text: String) in Template(saved: text).literals.joined().contains(where: " :".contains) }
        let filled = saved.variables.filling(written)
        // Only `AWS id:signature` is a finished header. Anything else may hold the key, in a variable too.
        let literal = Template(saved: filled.trimmed).literals.joined()
        if word.lowercased() == "aws", literal.contains(" ") || !literal.contains(":") {
            saved.scheme = SecurityScheme(name: "aws", kind: .aws, catalogTitle: title)
            saved.secret = Template(saved: written)
        } else if !isSpelledOut(filled) {
            return
        } else if word.lowercased() == "basic" {
            saved.scheme = SecurityScheme(name: "basic", kind: .basic, catalogTitle: title)
            let login = isSpelledOut(written) || filled.contains(":") ? written : filled
            saved.secret = Template(saved: Self.joiningLogin(login))
        } else if ["digest", "cognito", "ntlm", "negotiate"].contains(word.lowercased()),
            !filled.containsBytes(of: "=\"")
        {
            saved.scheme = SecurityScheme(name: word, kind: .unsupported(word), catalogTitle: title)
        } else {
            return
        }
        saved.plan.headers.removeAll { $0.isNamed("Authorization") }
    }

    /// `user password` as `user:password`.
    private static func joiningLogin(_ text: String) -> String {
        var isJoined = false
        return Template(saved: text).mappingText { literal in
            guard !isJoined, let index = literal.firstIndex(where: { $0 == " " || $0 == ":" }) else { return literal }
            isJoined = true
            return literal[..<index] + ":" + literal[index...].dropFirst()
        }.text
    }
}
