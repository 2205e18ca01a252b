import ExplorerCatalog
import ExplorerRows
import ExplorerScripts
import ExplorerSession
import ExplorerTerminal
import Libretto
import LibrettoPlumbing

/// A command line whose values have all been checked.
struct Invocation: Sendable {
    /// What is asked of `--all`.
    struct Listing: Sendable {
        let shape: ListWriter.Shape
        let maxItems: Int?
        let marker: PageMarker?
    }

    let command: Command
    let operands: [String]
    let settings: SessionSettings
    let outputPath: String?
    let junitPath: String?
    /// The file of `--mend`.
    let mendFile: OverlayFile?
    /// `--max-body`, if it was given. The default does not apply to `-o`.
    let maxBody: Int?
    let port: Int
    let login: LoginOptions
    /// Set if `--package` was given.
    let package: PackageOptions?
    /// Set if the items of a list are wanted in place of one body.
    let listing: Listing?
    private let arguments: ArgumentList

    init(_ arguments: ArgumentList) throws {
        self.arguments = arguments
        command = arguments.command
        operands = arguments.operands
        junitPath = try arguments.path(.junit)
        outputPath = arguments[.output] == "-" ? nil : try arguments.path(.output)
        maxBody = try arguments.size(.maxBody)
        port = try arguments.integer(.port, in: 0...65535) ?? 0
        login = try LoginOptions(arguments)
        package = command == .swift ? try PackageOptions(arguments) : nil
        mendFile = try arguments.path(.mend).map(OverlayFile.init)
        var settings = try Self.settings(arguments)
        // What was mended before is not mended again.
        if let earlier = try mendFile?.read() { settings.overlays.append(earlier) }
        self.settings = settings
        listing = Option.listing.contains(where: arguments.has) ? try Self.listing(arguments) : nil
        if has(.continueDownload) { try checkDownload() }
        try checkConflicts()
        if has(.mend), !has(.check) { throw UsageError("--mend writes what --check finds. Give both.") }
        if has(.overlay), !readsDescription {
            throw UsageError("--overlay changes an OpenAPI or Swagger description, and none is read here.")
        }
    }

    private var readsDescription: Bool {
        if settings.profileName != nil { return true }
        if command == .run { return has(.check) }
        if command == .swift, package == nil, operands.count == 1 { return false }
        if command != .call, Command.requests.contains(command) { return false }
        return !operands.prefix(1).contains(where: Catalog.isHTTPFile)
    }

    func has(_ option: Option) -> Bool { arguments.has(option) }

    func values(of option: Option) -> [String] { arguments.values(of: option) }

    /// The profile that `login` or `logout` names.
    func signInProfile() throws -> String {
        guard let reference = ProfileReference(operands[0]), reference.path.isEmpty else {
            throw UsageError("Name a profile, as libretto add makes one.\nUsage: \(command.usage)")
        }
        return reference.name
    }

    /// `--env` would be ignored by any description but a collection.
    func checkEnvironment(appliesTo catalog: Catalog) throws {
        guard has(.env), let first = catalog.endpoints.first, first.saved == nil else { return }
        throw UsageError("--env is for a Postman collection or a .http file, and this is \(catalog.format).")
    }

    /// What `--check` holds the replies to, if it was given. It could not fail against examples.
    func audit(of catalog: Catalog, secrets: SecretLedger) throws -> ReplyAudit? {
        guard has(.check) else { return nil }
        try mendFile?.checkIsWritable()
        if let audit = ReplyAudit(catalog, keepsReplies: mendFile != nil, secrets: secrets) { return audit }
        throw UsageError("--check needs an OpenAPI or Swagger description, and this is \(catalog.format).")
    }

    private func checkConflicts() throws {
        let conflicts: [(option: Option, others: [Option])] = [
            (.stream, [.items, .next, .cursorParam, .paging, .backwards, .parallel, .resume, .continueDownload]),
            (.select, [.data, .package]), (.form, [.data]), (.include, Option.listing + [.continueDownload]),
            (.check, [.continueDownload, .curl] + (listing == nil ? [.output] : [])),
            (.curl, Option.listing + [.continueDownload, .include]),
        ]
        for (option, others) in conflicts where arguments.has(option) {
            guard let other = others.first(where: arguments.has) else { continue }
            throw UsageError("--\(option.rawValue) does not go with --\(other.rawValue).")
        }
    }

    private func checkDownload() throws {
        guard listing == nil else { throw UsageError("-C is for one file. A list goes on with --resume MARKER.") }
        guard outputPath != nil else { throw UsageError("-C needs the file to go on with: add -o FILE.") }
        guard maxBody == nil else { throw UsageError("--max-body does not apply with -C.") }
    }

    private static func listing(_ arguments: ArgumentList) throws -> Listing {
        let format = try arguments.value(.format, expecting: "jsonl, csv or table", ListWriter.Shape.Format.init)
        let names = try arguments.value(.columns, expecting: "different fields between commas, as in id,user.login") {
            text -> [String]? in
            let names = RowField.split(text, at: ",")
            return names.contains("") || Set(names).count < names.count ? nil : names
        }
        let columns = try names?.map { name in
            do { return try RowField(name) } catch { throw UsageError("--columns \(name): \(error)") }
        }
        return Listing(
            shape: ListWriter.Shape(format: format ?? .jsonl, columns: columns),
            maxItems: try arguments.integer(.maxItems, in: 1...Int.max),
            marker: try arguments.value(.resume, expecting: "the marker that a failed --all printed") { PageMarker($0) }
        )
    }

    private static func settings(_ arguments: ArgumentList) throws -> SessionSettings {
        let parsers: [String: any BodyParser] = ["fast": FastJSONParser(), "foundation": FoundationJSONParser()]
        var settings = SessionSettings(environment: ProcessInfo.processInfo.environment)
        settings.baseURL = try arguments.value(.base, expecting: "an http or https URL", TypedAddress.httpURL)
        settings.headers = try arguments.headers()
        settings.profileName = arguments[.profile]
        settings.overlays = try overlays(arguments)
        // These show all of a description's warnings.
        settings.warnsOfOverlays =
            ![.explore, .endpoints, .add].contains(arguments.command) && !arguments.has(.package)
        settings.allowsProtectedWrites = arguments.has(.yes)
        settings.allowsOmissions = arguments.has(.force)
        settings.scriptProgram = arguments.has(.noScripts) ? nil : ScriptEngine.ownProgram
        settings.warn = { Console.report([$0]) }
        settings.connection = try connection(arguments, environment: settings.environment)
        settings.limits.timeout = try arguments.duration(.timeout)
        let timeout = settings.limits.timeout ?? .seconds(60)
        settings.runCommand = { try CommandOutput.read(from: $0, timeout: timeout) }
        settings.limits.maxBodySize = try arguments.size(.maxBody) ?? settings.limits.maxBodySize
        settings.retries = try arguments.integer(.retries, in: 0...1000) ?? settings.retries
        settings.parser =
            try arguments.value(.parser, expecting: "fast or foundation") { parsers[$0] } ?? settings.parser
        settings.list = try listOptions(arguments)
        settings.readsJSONLines = arguments.has(.stream)
        if let path = try arguments.path(.env) {
            let files = arguments.operands.prefix(arguments.command == .run ? .max : 1)
            let isForHTTPFile = files.contains(where: Catalog.isHTTPFile)
            if isForHTTPFile, !path.hasSuffix(".json"), !path.containsBytes(of: "/") {
                settings.fileEnvironment.name = path
            } else {
                settings.fileEnvironment.variables = try TemplateVariables(postmanEnvironmentAt: path)
            }
        }
        if arguments.has(.verbose) { settings.log = { Console.note($0) } }
        return settings
    }

    private static func listOptions(_ arguments: ArgumentList) throws -> SessionSettings.ListOptions {
        let kinds: [StandardPaging.Kind] = [.link, .cursor, .lastItem, .pageNumber, .offset]
        var options = SessionSettings.ListOptions()
        options.itemsPath = try jsonPath(.items, in: arguments)
        options.nextPath = try jsonPath(.next, in: arguments).map { path in
            guard !path.needsQuery, path.steps.allSatisfy({ $0.index ?? 0 >= 0 }) else {
                throw UsageError("--next takes a path of names, and of indices from the start.")
            }
            return JSONPath(components: path.components)
        }
        options.cursorParameter = try arguments.value(.cursorParam, expecting: "a name") { $0.isEmpty ? nil : $0 }
        options.kind = try arguments.value(.paging, expecting: "link, cursor, last-item, page or offset") { text in
            kinds.first { $0.rawValue == text }
        }
        options.isBackwards = arguments.has(.backwards)
        options.requiresProvenEnd = arguments.has(.strict)
        options.allowsPartialList = arguments.has(.allowPartial)
        if options.requiresProvenEnd, options.allowsPartialList {
            throw UsageError("Give --strict or --allow-partial, not both.")
        }
        options.parallelPages = try arguments.integer(.parallel, in: 1...64) ?? 1

        let unused: [StandardPaging.Kind: [Option]] = [
            .link: [.cursorParam], .pageNumber: [.next, .backwards], .offset: [.next, .backwards],
        ]
        if let kind = options.kind, let option = unused[kind]?.first(where: arguments.has) {
            throw UsageError("--\(option.rawValue) does not apply to --paging \(kind.rawValue).")
        }
        return options
    }

    /// Also takes the leading dot that jq users write.
    private static func jsonPath(_ option: Option, in arguments: ArgumentList) throws -> JSONPath? {
        guard let text = arguments[option] else { return nil }
        guard JSONPath.isQuery(text) else { return JSONPath(text.hasPrefix(".") ? String(text.dropFirst()) : text) }
        do { return try JSONPath(query: text) } catch { throw UsageError("--\(option.rawValue) \(text): \(error)") }
    }

    private static func overlays(_ arguments: ArgumentList) throws -> [Overlay] {
        try arguments.values(of: .overlay).map { path in
            guard !path.isEmpty else { throw UsageError("--overlay needs a file.") }
            return try Overlay(contentsOf: URL(filePath: path).absoluteURL)
        }
    }

    private static func connection(_ arguments: ArgumentList, environment: [String: String]) throws -> ConnectionOptions
    {
        var options = ConnectionOptions(
            caFile: try arguments.file(.cacert), verifiesCertificates: !arguments.has(.insecure))
        if let file = try arguments.file(.cert) {
            let password = environment["LIBRETTO_KEY_PASSWORD"]
            options.clientCertificate = .init(file: file, keyFile: try arguments.file(.key), password: password)
        } else if arguments.has(.key) {
            throw UsageError("--key needs the certificate that it belongs to: add --cert FILE.")
        }
        if let text = arguments[.proxy] {
            guard let proxy = try ConnectionOptions.Proxy(typed: text, environment: environment) else {
                throw UsageError("--proxy needs a URL.")
            }
            options.proxy = proxy
        }
        return options
    }
}
