import LibrettoPlumbing

/// Fills the variables of one request, so that each has the same value wherever it stands.
struct TemplateFiller {
    /// How many values one request may take.
    private static let maxUses: Int = 100_000

    private let saved: TemplateVariables
    /// The variables of the request. Braces around another name in typed text are only text, unless it has a value.
    private let declared: Set<String>
    private let typed: [String: String]
    private var size: Int = 0
    private var uses: Int = 0
    private(set) var used: Set<String> = []
    private(set) var missing: [String] = []
    /// Why filling was given up.
    private(set) var failure: String?
    /// Each secret that was filled in.
    private(set) var secrets: Set<BuiltRequest.Secret> = []

    /// The secrets whose `&` or `+` went into a query or a form as it stands.
    private(set) var unescapedSecrets: Set<String> = []

    /// A typed value that repeats the saved one, as a form's does, is the saved one.
    init(saved: TemplateVariables, declared: Set<String>, typed: [String: String]) {
        self.saved = saved
        self.declared = declared
        self.typed = typed.filter { saved[$0.key]?.text != $0.value }
    }

    func isTyped(_ name: String) -> Bool { typed[name] != nil }

    /// The variables that `text` needs and that have no value.
    func missing(in text: String) -> [String] {
        var trial = self
        trial.missing = []
        _ = trial.fill(text)
        return trial.missing
    }

    /// `holder` is the header, query item or field that the text is the value of.
    mutating func fill(_ text: String, in place: TemplatePlace = .verbatim, holder: String? = nil) -> String {
        fill(text, in: place, holder: holder, within: [])
    }

    /// For typed text that will be escaped as a whole, so that a saved value's own escapes have to be undone first.
    mutating func fill(typedQueryValue text: String, holder: String) -> String {
        PlaceholderText(text, braces: 2).filled {
            value(of: $0, in: .query, holder: holder, within: [])?.unescapedAsQuery
        }
    }

    private mutating func fill(_ text: String, in place: TemplatePlace, holder: String?, within: [String]) -> String {
        var result = ""
        for piece in place.pieces(of: text) where failure == nil {
            switch piece {
            case .text(let text): result += text
            case .variable(let name, let place):
                result += value(of: name, in: place, holder: holder, within: within) ?? place.written("{{\(name)}}")
            }
        }
        return result
    }

    private mutating func value(of name: String, in place: TemplatePlace, holder: String?, within: [String]) -> String?
    {
        guard !within.contains(name), within.count < TemplateVariables.maxDepth else {
            failure = "The variable '\(name)' names itself, or lies more than \(TemplateVariables.maxDepth) deep."
            return nil
        }
        used.insert(name)
        let plain: String
        let spelled: String
        if let text = typed[name] {
            let isTemplate = !text.containsBytes(of: "{{\(name)}}")
            plain = isTemplate ? fill(text, in: .verbatim, holder: holder, within: within + [name]) : text
            spelled = escaping(plain, of: name, in: place)
        } else if let value = saved[name], value.isLiteral {
            plain = value.text
            let isAddress = place == .path && ReplyReference(name)?.isAddress ?? false
            spelled = isAddress ? place.written(plain) : place.escaping(plain)
        } else if let text = saved[name]?.text {
            plain = text
            spelled = fill(text, in: place, holder: holder, within: within + [name])
            if place == .query || place == .formText, saved.isSecret(name), text.contains(where: "&+".contains) {
                unescapedSecrets.insert(name)
            }
        } else if let fresh = FreshValue.make(name) {
            plain = fresh
            spelled = place.escaping(fresh)
        } else {
            if declared.contains(name), missing.count < 100, !missing.contains(name) { missing.append(name) }
            return nil
        }
        if saved.isSecret(name), !plain.isEmpty, saved[name]?.isLiteral ?? false || !plain.containsBytes(of: "{{") {
            let readings = place == .jsonString || place == .xml ? [plain] : Self.readings(of: plain, spelled: spelled)
            for value in readings { secrets.insert(BuiltRequest.Secret(variable: name, value: value, holder: holder)) }
        }
        size += spelled.utf8.count
        uses += 1
        if size > TemplateVariables.maxSize || uses > Self.maxUses {
            failure = "The request's variables pass the limit of 16 MB, or of 100,000 uses."
        }
        return spelled
    }

    /// What a secret may look like once an address is taken apart: it may hold escapes, or be an address with a query.
    private static func readings(of plain: String, spelled: String) -> [String] {
        let (location, query) = spelled.cut(at: "?")
        let items = (query?.pieces(between: "&") ?? []).compactMap { $0.cut(at: "=").tail?.unescapedAsQuery }
        let stem = location.hasSuffix("/") ? String(location.dropLast()) : location
        return ([plain, spelled, spelled.unescapedAsQuery, stem] + items).filter { !$0.isEmpty }
    }

    /// A value that replaces one with slashes or escapes may have those too.
    private func escaping(_ value: String, of name: String, in place: TemplatePlace) -> String {
        guard place == .path, let model = saved[name]?.text else { return place.escaping(value) }
        let segments = model.containsBytes(of: "/") ? value.pieces(between: "/") : [value]
        return segments.map { place.escaping(model.unescaped == model ? $0 : $0.unescaped) }.joined(separator: "/")
    }
}
