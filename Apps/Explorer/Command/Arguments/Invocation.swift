import ExplorerExport
import ExplorerScreen
import Libretto

/// A command line whose values have all been checked, with the client that it asks for.
struct Invocation: Sendable {
    let command: Command
    let operands: [String]
    let baseURL: URL?
    let profileName: String?
    /// From `-H`. Neither these nor the profile are part of `client`.
    let headers: HTTPHeaders
    /// The values of `-d`.
    let data: [String]
    let outputFile: String?
    let connection: ConnectionOptions
    let client: NetworkClient
    /// `--max-body`, if it was given. The default does not apply to `-o`.
    let maxBody: Int?
    let port: Int

    /// Whether the items of a list are wanted in place of one body.
    let lists: Bool
    let format: ItemWriter.Format
    let maxItems: Int?
    let itemsPath: JSONPath?
    let nextPath: JSONPath?
    let cursorParameter: String?
    private let marker: PageMarker?

    /// The description or URL to open. The explorer without one opens the demo.
    var source: String? { operands.first }

    init(_ arguments: ArgumentList) throws {
        (command, operands) = (arguments.command, arguments.operands)
        baseURL = try arguments.value(.base, expecting: "an http or https URL", Address.whole)
        (profileName, headers, data) = (arguments[.profile], try arguments.headers(), arguments.values(of: .data))
        outputFile = arguments[.output] == "-" ? nil : try arguments.path(.output)
        maxBody = try arguments.size(.maxBody)
        port = try arguments.integer(.port, in: 0...65535) ?? 0
        connection = try Self.connection(arguments)
        client = try Self.client(arguments, over: connection, maxBody: maxBody)

        lists = Option.listing.contains(where: arguments.has)
        format = try arguments.value(.format, expecting: "jsonl or csv", ItemWriter.Format.init) ?? .jsonLines
        maxItems = try arguments.integer(.maxItems, in: 1...Int.max)
        (itemsPath, nextPath) = (arguments[.items].map(Self.path), arguments[.next].map(Self.path))
        cursorParameter = try arguments.value(.cursorParam, expecting: "a name") { $0.isEmpty ? nil : $0 }
        marker = try arguments.value(.resume, expecting: "the marker that a failed --all printed") { PageMarker($0) }
    }

    /// The list that `route` starts, paged as the flags say. `parameters` are those that its description lists.
    func listRequest(for route: some Route, parameters: [PageParameter] = []) -> PaginationRequest<JSON> {
        let style = StandardPaging.automatic(parameters: parameters, next: nextPath, cursorParameter: cursorParameter)
        var request = PaginationRequest<JSON>(route: route, collectionKeyPath: itemsPath, style: style)
        request.marker = marker
        return request
    }

    /// Also takes the leading dot that jq users write.
    private static func path(_ text: String) -> JSONPath {
        JSONPath(text.hasPrefix(".") ? String(text.dropFirst()) : text)
    }

    private static func connection(_ arguments: ArgumentList) throws -> ConnectionOptions {
        var options = ConnectionOptions(
            caFile: try arguments.file(.cacert), verifiesCertificates: !arguments.has(.insecure))
        if let file = try arguments.file(.cert) {
            let password = ProcessInfo.processInfo.environment["LIBRETTO_KEY_PASSWORD"]
            options.clientCertificate = .init(file: file, keyFile: try arguments.file(.key), password: password)
        } else if arguments.has(.key) {
            throw Failure.usage("--key needs the certificate that it belongs to: add --cert FILE.")
        }
        let proxy = try arguments.value(.proxy, expecting: "a URL") { text -> ConnectionOptions.Proxy? in
            text.isEmpty ? .direct : URL(address: text.contains("://") ? text : "http://" + text).map { .url($0) }
        }
        options.proxy = proxy ?? .environment
        return options
    }

    private static func client(_ arguments: ArgumentList, over options: ConnectionOptions, maxBody: Int?) throws
        -> NetworkClient
    {
        let parser = try arguments.value(.parser, expecting: "fast or foundation") { name -> (any BodyParser)? in
            name == "fast" ? FastJSONParser() : name == "foundation" ? FoundationJSONParser() : nil
        }
        var interceptors: [any Interceptor] = [
            RetryInterceptor(maxRetries: try arguments.integer(.retries, in: 0...1000) ?? 3)
        ]
        if arguments.has(.verbose) {
            interceptors.append(LoggerInterceptor(including: .headers) { Console.note($0.message) })
        }
        var limits = CallLimits(timeout: try arguments.duration(.timeout))
        limits.maxBodySize = maxBody ?? limits.maxBodySize
        return NetworkClient(
            transport: HTTPTransport(options: options), parser: parser ?? FastJSONParser(), interceptors: interceptors,
            limits: limits)
    }
}
