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
    /// The names of the fields that hold a secret.
    private(set) var secretNames: Set<String> = []
    /// What was sent only because the draft is forced.
    private(set) var warnings: [String] = []
    /// The fields that were passed in, and those that the draft adds.
    private(set) var fields: [Field]
    var problems: [DraftError.Problem] = []
    private var typed: [String: [Typed]] = [:]

    init(_ draft: RequestDraft, fields declared: [Field]) {
        fields = declared
        let finder = FieldFinder(fields: declared, content: draft.content, isForced: draft.isForced)
        for (name, text) in draft.values {
            do {
                let (field, steps) = try finder.find(name)
                if !fields.contains(where: { $0.key == field.key }) {
                    fields.append(field)
                    if name != field.key, !name.hasPrefix("body.") {
                        warnings.append("The description has no '\(name)', so it was sent as the \(field.title).")
                    }
                }
                typed[field.key, default: []].append((steps, text))
            } catch {
                problems.append(error)
            }
        }
        let branches = bodyBranches(of: draft)
        for field in fields {
            let parameter = field.parameter
            if let texts = typed[field.key] {
                given.insert(field.key)
                if field.isSecret { secretNames.insert(parameter.name) }
                let chosen = Self.narrowing(field, to: branches)
                do { try read(texts, for: chosen, isForced: draft.isForced) } catch { problems.append(error) }
            } else if parameter.isRequired, parameter.place != .body, !Self.isSupplied(parameter, by: draft.headers) {
                if !draft.isForced || parameter.place == .path { problems.append(.init(field, "is required")) }
            }
        }
    }

    private static func isSupplied(_ parameter: Endpoint.Parameter, by headers: HTTPHeaders) -> Bool {
        let cookies = headers["Cookie"]?.pieces(between: ";").map { $0.cut(at: "=").head.trimmed } ?? []
        switch parameter.place {
        case .header: return headers[parameter.name] != nil
        case .cookie: return cookies.contains(parameter.name)
        default: return false
        }
    }

    /// The alternatives of the body that its members choose. It is empty if the body has no alternatives.
    private func bodyBranches(of draft: RequestDraft) -> [Schema] {
        guard let schema = draft.content?.schema, !schema.alternatives.isEmpty else { return [] }
        var members: [String: String?] = [:]
        let written = draft.body.flatMap { try? JSON(parsing: $0) } ?? .missing
        for (name, value) in written.members { members.updateValue(value.scalarText, forKey: name) }
        for field in fields where field.parameter.place == .body {
            guard let last = typed[field.key]?.last else { continue }
            members.updateValue(last.steps.isEmpty ? last.text : nil, forKey: field.parameter.name)
        }
        return schema.branches(fitting: members)
    }

    /// A member of the body, with the schema that the chosen alternatives agree on.
    private static func narrowing(_ field: Field, to branches: [Schema]) -> Field {
        var parameter = field.parameter
        guard parameter.place == .body, parameter.schema.choices.isEmpty else { return field }
        let schemas = branches.compactMap { $0.properties.first { $0.name == parameter.name }?.schema }
        guard Set(schemas.map { [$0.summary] + $0.choices.map(\.typedText) }).count == 1 else { return field }
        parameter.schema = schemas[0]
        return Field(key: field.key, parameter: parameter)
    }

    private mutating func read(_ typed: [Typed], for field: Field, isForced: Bool) throws(DraftError.Problem) {
        var whole = JSON.missing
        for steps in typed.map(\.steps).unique(by: { $0 }).sorted(by: { $0.count < $1.count }) {
            let reader = ValueReader(field: field, steps: steps, siblings: typed, isForced: isForced)
            let value = try reader.value(of: typed.filter { $0.steps == steps }.map(\.text))
            guard let merged = try? whole.setting(JSONPath(components: steps), to: value) else {
                throw .init(field, "is given both as a plain value and as an object")
            }
            whole = merged
            if field.parameter.place == .body {
                bodyEdits.append((field, JSONPath(components: [field.parameter.name] + steps), value))
            }
        }
        if field.parameter.style == .cookie, whole.text().containsBytes(of: ";") {
            throw .init(field, "is sent without escapes, so it cannot hold a semicolon")
        }
        entries.append((field, whole))
    }

    func value(of field: Field) -> JSON? { entries.first { $0.field.key == field.key }?.value }

    func styled(_ field: Field) -> StyledValue? {
        value(of: field).map { StyledValue(parameter: field.parameter, value: $0) }
    }

    /// The headers that the values make, cookies included.
    var headers: HTTPHeaders {
        var headers = HTTPHeaders(
            styled(.header).map { HTTPHeaders.Field(name: $0.parameter.name, value: $0.joined(.verbatim)) })
        let cookies = styled(.cookie).flatMap(\.cookies)
        if !cookies.isEmpty {
            headers["Cookie"] = (headers.values(for: "Cookie") + cookies).joined(separator: "; ")
        }
        return headers
    }

    func url(path pattern: DescribedPath, base: URL) throws -> URL {
        let values = styled(.path)
        let path = pattern.pieces.map { piece in
            switch piece {
            case .text(let text): PercentEncoding.literal.escape(text)
            case .parameter(let slot): values.first { $0.parameter.name == slot.name }?.pathText ?? ""
            }
        }
        let query = styled(.querystring).map(\.wholeQuery) + styled(.query).flatMap(\.queryPieces)
        return try URL(base: base, path: path.joined(), query: query)
    }

    /// A value that is empty or only dots would take the request to another path.
    func pathProblems(of endpoint: Endpoint, isForced: Bool) -> [DraftError.Problem] {
        var problems = entries.filter { $0.field.parameter.place == .path && !isForced }.compactMap { field, value in
            let text = StyledValue(parameter: field.parameter, value: value).pathText
            let leaves = text.isEmpty || text.pieces(between: "/").contains { [".", ".."].contains($0) }
            return leaves ? DraftError.Problem(field, "cannot be empty, '.' or '..'") : nil
        }
        if endpoint.describedPath.isMalformed {
            problems.append(.init("The description's path, \(endpoint.path), has a brace with no partner."))
        }
        return problems
    }

    private func styled(_ place: Endpoint.Place) -> [StyledValue] {
        entries.filter { $0.field.parameter.place == place }.map {
            StyledValue(parameter: $0.field.parameter, value: $0.value)
        }
    }
}
