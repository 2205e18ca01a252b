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
    private let secrets: CallSecrets

    /// `written` need not be complete or valid.
    public init(_ written: CallSpec, in session: Session) {
        let disguise = PlaceholderDisguise(for: written)
        let spec = disguise.disguised(written)
        let names = spec.declaredSecretNames(sent: nil).union(
            session.destination.credentials.slotNames(in: session.description))
        let used = (try? session.prepare(written))?.credentials ?? []
        secrets = CallSecrets(declaredNames: names, credentials: used).knowingThose(in: spec)
        switch spec.target {
        case .operation(let endpoint):
            let title = session.description?.catalog.title
            request = StoredRequest(api: title, method: endpoint.method.rawValue, target: endpoint.path)
            request.operation = endpoint.id
            request.server = endpoint.storedServer
            request.base = session.storedBase
        case .address(let method, let address):
            request = StoredRequest(api: nil, method: method.rawValue, target: address)
            let (text, names) = secrets.withholding(inAddress: address)
            request.target = text
            withheld = names
        }
        for (key, text) in spec.values { store(text, as: key) }
        switch spec.body {
        case .text(let text): request.body = storable(body: text)
        case .file(let path): request.values[FieldKey.file.storedName] = path
        case .bytes: request.body = withholdWholeBody()
        case nil: break
        }
        request.values = request.values.mapValues(disguise.restored)
        request.body = request.body.map(disguise.restored)
        var seen: Set<String> = []
        withheld = withheld.filter { seen.insert($0).inserted }
    }

    private mutating func store(_ text: String, as key: FieldKey) {
        var stored = text
        if secrets.isSpelledOut(in: text, as: key) {
            stored = Redactor.mask
            withheld.append(key.name)
        }
        request.values[key.storedName] = stored
    }

    /// Only JSON can be searched for secrets.
    private mutating func storable(body text: String) -> String {
        guard text.utf8.count <= Self.largestBody, Template(text).json != nil else { return withholdWholeBody() }
        var stored = ""
        for (token, secret) in secrets.tokens(ofJSON: text, as: .template) {
            stored += secret == nil ? token.text : "\"\(Redactor.mask)\""
            if let secret { withheld.append(secret.name) }
        }
        return stored
    }

    private mutating func withholdWholeBody() -> String {
        withheld.append("its body")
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
        let alike = (description?.catalog.endpoints ?? []).filter {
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
        return request.base ?? request.server ?? "the description's server"
    }

    /// `spec`, which was written for the server of `former`, as the same call here. `nil` if this API has no such call.
    public func carrying(_ spec: CallSpec, from former: Session) -> CallSpec? {
        guard description?.catalog.title == former.description?.catalog.title else { return nil }
        var carried = spec
        switch spec.target {
        case .operation(let endpoint):
            let alike = (description?.catalog.endpoints ?? []).filter { $0.signature == endpoint.signature }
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

    /// Under a profile, the server that the description gives the only such operation does not say which it is.
    private func isOneServerForAll(_ endpoints: [Endpoint]) -> Bool {
        destination.isSetByProfile && endpoints.count == 1 && endpoints[0].template == nil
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
        let texts = RequestDraft(self).fields.flatMap { $0.choices + $0.parameter.presets } + bodies.map(\.startingText)
        return Set(texts.flatMap { Template($0).variables })
    }
}
