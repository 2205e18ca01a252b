import ExplorerCatalog
import LibrettoPlumbing

/// Finds the secret variables of a saved request in what it sends.
///
/// A saved value goes in as it was written, so it may be a name, hold escapes, or span several items or tokens.
public struct FilledSecrets: Sendable {
    private let secrets: CallSecrets
    private let variables: TemplateVariables?

    /// Those of `call`. A call that is not a saved request has none.
    public init(of call: PreparedCall) {
        secrets = call.secrets
        variables = call.spec.endpoint?.template?.variables
    }

    /// Where `text` spells one.
    public func occurrences(in text: String) -> [CallSecrets.Occurrence] {
        guard variables != nil else { return [] }
        return secrets.occurrences(in: text).filter { variable(holding: $0.secret.value) != nil }
    }

    /// For each byte of `text`, whether it is in one.
    public func coverage(of text: String) -> [Bool] {
        var isCovered = Array(repeating: false, count: text.utf8.count)
        for index in occurrences(in: text).lazy.flatMap(\.range) { isCovered[index] = true }
        return isCovered
    }

    /// Whether `value` is one, without any escapes that the call added.
    public func isUnescaped(_ value: String) -> Bool {
        variable(holding: value).map { !$0.hasSuffix("_ESCAPED") } ?? false
    }

    /// Whether `text` holds some, and may be shown but for those.
    public func areAll(in text: String, named name: String) -> Bool {
        let isCovered = coverage(of: text)
        guard isCovered.contains(true) else { return false }
        let rest = String(decoding: zip(text.utf8, isCovered).filter { !$0.1 }.map(\.0), as: UTF8.self)
        let hasShortOne = (variables?.secrets ?? []).contains {
            variable(holding: $0) != nil && rest.containsBytes(of: $0)
        }
        return !hasShortOne && !CallSecrets().isSecret(rest, named: name, in: .content)
    }

    /// The same for a token of JSON, as it is written.
    public func areAll(in token: JSONTokens.Token, named name: String) -> Bool {
        let isQuoted = token.kind == .key || token.kind == .string
        let inside = isQuoted ? String(decoding: token.bytes.dropFirst().dropLast(), as: UTF8.self) : token.text
        return areAll(in: inside, named: name)
    }

    private func variable(holding value: String) -> String? {
        guard variables != nil, let name = secrets.variable(holding: value), name.hasPrefix("API_") else { return nil }
        return name
    }
}
