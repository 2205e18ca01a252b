import LibrettoPlumbing

/// Makes the request of a `RequestTemplate`: what was saved, as it was saved, with what was typed in its place.
struct TemplateWriter {
    private typealias Entry = RequestTemplate.Entry

    /// What goes out where an entry stood.
    private enum Slot {
        case saved(Entry, field: Field?)
        case typed(Field)
    }

    private let template: RequestTemplate
    private let addressIsKept: (_ base: URL) -> Bool
    private let draft: RequestDraft
    private let fields: [Field]
    private let typed: TemplateValues
    /// The replacements, read by their fields' schemas.
    private let values: FieldValues
    private var filler: TemplateFiller
    private var problems: [DraftError.Problem]
    private var warnings: [String]
    /// Where a credential will go, in the place of anything that was saved there.
    private var credentialSlot: (name: String, place: Endpoint.Place)?

    init(_ saved: RequestTemplate, draft: RequestDraft) {
        var template = saved
        template.variables = saved.variables.overridden(by: TemplateVariables(replied: draft.replied))
        addressIsKept = saved.keepsAddress
        self.template = template
        self.draft = draft
        fields = draft.fields
        typed = TemplateValues(draft, template: template, fields: fields)
        var filler = TemplateFiller(saved: template.variables, declared: typed.declared, typed: typed.variables)
        var replacing = draft
        replacing.values = typed.replacements.map { name, text, field in
            let holder = field.parameter.name
            let isQuery = field.parameter.place == .query
            return (
                name, isQuery ? filler.fill(typedQueryValue: text, holder: holder) : filler.fill(text, holder: holder)
            )
        }
        values = FieldValues(replacing, fields: fields.filter { template.variable(for: $0.parameter) == nil })
        self.filler = filler
        problems = typed.problems + values.problems
        warnings = template.warnings + values.warnings
    }

    mutating func build(baseURL given: URL?) throws -> BuiltRequest {
        let baseURL = given.flatMap { addressIsKept($0) ? nil : $0 }
        let secret = savedSecret()
        if secret != nil || draft.hasCredential { credentialSlot = template.scheme?.kind.slot }
        let server = baseURL == nil ? filler.fill(template.server) : ""
        let path = path()
        let query = query()
        let headers = headers()
        let payload = try payload()
        try check()
        let base = try baseURL ?? url(ofServer: server, path: path)
        let url = try URL(base: base, path: baseURL == nil && !path.hasPrefix("/") ? "" : path, query: query)
        guard url.origin == (given ?? url).origin else {
            throw DraftError(problems: [.init("The request's address leads to another server than the base URL's.")])
        }
        var request = NetworkRequest(method: draft.endpoint.method, url: url)
        request.headers = headers
        request.secretNames = values.secretNames.union(filler.secrets.compactMap(\.holder))
        noteSurprises(in: request)
        var built = try BuiltRequest(request, payload: payload, of: draft)
        built.warnings = warnings
        built.secrets = filler.secrets.sorted { $0.value < $1.value }
        built.savedCredential = secret
        return built
    }

    private mutating func savedSecret() -> BuiltRequest.SavedCredential? {
        guard let scheme = template.scheme, let text = template.secret else { return nil }
        // In a `.http` file the login is a header like any other, so it is needed, and no stored one replaces it.
        if template.source != nil, draft.headers["Authorization"] == nil {
            return BuiltRequest.SavedCredential(scheme: scheme, secret: filler.fill(text), isChosen: true)
        }
        if let name = filler.missing(in: text).first {
            if !draft.hasCredential, draft.headers[scheme.kind.slot?.name ?? ""] == nil {
                warnings.append("The call goes without its saved authentication, since {{\(name)}} has no value.")
            }
            return nil
        }
        let isChosen = template.variables.names(in: [text]).contains {
            filler.isTyped($0) || (template.variables[$0]?.isChosen ?? false)
        }
        return BuiltRequest.SavedCredential(scheme: scheme, secret: filler.fill(text), isChosen: isChosen)
    }

    private func check() throws {
        let needed = Set(template.sentVariables)
        let inServer = Set(template.variables.names(in: [template.server])).subtracting(needed)
        let missing = filler.missing.filter { !inServer.contains($0) }.compactMap(field(ofVariable:))
        let all =
            problems + missing.map { DraftError.Problem($0, "is required") }
            + [filler.failure].compactMap { $0.map { .init($0) } }
        guard all.isEmpty else { throw DraftError(problems: all.unique(by: \.message)) }
    }

    private func field(ofVariable name: String) -> Field? {
        fields.first { template.variable(for: $0.parameter) == name }
    }

    /// A path with no slash in front goes on from the server's last character, as in `{{base}}users`.
    private func url(ofServer server: String, path: String) throws -> URL {
        let address = RequestTemplate.addingScheme(to: server.trimmed) + (path.hasPrefix("/") ? "" : path)
        if !server.isEmpty, let url = APIServer(address: address, relativeTo: nil).url { return url }
        let cause =
            server.isEmpty
            ? "The request names no server."
            : "The request's server, \(template.variables.showing(template.server)), is not a whole address."
        let others =
            filler.missing.first.map { ", or give \($0)=VALUE or --env \(template.source == nil ? "FILE" : "NAME")" }
            ?? ""
        throw CatalogError(.noServer, cause + " Give one with --base URL\(others).")
    }

    private mutating func path() -> String {
        for name in template.variables.names(in: [template.path]) where !draft.isForced {
            let literal = template.variables[name].flatMap { $0.isLiteral ? $0.text : nil }
            guard let text = typed.variables[name] ?? literal, let field = field(ofVariable: name) else { continue }
            let segments = filler.fill("{{\(name)}}", in: .path).pieces(between: "/")
            if text.isEmpty || segments.contains(where: [".", ".."].contains) {
                problems.append(.init(field, "cannot be empty, '.' or '..'"))
            }
        }
        let fixed = PlaceholderText(template.path, braces: 2).filled { _ in "" }
        if !draft.isForced, fixed.contains(where: "{}".contains) {
            problems.append(.init("The saved path, \(template.path), has a brace with no partner."))
        }
        return filler.fill(template.path, in: .path)
    }

    /// The entries in their order. A replacement stands where the first entry of its name did, and a new field last.
    private mutating func slots(in place: Endpoint.Place) -> [Slot] {
        let own = values.fields.filter { $0.parameter.place == place }
        let byName = Dictionary(own.map { ($0.parameter.name, $0) }) { first, _ in first }
        var placed: Set<String> = []
        var slots: [Slot] = []
        for entry in template.entries(in: place) {
            let field = template.fieldName(of: entry, in: place).flatMap { byName[$0] }
            guard let field else {
                if entry.isSent { slots.append(.saved(entry, field: nil)) }
                continue
            }
            if values.given.contains(field.key) {
                if placed.insert(field.key).inserted { slots.append(.typed(field)) }
            } else if entry.isEnabled, entry.isStandIn {
                warnings.append("The \(field.title) holds only the stand-in \(entry.value ?? ""), so it was left out.")
            } else if entry.isEnabled, keepsSaved(field) {
                slots.append(.saved(entry, field: field))
            }
        }
        return slots + own.filter { values.given.contains($0.key) && !placed.contains($0.key) }.map(Slot.typed)
    }

    /// A form cannot tell an empty value from none, and does not show saved files, so those always stay.
    private func keepsSaved(_ field: Field) -> Bool {
        let parameter = field.parameter
        if parameter.place == .header, draft.headers[parameter.name] != nil { return false }
        if let (name, place) = credentialSlot, place == parameter.place, name.equalsIgnoringASCIICase(parameter.name) {
            return false
        }
        return draft.usesPresets || typed.unchanged.contains(field.key) || (field.presetText ?? "").isEmpty
    }

    private mutating func query() -> [String] {
        slots(in: .query).flatMap { slot in
            switch slot {
            case .typed(let field): return values.styled(field)?.queryPieces ?? []
            case .saved(let entry, let field):
                guard let value = entry.value else { return [filler.fill(entry.name, in: .queryItems)] }
                let name = filler.fill(entry.name, in: .query)
                return [name + "=" + filler.fill(value, in: .query, holder: field?.parameter.name)]
            }
        }
    }

    private mutating func headers() -> HTTPHeaders {
        var headers = HTTPHeaders()
        for slot in slots(in: .header) {
            switch slot {
            case .typed(let field):
                headers.add(name: field.parameter.name, value: values.styled(field)?.joined(.verbatim) ?? "")
            case .saved(let entry, _):
                let name = filler.fill(entry.name).trimmed
                headers.add(name: name, value: filler.fill(entry.value ?? "", holder: name).trimmed)
            }
        }
        return headers
    }

    private mutating func payload() throws -> Payload? {
        let type = draft.headers["Content-Type"] ?? filler.fill(template.contentType)
        if let data = draft.body {
            guard let text = String(validating: data, as: UTF8.self) else { return edited(data) }
            return payload(ofText: text, type: type)
        }
        let isSameKind = draft.content?.kind == draft.endpoint.bodies.first?.kind
        switch template.body {
        case .text(let text) where draft.usesPresets: return payload(ofText: text, type: type)
        case .text, nil: return edited(nil)
        case .file(let path):
            if let file = file(at: path) { return .file(file, mediaType: type) }
            problems.append(.init(subject: .body, message: "The body \(lacking(path)) Give it with -d @FILE."))
            return nil
        case .form, .multipart:
            // Another Content-Type may ask for the same fields in another syntax.
            if isSameKind || draft.content?.kind != .json { return try form(type: type) }
            let members = try parts().map { ($0.name, JSON($0.text)) }
            return .bytes(JSON(members: members).encoded(), mediaType: type)
        }
    }

    private mutating func payload(ofText text: String, type: String) -> Payload? {
        let place = RequestTemplate.place(ofBody: text, mediaType: type)
        let data = Data(filler.fill(text, in: place).utf8)
        guard filler.missing.isEmpty else { return nil }
        guard case .text(text) = template.body, values.bodyEdits.isEmpty else { return edited(data) }
        if place == .json, (try? JSON(parsing: data)) == nil {
            let isUsersFault = template.variables.names(in: [text]).contains(where: filler.isTyped)
            if isUsersFault, template.sample(ofJSON: text) != nil { return edited(data) }
            warnings.append("The saved body is not valid JSON. It was sent as it is.")
        }
        return .bytes(data, mediaType: type)
    }

    /// A whole body with the typed members set in it.
    private mutating func edited(_ body: Data?) -> Payload? {
        var whole = draft
        whole.body = body
        do {
            return try BodyWriter(draft: whole, values: values).payload()
        } catch {
            problems += (error as? DraftError)?.problems ?? [.init("\(error)")]
            return nil
        }
    }

    private mutating func form(type: String) throws -> Payload? {
        let parts = try parts()
        if parts.isEmpty { return nil }
        if draft.content?.kind == .multipart { return .multipart(parts) }
        if let file = parts.first(where: \.isFile) {
            problems.append(.init("The body field '\(file.name)' is a file, which only a multipart body can hold."))
        }
        let pieces = parts.map { [$0.name, $0.text].map(PercentEncoding.strict.escape).joined(separator: "=") }
        return .bytes(Data(pieces.joined(separator: "&").utf8), mediaType: type)
    }

    private mutating func parts() throws -> [MultipartField] {
        var parts: [MultipartField] = []
        for slot in slots(in: .body) {
            switch slot {
            case .typed(let field): parts += try typedParts(of: field)
            case .saved(let entry, let field): parts += savedParts(of: entry, field: field)
            }
        }
        return parts
    }

    private func typedParts(of field: Field) throws -> [MultipartField] {
        guard let content = draft.content, let value = values.value(of: field) else { return [] }
        // An empty path leaves a saved file out.
        if field.isFile, ["", "@", "[]"].contains(value.typedText) { return [] }
        let members = JSON(members: [(field.parameter.name, value)])
        let saved = template.entries(in: .body).first { $0.name == field.parameter.name }
        return try FormWriter(content: content, fields: [field], members: members).parts { _ in true }.map {
            MultipartField(
                name: $0.name, text: $0.text, isFile: $0.isFile, contentType: $0.contentType ?? saved?.contentType)
        }
    }

    private mutating func savedParts(of entry: Entry, field: Field?) -> [MultipartField] {
        let name = filler.fill(entry.name)
        guard let paths = entry.files else {
            let text = filler.fill(entry.value ?? "", holder: name)
            return [MultipartField(name: name, text: text, isFile: false, contentType: entry.contentType)]
        }
        let files = paths.compactMap { file(at: $0) }
        if let field, files.isEmpty || files.count < paths.count {
            let advice = "Give it as \(field.key)=@PATH, or leave it out with \(field.key)="
            problems.append(.init(field, lacking(paths.first { file(at: $0) == nil }) + " " + advice))
        }
        let filename = entry.filename.map { filler.fill($0) }
        return files.map {
            MultipartField(name: name, text: $0.path, isFile: true, contentType: entry.contentType, filename: filename)
        }
    }

    private mutating func file(at path: String?) -> URL? { path.flatMap { template.file(at: filler.fill($0)) } }

    private func lacking(_ path: String?) -> String {
        let place = template.source == nil ? "the collection's folder" : "the .http file's folder or project"
        return path.map { "is the file '\($0)', which is not a visible file in \(place)." }
            ?? "is a file, and the collection names none."
    }

    private mutating func noteSurprises(in request: NetworkRequest) {
        for name in typed.variables.keys.sorted() where filler.isTyped(name) && !filler.used.contains(name) {
            warnings.append("The variable '\(name)' was not used, since what holds it was replaced or left out.")
        }
        for name in filler.unescapedSecrets.sorted() where template.source != nil {
            warnings.append("The secret {{\(name)}} has a & or a +, which went unescaped. {{%\(name)}} escapes it.")
        }
        for field in typed.ambiguous.unique(by: \.key) {
            let name = field.parameter.name
            guard filler.used.contains(name), typed.variables[name] == nil else { continue }
            warnings.append("'\(name)' set the \(field.title) only. To set {{\(name)}}, write variable.\(name)=VALUE.")
        }
        if let host = request.headers["Host"], !request.url.absoluteString.containsBytes(of: "//" + host) {
            warnings.append("The saved Host header names another server than the address. -H 'Host: …' replaces it.")
        }
    }
}
