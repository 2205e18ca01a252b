import LibrettoPlumbing

/// Reads a saved request as the input of a route. With nothing set, the route sends what was saved, in its order.
struct SavedRequestReader {
    private typealias Entry = RequestPlan.Entry

    /// A field's property, which is optional.
    private struct Property {
        let name: String
        let shape: Shape
        /// Whether its default is the saved value. If not, `nil` stands for what was saved.
        let holdsSaved: Bool
    }

    private let request: SavedRequest
    private let endpoint: Endpoint
    private let schemas: SchemaReader
    private var route: RouteCode
    private var code: TemplateCode
    /// By `Field.qualifiedKey`.
    private var properties: [String: Property] = [:]

    init(_ request: SavedRequest, of endpoint: Endpoint, route: RouteCode, schemas: SchemaReader) {
        self.schemas = schemas
        self.request = request
        self.endpoint = endpoint
        self.route = route
        code = TemplateCode(request.variables)
    }

    mutating func finished(on server: RouteServer) throws -> RouteCode {
        if request.opensSocket { throw SwiftExport.socketRefusal }
        let fields = endpoint.fields
        let sent = request.plan.sentVariables
        for field in fields { declare(field, among: Set(sent)) }
        let wholeBody = declareWholeBody()
        let inServer = request.variables.names(in: [request.plan.server])
        let isFromReply = request.references.contains { inServer.contains($0.variable) }
        var sharesWithServer = isFromReply
        if case .own = server, inServer.contains(where: sent.contains) { sharesWithServer = true }
        for parameter in endpoint.parameters where parameter.place == .variable {
            let isNeeded = sent.contains(parameter.name) || (sharesWithServer && inServer.contains(parameter.name))
            if isNeeded { code.declare(parameter.name, as: parameter, in: &route) }
        }
        var path = request.plan.path
        if sharesWithServer {
            addServer(startsWithReply: isFromReply && request.plan.server.pieces.count == 1, on: server)
        } else if case .base(let base) = server {
            path = request.path(below: base)
        }
        route.path = code.path(path)
        addQuery()
        addHeaders()
        addBody(property: wholeBody)
        route.helpers += code.helpers
        guard !code.isExhausted else {
            throw ApplicationError("The variables of '\(endpoint.id)' name each other in a circle, or too many times.")
        }
        return route
    }

    private mutating func declare(_ field: Field, among sent: Set<String>) {
        let parameter = field.parameter
        if let variable = request.variable(for: parameter) {
            if parameter.place == .path { code.declare(variable, as: parameter, in: &route) }
            return
        }
        let entries = entries(of: field).filter(\.isSent)
        guard parameter.place != .body || !request.entries(in: .body).isEmpty else { return }
        if parameter.presets == ["{{\(parameter.name)}}"] {
            return code.declare(parameter.name, as: parameter, in: &route)
        }
        let element: Shape = field.isFile ? .upload : .string
        let shape = field.isList ? .array(element) : element
        let suffix = [.body: "Field", .header: "Header"][parameter.place] ?? "Parameter"
        let isSecret = parameter.presets.contains {
            CallSecrets().isSpelledOut(in: Template(saved: $0), named: parameter.name, in: .header)
        }
        let lacksFile = entries.contains { $0.files.map { $0.isEmpty || $0.contains { file(at: $0) == nil } } ?? false }
        var initial: String?
        if entries.count == 1, !isSecret, let value = entries[0].value, let plain = parameter.presets.first,
            !value.hasVariables, parameter.place != .query || PercentEncoding.strict.escape(plain) == value.text
        {
            initial = plain.literal
        }
        // A part that cannot be read has to be given, and so does a secret, which is not written out.
        let isRequired = lacksFile || (isSecret && parameter.place == .body)
        // The query is written into the path, where the SDK cannot see what it is made of.
        let place = parameter.place == .query ? nil : parameter.place
        let name = route.addProperty(
            parameter.name, isRequired ? shape : shape.orNil, in: place, suffix: suffix, docs: parameter.docs,
            initial: initial)
        properties[field.qualifiedKey] = Property(
            name: isRequired ? "Optional(\(name))" : name, shape: shape,
            holdsSaved: initial != nil || isSecret || lacksFile || entries.isEmpty)
    }

    private func entries(of field: Field) -> [Entry] {
        let place = field.parameter.place
        return request.entries(in: place).filter { request.fieldName(of: $0, in: place) == field.parameter.name }
    }

    private func file(at path: Template) -> URL? { request.file(at: request.variables.showing(path.text)) }

    /// An expression for a list with an element for each entry that is sent. `typed` spells a property's value, `$0`.
    private mutating func lists(
        in place: Endpoint.Place, typed: (inout TemplateCode, Entry) -> String,
        saved: (inout TemplateCode, Entry) -> [String]
    ) -> [(name: String?, list: String)] {
        var placed: Set<String> = []
        var lists: [(name: String?, list: String)] = []
        for entry in request.entries(in: place) {
            let name = request.fieldName(of: entry, in: place)
            let property = name.flatMap { properties["\(place.rawValue).\($0)"] }
            let keepsSaved = entry.isSent && !(property?.holdsSaved ?? false)
            let own = "[" + (keepsSaved ? saved(&code, entry) : []).joined(separator: ", ") + "]"
            guard let property, let name else {
                if keepsSaved { lists.append((name, own)) }
                continue
            }
            if placed.insert(name).inserted {
                let one = typed(&code, entry)
                let given = property.shape == property.shape.innermost ? "[\(one)]" : "$0.map { \(one) }"
                lists.append((name, "\(property.name).map { \(given) } ?? \(own)"))
            } else if keepsSaved {
                lists.append((name, "\(property.name) == nil ? \(own) : []"))
            }
        }
        return lists
    }

    /// An address from a reply is resolved against the server, as a call resolves it against that reply.
    private mutating func addServer(startsWithReply: Bool, on server: RouteServer) {
        let written = request.plan.server
        let scheme = TypedAddress.missingScheme(of: request.variables.showing(written.text))
        var address = code.text(Template(literal: scheme) + written, in: .server)
        if startsWithReply {
            var known: URL? = request.source?.replyServer
            if case .base(let base) = server { known = base }
            let root = known.map { "URL(string: \($0.origin.literal))" } ?? "nil"
            address = "URL(address: \(address), relativeTo: \(root))?.absoluteString ?? \"\""
        }
        route.settings.append(.computed("baseURL", type: "String", lines: [address]))
        route.hasOwnServer = true
    }

    private mutating func addQuery() {
        let lists = lists(in: .query) { code, entry in
            "\(code.text(entry.name + Template(literal: "="), in: .query)) + \(code.escaping("$0", in: .query))"
        } saved: { code, entry in
            guard let value = entry.value else { return [code.text(entry.name, in: .queryItems)] }
            return [code.text(entry.name + Template(literal: "=") + value, in: .query)]
        }
        guard !lists.isEmpty else { return }
        route.helpers += Self.joined("writtenQuery", of: lists.map(\.list))
        route.path += "?\\(RoutePath(writtenQuery))"
    }

    private mutating func addHeaders() {
        let lists = lists(in: .header) { code, entry in
            "HTTPHeaders.Field(name: \(code.text(entry.name)), value: $0)"
        } saved: { code, entry in
            let value = code.text(entry.value ?? Template(), in: TemplatePlace(ofHeader: entry))
            return ["HTTPHeaders.Field(name: \(code.text(entry.name)), value: \(value))"]
        }
        var lines = lists.map { "fields += " + $0.list }
        if let type = endpoint.acceptedType {
            let accept = "fields.append(HTTPHeaders.Field(name: \"Accept\", value: \(type.literal)))"
            let mayHaveOne = lists.contains { $0.name?.lowercased() == "accept" }
            lines += mayHaveOne ? .block("if HTTPHeaders(fields)[\"Accept\"] == nil", [[accept]]) : [accept]
        }
        guard !lines.isEmpty else { return }
        lines = ["var fields: [HTTPHeaders.Field] = []"] + lines + ["return HTTPHeaders(fields)"]
        route.settings.append(.computed("headers", type: "HTTPHeaders", lines: lines))
    }

    /// The property that replaces a body of text or a file. It is required if the saved one cannot be written out.
    private mutating func declareWholeBody() -> Property? {
        guard let content = endpoint.bodies.first, request.entries(in: .body).isEmpty else { return nil }
        var shape: Shape = .upload
        var isUsable = false
        if case .text(let text) = request.plan.body {
            isUsable = !Self.spellsOutSecret(text)
            if content.kind == .json {
                shape = schemas.shape(of: content.schema, named: route.innerName("Body")).unwrapped
            }
            schemas.models.markAsSent(shape)
        } else if case .file(let path?) = request.plan.body {
            isUsable = file(at: path) != nil
        }
        let docs = isUsable ? "Replaces the saved body." : ""
        return Property(
            name: route.addProperty("body", isUsable ? shape.orNil : shape, docs: docs), shape: shape,
            holdsSaved: !isUsable)
    }

    /// Whether a saved body holds a secret itself, and not only through a variable.
    static func spellsOutSecret(_ text: Template) -> Bool {
        let sample = text.sample
        if JSONTokens.opensContainer(sample.data) {
            return CallSecrets().marking(json: sample).secrets.count > sample.secrets.count
        }
        let blank = text.literals.joined()
        return Redactor().text(blank) != blank
    }

    private mutating func addBody(property: Property?) {
        switch request.plan.body {
        case nil, .stream: return
        case .fields where BodySyntax(mediaType: request.plan.contentType.text) == .multipart: return addParts()
        case .fields: addForm()
        case .text(let text):
            let place = TemplatePlace(ofBody: text, mediaType: request.variables.showing(request.plan.contentType.text))
            let saved = property?.holdsSaved ?? true ? "" : ".text(\(code.text(text, in: place)))"
            addWholeBody(property, saved: saved)
        case .file(let path):
            addWholeBody(property, saved: "try .file(URL(filePath: \((path.flatMap(file)?.path ?? "").literal)))")
        }
        let encoding = "RawEncoding(contentType: \(code.text(request.plan.contentType)))"
        route.settings.append(.computed("encoding", type: "RawEncoding", lines: [encoding]))
    }

    private mutating func addWholeBody(_ property: Property?, saved: String) {
        guard let property else { return }
        let given =
            property.shape == .upload
            ? "try \(property.name).body()" : ".data(try FastJSONEncoder().encode(\(property.name)))"
        let lines = property.holdsSaved ? [given] : ["if let \(property.name) { return \(given) }", "return " + saved]
        route.settings.append(.computed("parameters", type: "RequestBody", lines: lines, throws: true))
    }

    private mutating func addForm() {
        func piece(_ code: inout TemplateCode, _ name: Template, _ value: String) -> String {
            "\(code.escaping(code.text(name), in: .query)) + \"=\" + \(code.escaping(value, in: .query))"
        }
        let lists = lists(in: .body) { code, entry in
            piece(&code, entry.name, "$0")
        } saved: { code, entry in
            let value = code.value(of: entry)
            return [piece(&code, entry.name, value)]
        }
        route.helpers += Self.joined("writtenForm", of: lists.map(\.list))
        route.settings.append(
            .computed("parameters", type: "String?", lines: ["writtenForm.isEmpty ? nil : writtenForm"]))
    }

    private mutating func addParts() {
        func part(_ code: inout TemplateCode, _ entry: Entry, _ value: String, isFile: Bool) -> String {
            let type = entry.contentType.map { ", contentType: " + $0.literal } ?? ""
            let filename = entry.filename.map { ", filename: " + code.text($0) } ?? ""
            let content = isFile ? "file: " + value + filename : "data: Data(\(value).utf8)"
            return "MultipartPart(name: \(code.text(entry.name)), \(content)\(type))"
        }
        let known = self
        let lists = lists(in: .body) { code, entry in
            let shape = known.request.fieldName(of: entry, in: .body).flatMap { known.properties["body." + $0]?.shape }
            guard shape?.innermost == .upload else { return part(&code, entry, "$0", isFile: false) }
            let type = entry.contentType.map { ", contentType: " + $0.literal } ?? ""
            return "$0.part(name: \(code.text(entry.name))\(type))"
        } saved: { code, entry in
            guard let paths = entry.files else {
                let value = code.value(of: entry)
                return [part(&code, entry, value, isFile: false)]
            }
            return paths.compactMap(known.file).map {
                part(&code, entry, "URL(filePath: \($0.path.literal))", isFile: true)
            }
        }
        route.parts = lists.map { "parts += " + $0.list }
    }

    private static func joined(_ name: String, of lists: [String]) -> [String] {
        let lines = ["var pieces: [String] = []"] + lists.map { "pieces += " + $0 }
        return .block("private var \(name): String", [lines + ["return pieces.joined(separator: \"&\")"]])
    }
}
