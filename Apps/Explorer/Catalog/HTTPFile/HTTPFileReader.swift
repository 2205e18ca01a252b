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
        guard let text = (try? DocumentText.utf8(data)).flatMap({ String(validating: $0, as: UTF8.self) }) else {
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
        let requests = try requests()
        var variables: [TemplateVariables] = []
        var references: [ReplyReference] = []
        var needs: [[String]] = []
        let dotenv = Deferred { [folder] in folder.dotenv() }
        for request in requests {
            let saved = request.template.variables
            let names = saved.names(in: request.sentTexts + request.checkedTexts)
            let all = saved.overridden(by: computed(names, from: saved, dotenv: dotenv))
            variables.append(all)
            let sent = try Self.references(among: all.names(in: request.sentTexts), at: request.request.line)
            let checked = try Self.references(among: all.names(in: request.checkedTexts), at: request.request.line)
            references += sent + checked
            // A check may look at its own request.
            needs.append(sent.map(\.request) + checked.map(\.request).filter { $0 != request.request.name })
        }
        try checkOrder(of: needs)
        let taken = Dictionary(grouping: references.unique(by: \.variable), by: \.request)
        var catalog = Catalog(title: title, format: "a .http file")
        catalog.endpoints = zip(requests, variables).map {
            $0.endpoint(variables: $1, taken: $0.request.name.flatMap { taken[$0] } ?? [])
        }
        catalog.servers = catalog.endpoints.flatMap(\.servers).unique { $0 }
        catalog.warnings = warnings + file.requests.flatMap(\.warnings)
        catalog.warnings += file.disabledLines.map { "The request at line \($0) is marked @disabled, and is left out." }
        if requests.isEmpty { catalog.warnings.append("The file has no requests.") }
        catalog.indexEndpoints()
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
        let given = TemplateVariables(environment.given.mapValues { Value(text: $0, isChosen: true, isLiteral: true) })
        var changed: [String: Value] = [:]
        var pending = definitions[...]
        return try file.requests.map { request in
            while let (line, name, text) = pending.first, line < request.line {
                let value = Self.value(text)
                if value.text != (changed[name] ?? first[name])?.text { changed[name] = value }
                pending.removeFirst()
            }
            var start = RequestTemplate(folder: folder.url, warnings: request.warnings)
            start.variables = shared.overridden(by: TemplateVariables(changed)).overridden(by: given)
            start.source = RequestTemplate.Source(
                file: path, line: request.line, requestLine: "\(request.method) \(request.address)",
                expectations: request.expectations, followsRedirects: request.followsRedirects, project: folder.project)
            return try HTTPFileRequest(request, start: start, title: title)
        }
    }

    /// A backslash stands before `n`, `r`, `t` and itself. Any other is text.
    private static func value(_ written: String) -> Value {
        let pieces = written.pieces(between: "\\\\").map { piece in
            [("\\n", "\n"), ("\\r", "\r"), ("\\t", "\t")].reduce(piece) { $0.replacingScalars($1.0, with: $1.1) }
        }
        return Value(text: pieces.joined(separator: "\\"))
    }

    /// The values of `{{$processEnv NAME}}`, `{{$dotenv NAME}}` and `{{%name}}`.
    private func computed(_ names: [String], from saved: TemplateVariables, dotenv: Deferred<[String: String]>)
        -> TemplateVariables
    {
        var values: [String: Value] = [:]
        let escaped = names.filter { $0.hasPrefix("%") }
        for name in names + saved.names(in: escaped.map { "{{\($0.dropFirst())}}" }) {
            let (word, argument) = name.hasPrefix("$env.") ? name.cut(at: ".") : name.singleLine.cut(at: " ")
            guard let argument, ["$processEnv", "$dotenv", "$env"].contains(word) else { continue }
            let key = argument.hasPrefix("%") ? saved.filling("{{\(argument.dropFirst())}}") : argument
            guard let text = word == "$dotenv" ? dotenv.value[key] : environment.process[key], !text.isEmpty else {
                continue
            }
            values[name] = Value(text: text, isSecret: true, isLiteral: true)
        }
        for name in escaped {
            let plain = String(name.dropFirst())
            guard let value = saved[plain], !value.isLiteral else {
                values[name] = Value(text: "{{\(plain)}}")
                continue
            }
            let pieces = PlaceholderText(saved.showing(value.text), braces: 2)
            let text = pieces.filled(literal: PercentEncoding.strict.escape) { _ in nil }
            values[name] = Value(text: text, isSecret: saved.isSecret(plain))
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
        var waiting = needs.map(\.count)
        let dependents = Dictionary(
            grouping: needs.enumerated().flatMap { index, all in all.map { ($0, index) } }, by: \.0)
        var ready = waiting.indices.filter { waiting[$0] == 0 }
        while let done = ready.popLast() {
            for (_, index) in dependents[done] ?? [] {
                waiting[index] -= 1
                if waiting[index] == 0 { ready.append(index) }
            }
        }
        guard var current = waiting.firstIndex(where: { $0 > 0 }) else { return }
        var walked: [Int] = []
        var seen: Set<Int> = []
        while seen.insert(current).inserted {
            walked.append(current)
            current = needs[current].first { waiting[$0] > 0 } ?? current
        }
        let circle = (walked.drop { $0 != current } + [current]).prefix(12).compactMap { requests[$0].name }
        throw Fault(
            line: requests[current].line,
            message: "These requests need each other in a circle: \(circle.joined(separator: " → ")).")
    }
}
