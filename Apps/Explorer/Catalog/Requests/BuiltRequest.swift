import LibrettoPlumbing

/// What a `RequestDraft` makes.
public struct BuiltRequest: Sendable {
    /// The value of a secret variable that the request holds.
    public struct Secret: Hashable, Sendable {
        /// The variable's name.
        public let variable: String
        /// Its value.
        public let value: String
        /// The header, query item or field that it stands in, if any.
        public let holder: String?
    }

    /// A secret that a saved request has for its scheme. It is not in the request yet.
    public struct SavedCredential: Sendable {
        /// Where it goes.
        public let scheme: SecurityScheme
        /// The secret itself.
        public let secret: String
        /// Whether the user gave it for this call, so that it wins over a profile's or a variable's.
        public let isChosen: Bool
    }

    /// The request, without credentials.
    public private(set) var request: NetworkRequest
    /// The parts of a multipart body. Any other body has none.
    public private(set) var multipartFields: [MultipartField] = []
    /// How the request differs from what was described or typed, a sentence each.
    public internal(set) var warnings: [String] = []
    /// The secret variables that were filled in.
    public internal(set) var secrets: [Secret] = []
    /// What the saved request authenticates with.
    public internal(set) var savedCredential: SavedCredential?
    /// The values as the environment, the collection or the user gave them.
    private let variables: TemplateVariables?
    private let typedTexts: Set<String>

    /// Whether `secret` is its variable's value with escapes added or taken out.
    public func isRespelled(_ secret: Secret) -> Bool {
        guard !typedTexts.contains(secret.value), let given = variables?[secret.variable]?.text else { return false }
        let escaped = PercentEncoding.literal.escape(given)
        return secret.value != given && [escaped, escaped.unescapedAsQuery].contains(secret.value)
    }

    /// Finishes `start`, which has its address and the headers of its parameters.
    init(_ start: NetworkRequest, payload: Payload?, of draft: RequestDraft) throws {
        request = start
        variables = draft.endpoint.template?.variables
        typedTexts = Set(draft.values.map(\.text))
        if request.headers["Accept"] == nil { request.headers["Accept"] = draft.endpoint.acceptedType }
        let cookies = [request.headers["Cookie"], draft.headers["Cookie"]].compactMap { $0 }
        request.headers = HTTPHeaders(request.headers.filter { draft.headers[$0.name] == nil } + draft.headers)
        if cookies.count > 1 { request.headers["Cookie"] = cookies.joined(separator: "; ") }
        try checkHeadersNamedBySecrets()
        do {
            try payload?.attach(to: &request)
            try request.validate()
        } catch {
            throw DraftError(problems: [.init((error as? NetworkError)?.reason ?? "\(error)")])
        }
        if case .multipart(let fields) = payload { multipartFields = fields }
    }

    /// The usual error would quote the header's name.
    private func checkHeadersNamedBySecrets() throws {
        let secrets = variables?.secrets ?? []
        for field in request.headers where secrets.contains(where: { field.name.containsBytes(of: $0.trimmed) }) {
            let probe = NetworkRequest(method: .get, url: request.url, headers: HTTPHeaders([field]))
            guard (try? probe.validate()) == nil else { continue }
            throw DraftError(problems: [.init("A header that is named by a secret has a forbidden character.")])
        }
    }
}

extension URL {
    /// `base` with a path and query pieces after its own. Both are escaped already, and the path may end in a query.
    init(base: URL, path: String, query: [String]) throws {
        let (root, baseQuery) = base.absoluteString.cut(at: "#").head.cut(at: "?")
        let (path, fixedQuery) = path.cut(at: "?")
        var text = root
        if !path.isEmpty {
            while text.hasSuffix("/") { text.removeLast() }
            text += (path.hasPrefix("/") ? "" : "/") + path
        }
        let pieces = ([baseQuery, fixedQuery].compactMap { $0 } + query).filter { !$0.isEmpty }
        if !pieces.isEmpty { text += "?" + pieces.joined(separator: "&") }
        guard base.isHTTP, let url = URL(string: text) else {
            throw DraftError(problems: [.init("The base URL must start with http:// or https:// and name a host.")])
        }
        self = url
    }
}
