import ExplorerCatalog
import ExplorerStorage
import Libretto
import LibrettoPlumbing

extension BuiltRequest {
    /// Its secret variables, each under the name of an environment variable that an export can read it from.
    var secretUses: [VariableUse] {
        secrets.map { secret in
            let name = secret.variable.uppercased().utf8.map { Template.isNameByte($0) ? $0 : UInt8(ascii: "_") }
            let variable = "API_" + String(decoding: name, as: UTF8.self) + (isRespelled(secret) ? "_ESCAPED" : "")
            return VariableUse(variable: variable, value: secret.value, name: secret.holder)
        }
    }
}

extension Credentials {
    /// Takes a saved request's own secret, unless the user has given one. What was chosen for this call gives way only
    /// to what was typed for the scheme.
    mutating func offer(_ saved: BuiltRequest.SavedCredential, for request: NetworkRequest) {
        guard let (name, place) = saved.scheme.kind.slot,
            (place == .query ? request[query: name] : request.headers[name]) == nil
        else { return }
        let source = source(for: saved.scheme)
        let hasNone = source == nil && !isSignedIn(for: saved.scheme, at: request.url)
        guard hasNone || (saved.isChosen && source != .typed) else { return }
        typed[saved.scheme.name] = Template.literal(saved.secret)
    }
}

/// Lets `{{name}}` pass for `${NAME}` while a saved request's texts are searched for secrets: neither is one.
struct PlaceholderDisguise {
    private var names: [String] = []

    /// It changes nothing for an endpoint that is no saved request.
    init(for spec: CallSpec) {
        guard spec.endpoint?.template != nil else { return }
        var texts = spec.values.map(\.text)
        if case .text(let text) = spec.body { texts.append(text) }
        names = Array(Set(texts.flatMap(\.placeholderNames)).prefix(1000))
    }

    func disguised(_ spec: CallSpec) -> CallSpec {
        func disguised(_ text: String) -> String {
            names.enumerated().reduce(text) {
                $0.replacingScalars("{{\($1.element)}}", with: Self.reference($1.offset))
            }
        }
        var result = spec
        result.values = spec.values.map { ($0.key, disguised($0.text)) }
        if case .text(let text) = spec.body { result.body = .text(disguised(text)) }
        return result
    }

    func restored(_ text: String) -> String {
        names.enumerated().reduce(text) { $0.replacingScalars(Self.reference($1.offset), with: "{{\($1.element)}}") }
    }

    private static func reference(_ number: Int) -> String { "${LIBRETTO_PLACEHOLDER_\(number)}" }
}
