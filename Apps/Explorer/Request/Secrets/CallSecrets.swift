import LibrettoPlumbing

/// What is known of one call's secrets, to find those that no span knows: in text that the user typed out, and in replies.
///
/// A value is a secret if `SecretRule` says so, if the description declares it one, or if it holds a known one.
public struct CallSecrets: Sendable {
    /// In what is stored or exported, a shorter secret is hidden only in its own place, since it may be a mere word.
    static let shortestCopy: Int = 8

    /// The secrets that are known by their values.
    public private(set) var known: [Secret] = []
    private var declaredNames: Set<String>
    private var bySpelling: [[UInt8]: Secret] = [:]
    private var needles: Needles?

    /// With nothing given, it goes by `SecretRule` alone.
    /// - Parameter declaredNames: The names that the description gives its secrets.
    public init(declaredNames: Set<String> = [], known: some Sequence<Secret> = []) {
        self.declaredNames = Set(declaredNames.map { $0.lowercased() })
        self = knowing(known)
    }

    /// These, and also `more` by their values.
    public func knowing(_ more: some Sequence<Secret>) -> CallSecrets {
        var secrets = self
        for secret in more {
            secrets.known.append(secret)
            // A secret that is an address may be echoed in parts.
            let items = secret.value.cut(at: "?").tail?.pieces(between: "&") ?? []
            let parts = items.compactMap { $0.cut(at: "=").tail }.map { Secret($0.unescapedAsQuery, name: secret.name) }
            for part in [secret] + parts {
                for spelling in SecretSpellings.of(part.value).map({ Array($0.utf8) })
                where secrets.bySpelling[spelling] == nil {
                    secrets.bySpelling[spelling] = part
                }
            }
        }
        guard secrets.bySpelling.count > bySpelling.count else { return secrets }
        secrets.needles = Needles(secrets.bySpelling.keys.map { String(decoding: $0, as: UTF8.self) })
        return secrets
    }

    /// Whether a value that is sent under `name` has to be hidden.
    public func isSecret(_ value: String, named name: String, in place: SecretRule.Place) -> Bool {
        guard !value.isEmpty else { return false }
        if isDeclared(name) || SecretRule.isSecret(value, named: name, in: place) { return true }
        return !copies(in: Array(value.utf8)).isEmpty || holdsSecret(value)
    }

    /// Whether storing a typed value would store a secret.
    public func isSpelledOut(in template: Template, named name: String, in place: SecretRule.Place) -> Bool {
        guard template.hasVariables else { return isSecret(template.text, named: name, in: place) }
        if template.json != nil { return marking(json: template.sample).secrets.count > template.sample.secrets.count }
        // Beside a variable, as in `Bearer ${TOKEN}`, the name is explained, and only the text's look can tell.
        return template.literals.contains { isSecret($0, named: "", in: place) }
    }

    /// Whether everything inside a member of this name is a secret.
    public func hidesAll(under name: String) -> Bool { isDeclared(name) || SecretName(name) == .certain }

    /// Each string and number of JSON text, with the name that it is judged by.
    public func values(inJSON text: String) -> [(token: JSONTokens.Token, name: String)] {
        // For each open object or array: the name of its elements, and the name that hides all that is in it.
        var containers: [(name: String, hiddenBy: String?)] = []
        var key: String?
        return JSONTokens(text).compactMap { token in
            let name = key ?? containers.last?.name ?? ""
            let hiddenBy = containers.last?.hiddenBy
            if token.kind != .separator { key = token.kind == .key ? token.content : nil }
            switch token.kind {
            case .opening: containers.append((name, hiddenBy ?? (hidesAll(under: name) ? name : nil)))
            case .closing: _ = containers.popLast()
            // Inside a secret object, a member with an ordinary name is judged by the object's name.
            case .string, .number: return (token, hiddenBy.flatMap { hidesAll(under: name) ? nil : $0 } ?? name)
            case .key, .word, .separator: break
            }
            return nil
        }
    }

    /// A server's text, with a stand-in for each known secret.
    public func masking(_ text: String) -> String {
        let bytes = Array(text.utf8)
        let found = occurrences(in: bytes)
        return SpannedText(text).replacing(found.map { ($0.range, SpannedText($0.secret.standIn)) }).text
    }

    /// An address that is fit to show.
    public func masking(address: String) -> String { masking(marking(address: SpannedText(address)).masked) }

    /// `value` as a secret, which keeps its variable if it is a known one.
    public func secret(_ value: String, named name: String) -> Secret {
        let same = bySpelling[Array(value.utf8)] ?? known.prefix(100).first { $0.value == value }
        return same.flatMap { $0.value == value && $0.environmentVariable != nil ? $0 : nil }
            ?? Secret(value, name: name)
    }

    /// Where the bytes spell a known secret that is too long to be a mere word.
    func copies(in bytes: [UInt8]) -> [SpannedText.Mark] {
        occurrences(in: bytes).filter { $0.secret.value.utf8.count >= Self.shortestCopy }
    }

    private func occurrences(in bytes: [UInt8]) -> [SpannedText.Mark] {
        (needles?.ranges(in: bytes) ?? []).compactMap { range in
            bySpelling[Array(bytes[range])].map { SpannedText.Mark(range: range, secret: $0) }
        }
    }

    private func isDeclared(_ name: String) -> Bool {
        guard !declaredNames.isEmpty else { return false }
        let name = name.lowercased()
        return declaredNames.contains(name)
            || name.split(whereSeparator: "[].".contains).contains { declaredNames.contains(String($0)) }
    }

    /// A value may itself be JSON or an address. Each level of that doubles the escapes, so it cannot go deep.
    private func holdsSecret(_ value: String) -> Bool {
        if JSONTokens.opensContainer(value.utf8) { return marking(json: SpannedText(value)).hasSecrets }
        guard value.containsBytes(of: "://") else { return false }
        // Signed and versioned links are full of random values, so here only a name counts.
        let found = SecretRule.secrets(inAddress: value) { value, name in
            isDeclared(name) || (SecretName(name) >= .ambiguous && SecretRule.isSecret(value, named: name, in: .query))
        }
        return !found.isEmpty
    }
}
