import LibrettoPlumbing

/// Typed texts, read by the schemas of their fields and spelled in their styles.
struct FieldValues {
    /// A value for the body or for GraphQL's variables, at its path from the root.
    struct BodyEdit {
        let field: Field
        let path: JSONPath
        let value: JSON
        let typed: SpannedText

        var secretLeaves: [SpannedText.JSONLeaf] {
            guard typed.hasSecrets else { return [] }
            let spans = typed.respelled(as: value.text(), named: field.parameter.name)
            return spans.secretLeaves.map { $0.moved(below: path.components) }
        }
    }

    private typealias Typed = (steps: [String], text: SpannedText)

    /// The values in the order of the fields. One for a nested key holds only that key.
    private var entries: [(field: Field, value: JSON)] = []
    private(set) var bodyEdits: [BodyEdit] = []
    /// The keys of the fields that were given something, valid or not.
    private(set) var given: Set<String> = []
    /// The fields that were passed in, and those that forced values add.
    private(set) var fields: [Field]
    private(set) var problems: [CallProblems.Problem] = []
    private var typed: [String: [Typed]] = [:]

    /// - Parameter headers: Those that stand for a required header or cookie.
    init(
        _ values: [(TypedValues.Value, SpannedText)], fields declared: [Field], headers: HTTPHeaders,
        content: Endpoint.Content?, body: Data?, isForced: Bool
    ) {
        fields = (declared + values.map(\.0.field)).unique(by: \.key)
        for (value, text) in values { typed[value.field.key, default: []].append((value.steps, text)) }
        let branches = bodyBranches(of: content?.schema, written: body)
        for field in fields {
            let parameter = field.parameter
            if let texts = typed[field.key] {
                given.insert(field.key)
                let chosen = Self.narrowing(field, to: branches)
                do { try read(texts, for: chosen, isForced: isForced) } catch { problems.append(error) }
            } else if parameter.isRequired, !parameter.place.isInJSON, !Self.isSupplied(parameter, by: headers) {
                if !isForced || parameter.place == .path { problems.append(.init(field, "is required")) }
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
    private func bodyBranches(of schema: Schema?, written body: Data?) -> [Schema] {
        guard let schema, !schema.alternatives.isEmpty else { return [] }
        var members: [String: String?] = [:]
        let written = body.flatMap { try? JSON(parsing: $0) } ?? .missing
        for (name, value) in written.members { members.updateValue(value.scalarText, forKey: name) }
        for field in fields where field.parameter.place == .body {
            guard let last = typed[field.key]?.last else { continue }
            members.updateValue(last.steps.isEmpty ? last.text.text : nil, forKey: field.parameter.name)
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

    private mutating func read(_ typed: [Typed], for field: Field, isForced: Bool) throws(CallProblems.Problem) {
        var whole = JSON.missing
        let siblings = typed.map { ($0.steps, $0.text.text) }
        for steps in typed.map(\.steps).unique(by: { $0 }).sorted(by: { $0.count < $1.count }) {
            let texts = typed.filter { $0.steps == steps }.map(\.text)
            let reader = ValueReader(field: field, steps: steps, siblings: siblings, isForced: isForced)
            let value = try reader.value(of: texts.map(\.text))
            guard let merged = try? whole.setting(JSONPath(components: steps), to: value) else {
                throw .init(field, "is given both as a plain value and as an object")
            }
            whole = merged
            if field.parameter.place.isInJSON {
                let name = field.parameter.name
                let start = field.parameter.place == .argument ? name.pieces(between: ".") : [name]
                let path = JSONPath(components: start + steps)
                bodyEdits.append(BodyEdit(field: field, path: path, value: value, typed: texts.joined()))
            }
        }
        if field.parameter.style == .cookie, whole.text().containsBytes(of: ";") {
            throw .init(field, "is sent without escapes, so it cannot hold a semicolon")
        }
        if field.parameter.place == .querystring {
            var form = Endpoint.Content(mediaType: field.parameter.mediaType ?? "")
            form.encodings = field.parameter.encodings
            let writers = whole.members.map { FormWriter(content: form, fields: [], name: $0, value: $1, typed: nil) }
            if let problem = writers.compactMap(\.typeProblem).first {
                throw .init(problem.message, at: field.fieldKey)
            }
        }
        entries.append((field, whole))
    }

    func value(of field: Field) -> JSON? { entries.first { $0.field.key == field.key }?.value }

    /// All that was typed for a field, with its secrets.
    func text(of field: Field) -> SpannedText? { typed[field.key]?.map(\.text).joined() }

    func has(_ place: Endpoint.Place, _ name: String) -> Bool {
        entries.contains { $0.field.fieldKey == .parameter(place, name) }
    }

    /// A described path with the values of its parameters.
    func path(filling path: Template) -> Template {
        let values = styled(.path)
        return Template(
            path.pieces.map { piece in
                guard let name = piece.name else { return piece }
                return .spelled(values.first { $0.parameter.name == name }?.pathText ?? "")
            })
    }

    /// The parameters that are the whole query.
    var wholeQueries: [RequestPlan.Entry] {
        styled(.querystring).map(\.wholeQuery).filter { !$0.isEmpty }.map(Self.entry)
    }

    func queryItems(of field: Field) -> [RequestPlan.Entry] { styled(field)?.queryPieces.map(Self.entry) ?? [] }

    func header(of field: Field) -> RequestPlan.Entry {
        RequestPlan.Entry(named: field.parameter.name, spelled: styled(field)?.headerText ?? "")
    }

    var cookies: [SpannedText] { styled(.cookie).flatMap(\.cookies) }

    /// A value that is empty or only dots would take the request to another path.
    var pathProblems: [CallProblems.Problem] {
        entries.filter { $0.field.parameter.place == .path }.compactMap { field, _ in
            let text = styled(field)?.pathText.text ?? ""
            let leaves = text.isEmpty || text.pieces(between: "/").contains { [".", ".."].contains($0) }
            return leaves ? CallProblems.Problem(field, "cannot be empty, '.' or '..'") : nil
        }
    }

    private static func entry(_ item: SpannedText) -> RequestPlan.Entry {
        let (name, value) = item.cut(at: "=")
        return RequestPlan.Entry(name: Template(spelled: name), value: value.map(Template.init(spelled:)))
    }

    private func styled(_ field: Field) -> StyledValue? {
        value(of: field).map { StyledValue(field.parameter, value: $0, typed: text(of: field)) }
    }

    private func styled(_ place: Endpoint.Place) -> [StyledValue] {
        entries.map(\.field).filter { $0.parameter.place == place }.compactMap(styled)
    }
}
