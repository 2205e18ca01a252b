import LibrettoPlumbing

/// A draft's texts, matched to fields and read by their schemas.
struct FieldValues {
    private typealias Typed = (steps: [String], text: String)

    /// The values in the order of the fields. One for a nested key holds only that key.
    private var entries: [(field: Field, value: JSON)] = []
    /// Each value for the body, at its path from the root.
    private(set) var bodyEdits: [(field: Field, path: JSONPath, value: JSON)] = []
    /// The keys of the fields that were given something, valid or not.
    private(set) var given: Set<String> = []
    /// The names of the fields that hold a secret, their own or a variable's.
    private(set) var secretNames: Set<String> = []
    let fields: [Field]
    let variables: Variables
    var problems: [DraftError.Problem] = []

    init(_ draft: RequestDraft) {
        let finder = FieldFinder(fields: draft.fields, content: draft.content)
        var fields = finder.fields
        var typed: [String: [Typed]] = [:]
        for (name, text) in draft.values {
            do {
                let (field, steps) = try finder.find(name)
                if !fields.contains(where: { $0.key == field.key }) { fields.append(field) }
                typed[field.key, default: []].append((steps, text))
            } catch {
                problems.append(error)
            }
        }
        func isInHeaders(_ parameter: Endpoint.Parameter) -> Bool {
            let cookies = draft.headers["Cookie"]?.pieces(between: ";").map { $0.cut(at: "=").head.trimmed } ?? []
            switch parameter.place {
            case .header: return draft.headers[parameter.name] != nil
            case .cookie: return cookies.contains(parameter.name)
            default: return false
            }
        }
        for field in fields where draft.usesPresets && typed[field.key] == nil && !isInHeaders(field.parameter) {
            let isReplaced = field.parameter.place == .body && draft.body != nil
            if !isReplaced { typed[field.key] = field.parameter.presets.map { ([], $0) } }
        }
        self.fields = fields
        variables = Variables(fields: fields) { typed[$0.key]?.last?.text }
        for field in fields where field.parameter.place != .variable {
            if let texts = typed[field.key], !texts.isEmpty {
                given.insert(field.key)
                if field.isSecret || texts.contains(where: { variables.hasSecret(in: $0.text) }) {
                    secretNames.insert(field.parameter.name)
                }
                do { try read(texts, for: field) } catch { problems.append(error) }
            } else if field.parameter.isRequired, field.parameter.place != .body, !isInHeaders(field.parameter) {
                problems.append(.init(field, "is required"))
            }
        }
        if problems.isEmpty { problems = pathProblems(in: draft.endpoint.path) }
    }

    private mutating func read(_ typed: [Typed], for field: Field) throws(DraftError.Problem) {
        var whole = JSON.missing
        for steps in typed.map(\.steps).unique(by: { $0 }).sorted(by: { $0.count < $1.count }) {
            var texts: [String] = []
            for one in typed where one.steps == steps { texts.append(try variables.fill(one.text)) }
            let value = try ValueReader(field: field, steps: steps).value(of: texts)
            guard let merged = try? whole.setting(JSONPath(components: steps), to: value) else {
                throw .init(field, "is given both as a plain value and as an object")
            }
            whole = merged
            if field.parameter.place == .body {
                bodyEdits.append((field, JSONPath(components: [field.parameter.name] + steps), value))
            }
        }
        entries.append((field, whole))
    }

    /// The headers that the values make, cookies included.
    var headers: HTTPHeaders {
        var headers = HTTPHeaders(
            styled(.header).map { HTTPHeaders.Field(name: $0.parameter.name, value: $0.joined(.verbatim)) })
        let cookies = styled(.cookie).flatMap { $0.pairs(.cookie) }.map { "\($0.name)=\($0.value)" }
        if !cookies.isEmpty {
            headers["Cookie"] = (headers.values(for: "Cookie") + cookies).joined(separator: "; ")
        }
        return headers
    }

    func url(path template: String, base: URL) throws -> URL {
        let (root, baseQuery) = base.absoluteString.cut(at: "#").head.cut(at: "?")
        let (path, fixedQuery) = filled(template).cut(at: "?")
        let query =
            [baseQuery, fixedQuery].compactMap { $0 } + styled(.querystring).map(\.wholeQuery)
            + styled(.query).flatMap(\.queryPieces)
        var text = root
        if !path.isEmpty {
            while text.hasSuffix("/") { text.removeLast() }
            text += (path.hasPrefix("/") ? "" : "/") + path
        }
        let pieces = query.filter { !$0.isEmpty }
        if !pieces.isEmpty { text += "?" + pieces.joined(separator: "&") }
        guard base.isHTTP, let url = URL(string: text) else {
            throw DraftError(problems: [.init("The base URL must start with http:// or https:// and name a host.")])
        }
        return url
    }

    /// A value that is empty or only dots would take the request to another path.
    private func pathProblems(in template: String) -> [DraftError.Problem] {
        var problems = entries.filter { $0.field.parameter.place == .path }.compactMap { field, value in
            let text = StyledValue(parameter: field.parameter, value: value).joined(.strict)
            return ["", ".", ".."].contains(text) ? DraftError.Problem(field, "cannot be empty, '.' or '..'") : nil
        }
        let fixed = PlaceholderText(template.cut(at: "#").head).filled { _ in "" }
        if fixed.contains("{") || fixed.contains("}") {
            problems.append(.init("The description's path, \(template), has a brace with no partner."))
        }
        return problems
    }

    /// Some descriptions add `#something` to tell two operations on one path apart. It is not sent.
    private func filled(_ template: String) -> String {
        let values = styled(.path)
        return PlaceholderText(template.cut(at: "#").head).filled(literal: PercentEncoding.literal.escape) { name in
            values.first { $0.parameter.name == name }?.joined(.strict)
        }
    }

    private func styled(_ place: Endpoint.Place) -> [StyledValue] {
        entries.filter { $0.field.parameter.place == place }.map {
            StyledValue(parameter: $0.field.parameter, value: $0.value)
        }
    }
}
