import LibrettoPlumbing

extension Catalog {
    /// Whether the source is a local file whose name says that it holds requests.
    public static func isHTTPFile(_ source: String) -> Bool {
        [".http", ".rest"].contains(where: source.lowercased().hasSuffix) && !source.containsBytes(of: "://")
    }

    /// Opens a `.http` file: each request is an endpoint, and what cannot be read is among `unreadBlocks`.
    /// - Throws: `CatalogError`, which names the line and never quotes a value, if no request can be read.
    public init(httpFileAt path: String, environment: HTTPFileEnvironment) throws {
        let location = URL(filePath: path).absoluteURL
        let data = try HTTPFileReader.read(location, named: path, allowsPipes: true)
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

/// Makes the endpoints of a `.http` file.
struct HTTPFileReader {
    private typealias Fault = HTTPFileText.Fault
    private typealias Value = TemplateVariables.Value
    private typealias Dotenv = Deferred<Result<[String: String], any Error>>

    private static let limits: DescriptionLimits = DescriptionLimits(maxSize: 16 << 20)

    private let file: HTTPFileText
    private let path: String
    private let title: String
    private let folder: HTTPFileFolder
    private let environment: HTTPFileEnvironment
    private var warnings: [String] = []
    private var unread: [(request: HTTPFileText.Request, fault: Fault)]

    init(_ text: String, path: String, location: URL, environment: HTTPFileEnvironment) throws {
        file = try HTTPFileText(text)
        unread = file.unread
        self.path = path
        self.environment = environment
        title = location.deletingPathExtension().lastPathComponent
        folder = HTTPFileFolder(of: location, home: environment.process["HOME"])
    }

    /// A `.http` file, or one that it brings in.
    static func read(_ file: URL, named name: String, allowsPipes: Bool = false) throws -> Data {
        do { return try LocalFile.read(file, limits: limits, allowsPipes: allowsPipes) } catch let error as CatalogError
            where error.kind == .limit
        {
            throw CatalogError(.limit, "\(name) is larger than the limit of \(ByteSize.exact(limits.maxSize)).")
        }
    }

    mutating func catalog() throws -> Catalog {
        let order = try HTTPFileOrder(requests(), unread: unread.map(\.request))
        var requests = order.requests
        let blocks = (unread + order.unread).sorted { $0.fault.line < $1.fault.line }
        // A request that only needs an unread one would not show the cause.
        if requests.isEmpty, let first = unread.map(\.fault).min(by: { $0.line < $1.line }) ?? blocks.first?.fault {
            throw first
        }
        let references = requests.flatMap { $0.saved.references + $0.saved.checkedReferences }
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
        catalog.unreadBlocks = blocks.map { UnreadBlock($0.fault, in: $0.request) }
        catalog.warnings = catalog.unreadBlocks.map(\.warning) + warnings
        catalog.warnings += requests.flatMap(\.warnings)
        catalog.warnings += file.disabledLines.map { "The request at line \($0) is marked @disabled, and is left out." }
        if requests.isEmpty { catalog.warnings.append("The file has no requests.") }
        catalog.indexEndpoints()
        for (request, endpoint) in zip(requests.map(\.request), catalog.endpoints) {
            if let name = request.name, taken[name] != nil { catalog.endpointsGivingValues[name] = endpoint }
        }
        return catalog
    }

    /// A request gets the last definition above it, or else the first in the file.
    private mutating func requests() throws -> [HTTPFileRequest] {
        let environments = try folder.environments(choosing: environment.name)
        if environments.variables.names.contains(where: { $0.hasPrefix("SSLConfiguration.") }) {
            warnings.append("The environment's SSLConfiguration is not applied. Use --cert, --key and --cacert.")
        }
        let chosen = environments.variables.overridden(by: environment.variables)
        let definitions = file.definitions.sorted { $0.line < $1.line }
        let first = Dictionary(definitions.map { ($0.name, Self.value($0.value)) }) { first, _ in first }
        for (line, name, _) in definitions.unique(by: \.name)
        where (chosen[name]?.isChosen ?? false) && environment.given[name] == nil {
            warnings.append("@\(name) at line \(line) wins over the environment's value.")
        }
        let shared = chosen.overridden(by: TemplateVariables(first))
        let dotenv = Deferred { [folder, environment] in Result { try folder.dotenv(ofEnvironment: environment.name) } }
        var changed = TemplateVariables()
        var pending = definitions[...]
        var requests: [HTTPFileRequest] = []
        for request in file.requests {
            while let (line, name, text) = pending.first, line < request.line {
                changed.define(name, as: Self.value(text))
                pending.removeFirst()
            }
            do {
                let variables = shared.overridden(by: changed)
                requests.append(try read(request, with: variables, headers: environments.headers, dotenv: dotenv))
            } catch let fault as Fault {
                unread.append((request, fault))
            }
        }
        return requests
    }

    private func read(
        _ request: HTTPFileText.Request, with variables: TemplateVariables, headers: [HTTPFileHead.Header],
        dotenv: Dotenv
    ) throws -> HTTPFileRequest {
        // A variable that only names itself has no value, whatever the file or the environment gives it.
        let prompted = request.annotations.prompted.map { ($0, Value(Template([.variable($0)]))) }
        let written = variables.overridden(by: TemplateVariables(Dictionary(prompted) { first, _ in first }))
        let typed = environment.given.mapValues { Template.literal($0) }
        let head = request.head
        let method = head.method == "GRAPHQL" ? .post : HTTPMethod(rawValue: head.method)
        var start = SavedRequest(plan: RequestPlan(method: method), folder: folder.url)
        start.plan.variables = written.overridden(by: written.scope(ofTyped: typed, declared: []))
        start.source = SavedRequest.Source(
            file: path, line: request.line, requestLine: "\(head.method) \(head.address)",
            expectations: request.annotations.expectations, project: folder.project)
        var read = try HTTPFileRequest(request, start: start, defaults: headers, title: title)
        if !typed.isEmpty {
            // A typed value may name the request's other variables, which are known only now.
            let declared = Set(read.saved.allVariables)
            read.saved.plan.variables = written.overridden(by: written.scope(ofTyped: typed, declared: declared))
        }
        let names = read.saved.allVariables + read.saved.checkedVariables
        if let name = names.first(where: { ReplyReference.isMeant(by: $0) && ReplyReference($0) == nil }) {
            throw Fault(
                line: request.line,
                message: "{{\(name)}} cannot be read. After body, write * or a path such as $.items[0].id; "
                    + "after headers, a header's name.")
        }
        let outside = try valuesFromOutside(names, read.saved.variables, dotenv: dotenv)
        read.saved.plan.variables = read.saved.variables.overridden(by: outside)
        return read
    }

    /// A backslash stands before `n`, `r`, `t` and itself. Any other is text.
    private static func value(_ written: String) -> Value {
        let pieces = written.pieces(between: "\\\\").map { piece in
            [("\\n", "\n"), ("\\r", "\r"), ("\\t", "\t")].reduce(piece) { $0.replacingScalars($1.0, with: $1.1) }
        }
        return Value(Template(saved: pieces.joined(separator: "\\")))
    }

    /// The values of `{{$processEnv NAME}}` and `{{$dotenv NAME}}`. Braces in them name nothing.
    private func valuesFromOutside(_ names: [String], _ saved: TemplateVariables, dotenv: Dotenv)
        throws -> TemplateVariables
    {
        var values: [String: Value] = [:]
        for name in names {
            let (word, argument) = name.hasPrefix("$env.") ? name.cut(at: ".") : name.singleLine.cut(at: " ")
            guard let argument, ["$processEnv", "$dotenv", "$env"].contains(word) else { continue }
            let key = argument.hasPrefix("%") ? saved.filling("{{\(argument.dropFirst())}}") : argument
            if word == "$dotenv" {
                values[name] = try dotenv.value.get()[key].map {
                    Value(Template(literal: $0), source: .environment, isSecret: true)
                }
            } else if let text = environment.process[key], !text.isEmpty {
                values[name] = Value(Template(literal: text), source: .process(variable: key), isSecret: true)
            }
        }
        return TemplateVariables(values)
    }
}
