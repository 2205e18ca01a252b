import ExplorerCatalog
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// Turns a `CallSpec` into a `PreparedCall`.
struct CallBuilder {
    private typealias Value = (key: FieldKey, text: String)

    private let spec: CallSpec
    private let session: Session
    /// What the description declares.
    private let fields: [Field]
    private let replied: RepliedValues
    private var filler: VariableFiller

    init(_ spec: CallSpec, in session: Session) {
        self.spec = spec
        self.session = session
        let bodyType: HTTPHeaders = spec.contentType.map { ["Content-Type": $0] } ?? [:]
        fields = spec.endpoint.map { RequestDraft($0, headers: bodyType).fields } ?? []
        let template = spec.endpoint?.template
        replied = RepliedValues(template?.references ?? [], of: template, in: session)
        filler = VariableFiller(environment: session.settings.environment)
    }

    mutating func build() throws -> PreparedCall {
        let values: [Value] = spec.values.map { ($0.key, filler.fill($0.text, of: $0.key)) }
        var request: NetworkRequest
        var multipartFields: [MultipartField] = []
        var advice: [String] = []
        var built: BuiltRequest?
        switch spec.target {
        case .operation(let endpoint):
            try session.destination.checkServerIsKnown()
            let made = try self.request(to: endpoint, values: values)
            request = made.request
            multipartFields = made.multipartFields
            built = made
        case .address(let method, let text):
            request = try self.request(method, to: text, values: values)
            multipartFields = try attachParts(among: values, to: &request)
            if !session.destination.sharesHeaders(with: request.url), !session.destination.commonHeaders.isEmpty {
                advice.append("The headers of -H and the profile were not sent, as they are for another server.")
            }
        }
        if case .file(let path) = spec.body {
            let path = filler.fill(path, of: .file).trimmed
            try filler.check()
            request.body = try blaming(.file) { try .file(URL(filePath: path)) }
        }
        for case (.parameter(.query, let name), let text) in values where field(for: .parameter(.query, name)) == nil {
            request[query: name] = text
        }
        try blaming(nil, request.validate)
        try session.destination.checkIsNotAnothers(request.url)

        let choice = try chooseCredentials(for: request, saved: built?.savedCredential)
        let uses = filler.uses + (built?.secretUses ?? [])
        let declaredNames = request.secretNames.union(choice.secretNames)
            .union(spec.declaredSecretNames(sent: request.body?.data))
        request.secretNames = declaredNames.union(uses.compactMap(\.name))
        return PreparedCall(
            spec: spec, request: request, multipartFields: multipartFields, credentials: choice.credentials,
            secrets: CallSecrets(declaredNames: declaredNames, uses: uses, credentials: choice.credentials),
            guesses: choice.guesses + (built?.warnings ?? []) + unmetSecurity(of: request),
            refusalAdvice: advice + session.destination.refusalAdvice + choice.advice,
            signInAdvice: session.signInAdvice(for: request, sent: choice.credentials),
            pageParameters: pageParameters,
            awaited: try replied.awaited { name in built?.secrets.contains { $0.variable == name } ?? false })
    }

    private mutating func request(to endpoint: Endpoint, values: [Value]) throws -> BuiltRequest {
        var draft = RequestDraft(endpoint, headers: headers(with: values, includingCommon: true))
        draft.usesPresets = spec.usesPresets
        draft.isForced = spec.isForced
        draft.replied = replied.texts
        draft.hasCredential = endpoint.security.joined().contains { hasSecret(for: $0, of: endpoint) }
        for (key, text) in values {
            if case .argument(let name) = key {
                draft.values.append((name, text))
            } else if let field = field(for: key) {
                // In a saved request, a bare name may stand for the variable behind the field.
                let name = endpoint.template == nil ? field.key : field.qualifiedKey
                draft.values.append((name, field.isFile && !text.hasPrefix("@") ? "@" + text : text))
            } else if case .parameter(.variable, let name) = key {
                draft.values.append(("variable." + name, text))
            } else if case .parameter(.path, let name) = key,
                fields.contains(where: { $0.parameter.writtenName == name })
            {
                draft.values.append(("path." + name, text))
            }
        }
        switch spec.body {
        case .text(let text): draft.body = Data(filler.fill(body: text, mediaType: draft.content?.mediaType).utf8)
        case .bytes(let body, _): draft.body = body.data
        // The draft sets the type, and the file then takes the place of these bytes.
        case .file: draft.body = Data()
        case nil: break
        }
        try filler.check()
        do {
            return try draft.build(baseURL: session.baseURL)
        } catch let error as DraftError {
            throw CallProblems(problems: error.problems.map { .init(key: key(for: $0.subject), message: $0.message) })
        }
    }

    private mutating func request(_ method: HTTPMethod, to text: String, values: [Value]) throws -> NetworkRequest {
        let address = filler.fill(address: text)
        try filler.check()
        guard let url = TypedAddress.url(address) else { throw CallProblems(TypedAddress.explanation, at: .url) }
        var request = NetworkRequest(method: method, url: url)
        try blaming(.method, request.validate)
        request.headers = headers(with: values, includingCommon: session.destination.sharesHeaders(with: url))
        let statedType = request.headers["Content-Type"]
        switch spec.body {
        case .text(let text):
            let data = Data(filler.fill(body: text, mediaType: statedType).utf8)
            try filler.check()
            let isJSON = JSONTokens.opensContainer(data)
            if isJSON, statedType == nil { _ = try blaming(.body) { try JSON(parsing: data) } }
            request.body = .data(data)
            request.headers["Content-Type"] = statedType ?? (isJSON ? "application/json" : "text/plain; charset=utf-8")
        case .bytes(let body, let contentType):
            request.body = body
            request.headers["Content-Type"] = statedType ?? contentType
        case .file, nil: break
        }
        return request
    }

    /// With no description, body fields make a multipart body, in which `@PATH` is a file.
    private func attachParts(among values: [Value], to request: inout NetworkRequest) throws -> [MultipartField] {
        var parts = spec.parts
        // A variable's value is text, even if it starts with `@`.
        for case (let written, (.parameter(.body, let name), let text)) in zip(spec.values, values) {
            let isFile = written.text.hasPrefix("@")
            parts.append(MultipartField(name: name, text: String(text.dropFirst(isFile ? 1 : 0)), isFile: isFile))
        }
        guard !parts.isEmpty else { return [] }
        guard spec.body == nil else { throw CallProblems("Give a body or fields for it, not both.", at: .body) }
        try blaming(nil) { try MultipartField.attach(parts, to: &request) }
        return parts
    }

    /// The call's own headers win over the common ones. Those that the description declares are left to the draft.
    private mutating func headers(with values: [Value], includingCommon: Bool) -> HTTPHeaders {
        var headers: HTTPHeaders = includingCommon ? session.destination.commonHeaders : [:]
        // The profile's headers are filled in already. The filler has to see them, so that exports name their variables.
        for (name, text) in session.profile?.stored.headers ?? [:] where includingCommon {
            _ = filler.fill(text, of: .parameter(.header, name))
        }
        for case (.parameter(.header, let name), let text) in values {
            let choosesBody = name.equalsIgnoringASCIICase("Content-Type")
            headers[name] = choosesBody || field(for: .parameter(.header, name)) == nil ? text : nil
        }
        return headers
    }

    /// An operation gets what its description asks for. A plain URL gets secrets only on the base URL's server, or else on
    /// a server of the description, or else on the one that the command line named. A request of a `.http` file
    /// that spells out no login counts as a plain URL.
    private func chooseCredentials(for request: NetworkRequest, saved: BuiltRequest.SavedCredential?) throws
        -> Credentials.Choice
    {
        var credentials = session.destination.credentials
        if !session.destination.isOnProfilesServer { credentials.commands = [:] }
        if let endpoint = spec.endpoint, endpoint.template?.source == nil || !endpoint.security.isEmpty {
            // The form says which secrets are typed, also by leaving a field empty.
            credentials.typed = [:]
            for case (.credential(let scheme), let text) in spec.values { credentials.typed[scheme] = text }
            if let saved { credentials.offer(saved, for: request) }
            return try credentials.choose(for: request, to: endpoint)
        }
        let catalog = session.destination.schemeCatalog
        let origin = request.url.origin
        let signIns = credentials.chooseSignIns(for: request)
        if let base = session.baseURL {
            return base.origin == origin
                ? try credentials.choose(for: request, among: catalog?.securitySchemes) : signIns
        }
        guard let catalog else {
            return session.destination.startURL?.origin == origin
                ? try credentials.choose(for: request, among: nil) : signIns
        }
        // A collection may hold requests to several servers, each with its own secrets.
        let served = catalog.endpoints.filter { (try? $0.baseURL())?.origin == origin }
        guard !served.isEmpty else { return signIns }
        let schemes = Set(served.flatMap { $0.security.joined() })
        let foreign = Set(catalog.endpoints.flatMap { $0.security.joined() }).subtracting(schemes)
        return try credentials.choose(for: request, among: catalog.securitySchemes, leavingOut: foreign)
    }

    private func hasSecret(for scheme: SecurityScheme, of endpoint: Endpoint) -> Bool {
        spec.values.contains { $0.key == .credential(scheme.name) }
            || session.destination.credentials.source(for: scheme, includingTyped: false) != nil
            || session.destination.credentials.isSignedIn(for: scheme, at: session.baseURL ?? (try? endpoint.baseURL()))
    }

    /// A warning if every way to authenticate needs a scheme that cannot be supplied, and the user has supplied none.
    private func unmetSecurity(of request: NetworkRequest) -> [String] {
        guard let endpoint = spec.endpoint, endpoint.usableSecurity.isEmpty, request.headers["Authorization"] == nil,
            session.settings.connection.clientCertificate == nil
        else { return [] }
        return (endpoint.security.first ?? []).compactMap { scheme in
            guard case .unsupported(let what) = scheme.kind else { return nil }
            return "The call goes without the scheme '\(scheme.name)': it uses \(what), which Libretto cannot supply."
        }
    }

    private var pageParameters: [PageParameter] {
        fields.map(\.parameter).flatMap { parameter -> [PageParameter] in
            switch parameter.place {
            case .query: return [.query(parameter.name)]
            case .header: return [.header(parameter.name)]
            case .body:
                // An object such as `page` holds the cursor, and is not itself the place for one.
                let path = JSONPath(components: [parameter.name])
                let members = parameter.schema.properties.prefix(100).map { path.appending($0.name) }
                return (members.isEmpty ? [path] : members).map(PageParameter.body)
            default: return []
            }
        }
    }

    private func field(for key: FieldKey) -> Field? { fields.first { $0.fieldKey == key } }

    private func key(for subject: DraftError.Problem.Subject) -> FieldKey? {
        switch subject {
        case .field(let key): fields.first { $0.key == key }?.fieldKey
        case .body: .body
        case .request: nil
        }
    }

    private func blaming<Result>(_ key: FieldKey?, _ work: () throws -> Result) throws -> Result {
        do { return try work() } catch { throw CallProblems(Diagnosis.reason(for: error), at: key) }
    }
}
