import LibrettoPlumbing

extension Catalog {
    /// Whether the source is a local file whose name says that it holds requests.
    public static func isHTTPFile(_ source: String) -> Bool {
        [".http", ".rest"].contains(where: source.lowercased().hasSuffix) && !source.containsBytes(of: "://")
    }

    /// Opens a `.http` file: each request is an endpoint.
    /// - Throws: `CatalogError`, which names the line and never quotes a value.
    public init(httpFileAt path: String, environment: HTTPFileEnvironment) throws {
        let location = URL(filePath: path).absoluteURL
        let data = try LocalFile.read(location, limits: HTTPFileReader.limits, allowsPipes: true)
        guard let text = (try? DocumentText.utf8(data)).flatMap({ String(validUTF8: $0) }) else {
            let good = zip(data, String(decoding: data, as: UTF8.self).utf8).prefix { $0 == $1 }
            let line = good.count { $0.0 == UInt8(ascii: "\n") } + 1
            throw CatalogError(.malformed, "\(path):\(line): This is not Unicode text. Save the file as UTF-8.")
        }
        do {
            var reader = try HTTPFileReader(text, path: path, location: location, environment: environment)
            self = try reader.catalog()
        } catch let fault as HTTPFileText.Fault {
            throw CatalogError(.malformed, "\(path):\(fault.line): \(fault.message)")
        }
    }
}

/// Makes the endpoints of a `.http` file, and checks what they take from each other.
struct HTTPFileReader {
    private typealias Fault = HTTPFileText.Fault
    private typealias Value = TemplateVariables.Value

    static let limits: DescriptionLimits = DescriptionLimits(maxSize: 16 << 20)

    private let file: HTTPFileText
    private let path: String
    private let title: String
    private let folder: HTTPFileFolder
    private let environment: HTTPFileEnvironment
    private var warnings: [String] = []

    init(_ text: String, path: String, location: URL, environment: HTTPFileEnvironment) throws {
        file = try HTTPFileText(text)
        self.path = path
        self.environment = environment
        title = location.deletingPathExtension().lastPathComponent
        folder = HTTPFileFolder(of: location, home: environment.process["HOME"])
    }

    mutating func catalog() throws -> Catalog {
        var requests = try requests()
        var references: [ReplyReference] = []
        var needs: [[String]] = []
        let dotenv = Deferred { [folder, environment] in folder.dotenv(ofEnvironment: environment.name) }
        for index in requests.indices {
            let saved = requests[index].saved
            let outside = valuesFromOutside(
                saved.allVariables + saved.checkedVariables, saved.variables, dotenv: dotenv)
            requests[index].saved.plan.variables = saved.variables.overridden(by: outside)
            let request = requests[index]
            let sent = try Self.references(among: saved.allVariables, at: request.request.line)
            let checked = try Self.references(among: saved.checkedVariables, at: request.request.line)
            references += sent + checked
            // A check may look at its own request.
            needs.append(sent.map(\.request) + checked.map(\.request).filter { $0 != request.request.name })
        }
        try checkOrder(of: needs)
        let taken = Dictionary(grouping: references.unique(by: \.variable), by: \.request)
        let servers = Dictionary(requests.map { ($0.request.name, $0.saved) }) { first, _ in first }
        for index in requests.indices {
            let saved = requests[index].saved
            let giver = saved.variables.names(in: [saved.plan.server]).compactMap(ReplyReference.init).first?.request
            requests[index].saved.source?.replyServer = giver.flatMap { servers[$0]?.openServer }
        }
        var catalog = Catalog(title: title, format: "a .http file")
        catalog.endpoints = requests.map { $0.endpoint(taken: $0.request.name.flatMap { taken[$0] } ?? []) }
        catalog.servers = catalog.endpoints.flatMap(\.servers).unique { $0 }
        catalog.warnings = warnings + requests.flatMap { $0.saved.plan.omissions + $0.saved.plan.notes }
        catalog.warnings += file.disabledLines.map { "The request at line \($0) is marked @disabled, and is left out." }
        if requests.isEmpty { catalog.warnings.append("The file has no requests.") }
        catalog.indexEndpoints()
        for (request, endpoint) in zip(file.requests, catalog.endpoints) {
            if let name = request.name, taken[name] != nil { catalog.endpointsGivingValues[name] = endpoint }
        }
        return catalog
    }

    /// A request gets the last definition above it, or else the first in the file.
    private mutating func requests() throws -> [HTTPFileRequest] {
        let chosen = try folder.variables(ofEnvironment: environment.name).overridden(by: environment.variables)
        let definitions = file.definitions.sorted { $0.line < $1.line }
        let first = Dictionary(definitions.map { ($0.name, Self.value($0.value)) }) { first, _ in first }
        for (line, name, _) in definitions.unique(by: \.name)
        where (chosen[name]?.isChosen ?? false) && environment.given[name] == nil {
            warnings.append("@\(name) at line \(line) wins over the environment's value.")
        }
        let shared = chosen.overridden(by: TemplateVariables(first))
        let typed = environment.given.mapValues { Template.literal($0) }
        var changed: [String: Value] = [:]
        var pending = definitions[...]
        return try file.requests.map { request in
            while let (line, name, text) = pending.first, line < request.line {
                let value = Self.value(text)
                if value.template.text != (changed[name] ?? first[name])?.template.text { changed[name] = value }
                pending.removeFirst()
            }
            let method = request.method == "GRAPHQL" ? .post : HTTPMethod(rawValue: request.method)
            var start = SavedRequest(plan: RequestPlan(method: method), folder: folder.url)
            let written = shared.overridden(by: TemplateVariables(changed))
            start.plan.variables = written.overridden(by: written.scope(ofTyped: typed, declared: []))
            start.source = SavedRequest.Source(
                file: path, line: request.line, requestLine: "\(request.method) \(request.address)",
                expectations: request.expectations, project: folder.project)
            var read = try HTTPFileRequest(request, start: start, title: title)
            guard !typed.isEmpty else { return read }
            // A typed value may name the request's other variables, which are known only now.
            let declared = Set(read.saved.allVariables)
            read.saved.plan.variables = written.overridden(by: written.scope(ofTyped: typed, declared: declared))
            return read
        }
    }

    /// A backslash stands before `n`, `r`, `t` and itself. Any other is text.
    private static func value(_ written: String) -> Value {
        let pieces = written.pieces(between: "\\\\").map { piece in
            [("\\n", "\n"), ("\\r", "\r"), ("\\t", "\t")].reduce(piece) { $0.replacingScalars($1.0, with: $1.1) }
        }
        return Value(Template(saved: pieces.joined(separator: "\\")))
    }

    /// The values of `{{$processEnv NAME}}` and `{{$dotenv NAME}}`. Braces in them name nothing.
    private func valuesFromOutside(_ names: [String], _ saved: TemplateVariables, dotenv: Deferred<[String: String]>)
        -> TemplateVariables
    {
        var values: [String: Value] = [:]
        for name in names {
            let (word, argument) = name.hasPrefix("$env.") ? name.cut(at: ".") : name.singleLine.cut(at: " ")
            guard let argument, ["$processEnv", "$dotenv", "$env"].contains(word) else { continue }
            let key = argument.hasPrefix("%") ? saved.filling("{{\(argument.dropFirst())}}") : argument
            if word == "$dotenv" {
                values[name] = dotenv.value[key].map {
                    Value(Template(literal: $0), source: .environment, isSecret: true)
                }
            } else if let text = environment.process[key], !text.isEmpty {
                values[name] = Value(Template(literal: text), source: .process(variable: key), isSecret: true)
            }
        }
        return TemplateVariables(values)
    }

    private static func references(among names: [String], at line: Int) throws -> [ReplyReference] {
        try names.filter(ReplyReference.isMeant).map { name in
            if let reference = ReplyReference(name) { return reference }
            throw Fault(
                line: line,
                message: "{{\(name)}} cannot be read. After body, write * or a path such as $.items[0].id; "
                    + "after headers, a header's name.")
        }
    }

    /// Refuses a reference to no request or to several, and requests that wait for each other.
    private func checkOrder(of names: [[String]]) throws {
        let requests = file.requests
        let named = Dictionary(grouping: requests.indices) { requests[$0].name }
        let needs = try requests.indices.map { index in
            try names[index].unique { $0 }.map { name in
                let found = named[name] ?? []
                if found.count == 1 { return found[0] }
                let count = found.isEmpty ? "No request has" : "Several requests have"
                throw Fault(line: requests[index].line, message: "\(count) # @name \(name), which this one needs.")
            }
        }
        var entered: Set<Int> = []
        var settled: Set<Int> = []
        for start in requests.indices where entered.insert(start).inserted {
            var path = [start]
            while let current = path.last {
                guard let next = needs[current].first(where: { !settled.contains($0) }) else {
                    settled.insert(path.removeLast())
                    continue
                }
                path.append(next)
                if entered.insert(next).inserted { continue }
                let circle = path.drop { $0 != next }.prefix(12).compactMap { requests[$0].name }.joined(
                    separator: " → ")
                throw Fault(
                    line: requests[next].line, message: "These requests need each other in a circle: \(circle).")
            }
        }
    }
}
