import ExplorerCatalog
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// Tells the secrets of one call. The history, the saved requests and every export ask here.
///
/// A value is a secret if `SecretRule` says so, if the description declares it one, or if it holds a secret that is known
/// from elsewhere in the call. What came from an environment variable is shown and exported as that variable.
public struct CallSecrets: Sendable {
    /// A value to hide, and what to call it.
    public struct Secret: Sendable {
        /// The secret itself.
        public let value: String
        /// The name that it stands under.
        public let name: String
    }

    /// A stretch of some text that spells a known secret.
    public struct Occurrence {
        /// The offsets of its bytes.
        public let range: Range<Int>
        /// What it spells, perhaps with escapes.
        public let secret: Secret
    }

    /// What the text in question is.
    public enum Stage {
        /// As the user wrote it, with `${NAME}` still in it.
        case template
        /// As it is sent.
        case filled
    }

    /// A shorter secret would match mere words, so it is hidden only under its own name.
    private static let shortestKnown: Int = 8
    /// A variable's value is replaced by the variable, which keeps the request the same, so it may be shorter.
    private static let shortestVariable: Int = 4

    private let declaredNames: Set<String>
    /// By the name that they stand under.
    private let uses: [String?: [VariableUse]]
    /// The environment variable that holds each value.
    private var variables: [String: String] = [:]
    /// By each way that a request may spell them.
    private var known: [[UInt8]: Secret] = [:]
    private var needles: Needles?

    /// With nothing given, it goes by `SecretRule` alone.
    public init() { self.init(declaredNames: []) }

    init(declaredNames: Set<String>, uses: [VariableUse] = [], credentials: [Credential] = []) {
        // A variable may hold a whole object or array, all of which is then hidden.
        let containers = uses.filter { JSONTokens.opensContainer($0.value.utf8) }.compactMap(\.name)
        self.declaredNames = Set(declaredNames.union(containers).map { $0.lowercased() })
        self.uses = Dictionary(grouping: uses, by: \.name)
        for use in uses { variables[use.value] = use.variable }
        for credential in credentials {
            variables[credential.secret] = credential.variable ?? variables[credential.secret]
        }
        let fromCredentials = credentials.flatMap { credential in
            [Secret(value: credential.secret, name: "token")] + (credential.authorization?.secrets ?? [])
        }
        learn(uses.map { Secret(value: $0.value, name: $0.variable) } + fromCredentials)
    }

    /// The secrets that are known by their values.
    var knownValues: [String] { known.values.map(\.value) + uses.values.joined().map(\.value) }

    /// The environment variable that holds exactly `value`.
    public func variable(holding value: String) -> String? { variables[value] }

    /// Whether a value that is sent under `name` has to be hidden.
    public func isSecret(_ value: String, named name: String, in place: SecretRule.Place) -> Bool {
        guard !value.isEmpty else { return false }
        if isDeclared(name) || SecretRule.isSecret(value, named: name, in: place) { return true }
        if uses[name, default: []].contains(where: { value.containsBytes(of: $0.value) }) { return true }
        let found = occurrences(in: value).map(\.secret.value)
        let isFromAddress = uses[nil, default: []].contains { $0.value == value || found.contains($0.value) }
        return (place == .query && isFromAddress) || found.contains { $0.utf8.count >= Self.shortestKnown }
            || holdsSecret(value)
    }

    /// Whether everything inside a member of this name is a secret.
    public func hidesAll(under name: String) -> Bool { isDeclared(name) || SecretName(name) == .certain }

    /// Where `text` spells a secret that is known by its value.
    public func occurrences(in text: String) -> [Occurrence] {
        let bytes = Array(text.utf8)
        return (needles?.ranges(in: bytes) ?? []).compactMap { range in
            known[Array(bytes[range])].map { Occurrence(range: range, secret: $0) }
        }
    }

    /// The same for one segment of a path, which may also be a secret as a whole.
    public func occurrences(inPathSegment segment: String) -> [Occurrence] {
        let value = PercentEncoding.unescapeExactly(segment) ?? segment
        let use = uses[nil, default: []].first { $0.value == value }
        guard use != nil || SecretRule.isSecret(value, named: "", in: .content) else { return occurrences(in: segment) }
        return [Occurrence(range: 0..<segment.utf8.count, secret: Secret(value: value, name: use?.variable ?? "token"))]
    }

    /// Each token of JSON text, with the secret that it is, if it is one.
    public func tokens(ofJSON text: String, as stage: Stage) -> [(token: JSONTokens.Token, secret: Secret?)] {
        // For each open object or array: the name of its elements, and the name that hides all that is in it.
        var containers: [(name: String, hiddenBy: String?)] = []
        var key: String?
        return JSONTokens(text).map { token in
            let name = key ?? containers.last?.name ?? ""
            let hiddenBy = containers.last?.hiddenBy
            switch token.kind {
            case .separator: return (token, nil)
            case .key:
                key = token.content
                return (token, nil)
            case .opening: containers.append((name, hiddenBy ?? (hidesAll(under: name) ? name : nil)))
            case .closing: _ = containers.popLast()
            case .word: break
            case .string, .number:
                key = nil
                // Inside a secret object, a member with an ordinary name is judged by the object's name.
                let judged = hidesAll(under: name) ? name : hiddenBy ?? name
                let value = token.content
                let isHidden =
                    stage == .template
                    ? isSpelledOut(in: value, named: judged, in: .content)
                    : isSecret(value, named: judged, in: .content)
                return (token, isHidden ? Secret(value: value, name: judged) : nil)
            }
            key = nil
            return (token, nil)
        }
    }

    /// Any text, with each known secret as its variable, or else as a mask.
    public func masking(_ text: String) -> String { replacing(occurrences(in: text), in: text) }

    /// An address that is fit to show.
    public func masking(address: String) -> String {
        let (location, query) = replacingSecrets(inAddress: address) { isSecret($0, named: $1, in: .query) }.text.cut(
            at: "?")
        let spanning = occurrences(in: location).filter { $0.secret.value.containsBytes(of: "/") }
        let segments = replacing(spanning, in: location).pieces(between: "/").enumerated().map { index, segment in
            index < 3 ? masking(segment) : replacing(occurrences(inPathSegment: segment), in: segment)
        }
        return segments.joined(separator: "/") + (query.map { "?" + $0 } ?? "")
    }

    /// These, and also by their values the secrets that `request` has under their names.
    public func knowingThose(in request: NetworkRequest, authorization: Authorization?) -> CallSecrets {
        var found = secrets(inAddress: request.url.absoluteString) + (authorization?.secrets ?? [])
        for field in request.headers { found += secrets(in: field.value, named: field.name, in: .header) }
        if let text = request.body?.data.flatMap({ String(validating: $0, as: UTF8.self) }) {
            if JSONTokens.opensContainer(text.utf8) {
                found += tokens(ofJSON: text, as: .filled).compactMap(\.secret)
            } else if request.headers.mediaType == "application/x-www-form-urlencoded" {
                found += secrets(inAddress: "?" + text)
            }
        }
        return knowing(found)
    }

    /// These, and also by their values the secrets that are spelled out in `spec`.
    func knowingThose(in spec: CallSpec) -> CallSecrets {
        var found: [Secret] = []
        if case .address(_, let address) = spec.target { found += secrets(inAddress: address) }
        for (key, text) in spec.values where isSpelledOut(in: text, as: key) {
            found += [Secret(value: text, name: key.name)] + Authorization(written: text).secrets
        }
        if case .text(let text) = spec.body { found += tokens(ofJSON: text, as: .template).compactMap(\.secret) }
        return knowing(found.filter { Template($0.value).variables.isEmpty })
    }

    /// Whether storing the `Template` `text` would store a secret.
    func isSpelledOut(in text: String, as key: FieldKey) -> Bool {
        switch key {
        // Whatever authenticates is a secret under any name, and so is a cookie.
        case .credential, .parameter(.cookie, _): isSpelledOut(in: text, named: "secret", in: .header)
        case .parameter(.header, let name): isSpelledOut(in: text, named: name, in: .header)
        case .parameter(.path, let name): isSpelledOut(in: text, named: name, in: .content)
        default: isSpelledOut(in: text, named: key.name, in: .query)
        }
    }

    /// A typed address with a mask for each secret that it spells out, and the names of those.
    func withholding(inAddress address: String) -> (text: String, names: [String]) {
        let (text, names) = replacingSecrets(inAddress: address) { isSpelledOut(in: $0, named: $1, in: .query) }
        let rest = text.pieces(between: "/").map { segment in
            let isHidden = !segment.contains("?") && !occurrences(inPathSegment: segment).isEmpty
            return isHidden ? Redactor.mask : needles?.replace(in: segment, with: Redactor.mask) ?? segment
        }
        let clean = rest.joined(separator: "/")
        return (clean, names + (clean == text ? [] : ["part of its URL"]))
    }

    private func isSpelledOut(in text: String, named name: String, in place: SecretRule.Place) -> Bool {
        let template = Template(text)
        if !template.variables.isEmpty, template.json != nil {
            return tokens(ofJSON: text, as: .template).contains { $0.secret != nil }
        }
        return template.spellsOutSecret(named: name) { isSecret($0, named: $1, in: place) }
    }

    private func isDeclared(_ name: String) -> Bool {
        guard !declaredNames.isEmpty else { return false }
        let name = name.lowercased()
        return declaredNames.contains(name)
            || name.split(whereSeparator: "[].".contains).contains { declaredNames.contains(String($0)) }
    }

    /// A value may itself be JSON or an address. Each level of that doubles the escapes, so it cannot go deep.
    private func holdsSecret(_ value: String) -> Bool {
        if JSONTokens.opensContainer(value.utf8) {
            return tokens(ofJSON: value, as: .filled).contains { $0.secret != nil }
        }
        guard value.containsBytes(of: "://") else { return false }
        // Signed and versioned links are full of random values, so here only a name counts.
        let found = SecretRule.secrets(inAddress: value) { value, name in
            isDeclared(name) || (SecretName(name) >= .ambiguous && SecretRule.isSecret(value, named: name, in: .query))
        }
        return !found.isEmpty
    }

    private func secrets(in value: String, named name: String, in place: SecretRule.Place) -> [Secret] {
        isSecret(value, named: name, in: place) ? [Secret(value: value, name: name)] : []
    }

    private func secrets(inAddress address: String) -> [Secret] {
        SecretRule.secrets(inAddress: address) { isSecret($0, named: $1, in: .query) }
            .map { Secret(value: $0.value, name: $0.name) }
    }

    private func replacingSecrets(inAddress address: String, judgedBy isSecret: (String, String) -> Bool) -> (
        text: String, names: [String]
    ) {
        let found = SecretRule.secrets(inAddress: address, judgedBy: isSecret)
        let occurrences = found.map { Occurrence(range: $0.range, secret: Secret(value: $0.value, name: $0.name)) }
        return (replacing(occurrences, in: address), found.map(\.name))
    }

    private func replacing(_ occurrences: [Occurrence], in text: String) -> String {
        let bytes = Array(text.utf8)
        var result: [UInt8] = []
        var copied = 0
        for occurrence in occurrences {
            let standIn = uses.values.joined().first { $0.value == occurrence.secret.value }.map { "${\($0.variable)}" }
            result += bytes[copied..<occurrence.range.lowerBound] + (standIn ?? Redactor.mask).utf8
            copied = occurrence.range.upperBound
        }
        return String(decoding: result + bytes[copied...], as: UTF8.self)
    }

    private func knowing(_ found: [Secret]) -> CallSecrets {
        var secrets = self
        secrets.learn(found)
        return secrets
    }

    private mutating func learn(_ secrets: [Secret]) {
        let fromVariables = Set(uses.values.joined().map(\.value))
        for secret in secrets {
            let value = secret.value
            let shortest = fromVariables.contains(value) ? Self.shortestVariable : Self.shortestKnown
            guard value.utf8.count >= shortest else { continue }
            for spelling in [value, PercentEncoding.strict.escape(value), value.escapedForXML, value.escapedForJSON] {
                known[Array(spelling.utf8)] = known[Array(spelling.utf8)] ?? secret
            }
        }
        needles = known.isEmpty ? nil : Needles(known.keys.map { String(decoding: $0, as: UTF8.self) })
    }
}

extension Authorization {
    fileprivate var secrets: [CallSecrets.Secret] {
        switch self {
        case .basic(_, let password): [.init(value: password, name: "password")]
        case .token(_, let token): [.init(value: token, name: "token")]
        }
    }
}

extension CallSpec {
    /// The names of the values that the description marks as secrets, at any depth. `sent` is the finished body.
    func declaredSecretNames(sent: Data?) -> Set<String> {
        guard let endpoint else { return [] }
        let fields = RequestDraft(endpoint).fields
        var names = Set(fields.filter(\.isSecret).map(\.parameter.name))
        for (key, text) in values {
            guard let json = Template(text).json else { continue }
            let field = fields.first { $0.fieldKey == key || .argument($0.key) == key }
            names.formUnion(field?.parameter.schema.passwordNames(in: json) ?? [])
        }
        let json: JSON? =
            if case .text(let text) = body { Template(text).json } else { sent.flatMap { try? JSON(parsing: $0) } }
        for content in endpoint.bodies { names.formUnion(json.map(content.schema.passwordNames) ?? []) }
        return names
    }
}
