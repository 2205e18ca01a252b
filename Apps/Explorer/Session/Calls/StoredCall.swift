import ExplorerCatalog
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// A call on its way into the history or the saved requests, with `Redactor.mask` in the place of each secret.
public struct StoredCall: Sendable {
    private static let largestBody: Int = 256 << 10

    /// What is stored.
    public private(set) var request: StoredRequest
    /// The names of what was left out.
    public private(set) var withheld: [String] = []
    private var secrets: CallSecrets
    private var found: [Secret] = []
    /// Whether `{{name}}` is a variable in its texts.
    private let isOfSavedRequest: Bool
    private let holdsMessages: Bool

    /// `spec` need not be complete or valid.
    public init(_ spec: CallSpec, in session: Session) {
        let slots = session.description?.catalog.securitySchemes.compactMap(\.kind.slot?.name) ?? []
        let call = try? session.prepare(spec)
        let credentials = call?.credentials ?? []
        holdsMessages = call?.socket != nil
        secrets = CallSecrets(
            declaredNames: spec.declaredSecretNames(sent: nil).union(slots), known: credentials.flatMap(\.secrets))
        isOfSavedRequest = spec.endpoint?.saved != nil
        switch spec.target {
        case .operation(let endpoint):
            let title = session.description?.catalog.title
            request = StoredRequest(api: title, method: endpoint.method.rawValue, target: endpoint.path)
            request.operation = endpoint.id
            request.server = endpoint.storedServer
            request.base = session.storedBase
        case .address(let method, let address):
            request = StoredRequest(api: nil, method: method.rawValue, target: address)
        }
        // A secret may stand a second time, under an ordinary name.
        var trial = self
        trial.store(spec)
        secrets = secrets.knowing(trial.found)
        store(spec)
    }

    private mutating func store(_ spec: CallSpec) {
        if spec.endpoint == nil { request.target = storable(address: request.target) }
        for (key, text) in spec.values {
            request.values[key.storedName] = isSpelledOut(in: text, as: key) ? withhold(text, named: key.name) : text
        }
        switch spec.body {
        case .text(let text):
            let script = holdsMessages ? try? SocketScript(cutting: text) { SpannedText($0) } : nil
            request.body = script?.text { storable(body: $0.text) } ?? storable(body: text)
        case .file(let path): request.values[FieldKey.file.storedName] = path
        case .bytes: request.body = withhold(named: "its body")
        case nil: break
        }
        withheld = withheld.unique { $0 }
    }

    private func template(_ text: String) -> Template {
        Template(typed: text, isVariable: isOfSavedRequest ? { _ in true } : nil)
    }

    private func isSpelledOut(in text: String, as key: FieldKey) -> Bool {
        switch key {
        // Whatever authenticates is a secret under any name, and so is a cookie.
        case .credential, .parameter(.cookie, _): secrets.isSpelledOut(in: template(text), named: "secret", in: .header)
        case .graphQLQuery:
            GraphQLQuery.literals(in: text).contains { secrets.isSecret($0.value, named: $0.name, in: .content) }
        case .parameter(.header, let name): secrets.isSpelledOut(in: template(text), named: name, in: .header)
        case .parameter(.path, let name): secrets.isSpelledOut(in: template(text), named: name, in: .content)
        default: secrets.isSpelledOut(in: template(text), named: key.name, in: .query)
        }
    }

    private mutating func storable(address: String) -> String {
        let marked = secrets.marking(address: SpannedText(address))
        return marked.spans.map { span in
            guard let secret = span.secret,
                secrets.isSpelledOut(in: template(secret.value), named: "secret", in: .query)
            else { return span.text }
            return withhold(secret.value, named: secret.name)
        }.joined()
    }

    /// Only JSON can be searched for secrets.
    private mutating func storable(body text: String) -> String {
        guard text.utf8.count <= Self.largestBody, template(text).json != nil else {
            return withhold(named: "its body")
        }
        var bytes = Array(text.utf8)
        let hidden = secrets.values(inJSON: text).filter {
            secrets.isSpelledOut(in: template($0.token.content), named: $0.name, in: .content)
        }
        let masks = hidden.map { ($0.token.bytes.indices, withhold($0.token.content, named: $0.name)) }
        for (range, mask) in masks.reversed() { bytes.replaceSubrange(range, with: "\"\(mask)\"".utf8) }
        return String(decoding: bytes, as: UTF8.self)
    }

    private mutating func withhold(_ value: String? = nil, named name: String) -> String {
        withheld.append(name)
        if let value { found += Secret.all(inCredential: value, named: name) }
        return Redactor.mask
    }
}

extension Session {
    /// The operation that a stored request is for.
    public enum StoredTarget {
        case found(CallSpec.Target)
        /// It fits several operations, or its server is no longer the description's. Only the user can tell.
        case uncertain([Endpoint])
        case missing
    }

    /// Finds what `request` was sent to.
    public func target(of request: StoredRequest) -> StoredTarget {
        guard request.api != nil else { return .found(.address(HTTPMethod(rawValue: request.method), request.target)) }
        let alike = endpoints(mayBeAt: request.target).filter {
            $0.method.rawValue == request.method && $0.path == request.target
        }
        // An id may be no more than a number in the collection's order, so the server counts first.
        var fitting =
            request.isFromVersion1 || isOneServerForAll(alike)
            ? alike : alike.filter { $0.storedServer == request.server }
        if let same = fitting.first(where: { $0.id == request.operation }) { fitting = [same] }
        if fitting.count == 1 { return .found(.operation(fitting[0])) }
        if alike.isEmpty { return .missing }
        return .uncertain(fitting.isEmpty ? alike : fitting)
    }

    /// The server that `request` went to, if a profile or `--base` would now send it to another.
    public func formerServer(of request: StoredRequest) -> String? {
        guard request.api != nil, !request.isFromVersion1, request.base != storedBase else { return nil }
        let former = request.base ?? request.server ?? "the description's server"
        return former == storedBase ? nil : former
    }

    /// `spec`, which was written for the server of `former`, as the same call here. `nil` if this API has no such call.
    public func carrying(_ spec: CallSpec, from former: Session) -> CallSpec? {
        guard description?.catalog.title == former.description?.catalog.title else { return nil }
        var carried = spec
        switch spec.target {
        case .operation(let endpoint):
            let alike = endpoints(mayBeAt: endpoint.path).filter { $0.signature == endpoint.signature }
            guard let same = alike.first(where: { $0.id == endpoint.id || alike.count == 1 }) else { return nil }
            carried.target = .operation(same)
        case .address(let method, let address):
            guard let old = former.destination.serverURL, let url = TypedAddress.url(address), url.liesBelow(old)
            else { break }
            let root = Template.literal(old.absoluteString)
            guard let new = destination.serverURL, address.hasPrefix(root) else { return nil }
            let path = String(address.dropFirst(root.count))
            carried.target = .address(method, TypedAddress.joining(path, to: Template.literal(new.absoluteString)))
        }
        return carried
    }

    /// A GraphQL field below a root field is not listed, and is found by its path.
    private func endpoints(mayBeAt path: String) -> [Endpoint] {
        guard let catalog = description?.catalog else { return [] }
        return catalog.endpoints + ((try? catalog.nestedEndpoints(named: path)) ?? [])
    }

    /// Under a profile, the server that the description gives the only such operation does not say which it is.
    private func isOneServerForAll(_ endpoints: [Endpoint]) -> Bool {
        destination.isSetByProfile && endpoints.count == 1 && endpoints[0].saved == nil
    }

    fileprivate var storedBase: String? {
        let base = destination.isSetByProfile ? destination.serverURL : baseURL
        return base.map { CallSecrets().masking(address: $0.absoluteString) }
    }
}

extension StoredRequest {
    /// Whether it is for an operation, and was stored before entries named their operation and server.
    public var isFromVersion1: Bool { api != nil && operation == nil }
}

extension CallSpec {
    /// The call that was stored, with `Redactor.mask` wherever a secret was left out.
    public init(_ request: StoredRequest, target: Target) {
        self.init(target)
        usesPresets = false
        // Version 1 stored a description's own texts as they were. They may not start to read the environment now.
        let described = request.isFromVersion1 ? endpoint?.mentionedVariables ?? [] : []
        body = request.body.map { .text(Template.literal($0, only: described)) }
        for (name, text) in request.values.sorted(by: <) {
            guard let key = FieldKey(storedName: name) else { continue }
            if key == .file {
                body = .file(text)
            } else {
                values.append((key, Template.literal(text, only: described)))
            }
        }
    }
}

extension Endpoint {
    fileprivate var storedServer: String? { servers.first.map { CallSecrets().masking(address: $0.address) } }

    fileprivate var mentionedVariables: Set<String> {
        let texts = self.fields.flatMap { $0.choices + $0.parameter.presets } + bodies.map(\.startingText)
        return Set(texts.flatMap { Template(typed: $0).environmentNames })
    }
}
