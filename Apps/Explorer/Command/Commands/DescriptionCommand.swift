import ExplorerCatalog
import ExplorerExport
import ExplorerScreen
import Libretto
import LibrettoPlumbing

/// `endpoints`, `call` and `swift`, which all start by opening a description.
struct DescriptionCommand {
    private let invocation: Invocation
    private let settings: CallSettings

    init(_ invocation: Invocation) throws { (self.invocation, settings) = (invocation, try CallSettings(invocation)) }

    func listEndpoints() async throws {
        let catalog = try await open()
        for warning in catalog.warnings { Console.report([warning]) }
        let lines = catalog.endpoints.map { endpoint in
            let summary = endpoint.summary.split(whereSeparator: \.isWhitespace).joined(separator: " ")
            return [endpoint.method.rawValue, endpoint.path, summary].map { $0.visible() }.joined(separator: "\t")
                + "\n"
        }
        try Destination.write(lines.joined(), to: invocation.outputFile)
    }

    func call() async throws {
        let endpoint = try await open().endpoint(named: invocation.operands[1])
        let draft = try RequestDraft(
            endpoint, arguments: Array(invocation.operands.dropFirst(2)), body: try RequestData.whole(invocation.data),
            headers: settings.headers)
        var request = try draft.request(baseURL: settings.baseURL)
        request.secretNames.formUnion(settings.secretNames)
        let advice = try settings.authentication.apply(to: &request, for: endpoint)
        do {
            try await SendCommand(invocation).send(request, parameters: draft.pageParameters)
        } catch  where !advice.isEmpty && Failure(error).isRefusal {
            var failure = Failure(error)
            failure.lines += advice
            throw failure
        }
    }

    func printSwift() async throws {
        let names = invocation.operands.dropFirst()
        guard !names.isEmpty else { return try await printSwiftForAddress() }
        let catalog = try await open()
        let export = try SwiftExport(
            catalog: catalog, endpoints: names.map(catalog.endpoint), baseURL: settings.baseURL,
            authentication: settings.authentication)
        try Destination.write(export.text, to: invocation.outputFile)
    }

    /// With no operation, the source is an address whose reply gives the models.
    private func printSwiftForAddress() async throws {
        let missing = Failure.usage(
            "Name the operations to export. libretto endpoints lists them.\nUsage: \(Command.swift.usage)")
        guard Address.hasScheme(invocation.operands[0]), let url = Address.whole(invocation.operands[0]) else {
            throw missing
        }
        var request = NetworkRequest(url: url, headers: settings.headers)
        request.secretNames = settings.secretNames
        let response = try await invocation.client.sendWithResponse(BasicRequest(request)).response
        guard !Catalog.isDescription(response.body) else { throw missing }
        try Destination.write(try SwiftExport(request: request, response: response).text, to: invocation.outputFile)
    }

    private func open() async throws -> Catalog {
        let source = invocation.operands[0] == "-" ? "/dev/stdin" : invocation.operands[0]
        let location = try Catalog.location(of: source)
        var signedIn = invocation.client
        signedIn.interceptors.insert(HeaderAdapter(settings.headers, secretNames: settings.secretNames), at: 0)
        // The headers are meant for the API, and its description may be kept by someone else.
        if let base = settings.baseURL {
            let isHome = base.origin == location.origin
            return try await Catalog.load(source, client: isHome ? signedIn : invocation.client)
        }
        if invocation.command != .call { return try await Catalog.load(source, client: signedIn) }
        do {
            return try await Catalog.load(source, client: invocation.client)
        } catch  where !settings.headers.isEmpty && Failure(error).isRefusal {
            return try await Catalog.load(source, client: signedIn)
        }
    }
}
