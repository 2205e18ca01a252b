import ExplorerCatalog
import ExplorerDemo
import ExplorerModel
import Libretto

/// Opens the explorer on a file, a URL or the demo. What fails before it opens is reported as by any other command.
func explore(_ invocation: Invocation) async throws {
    // A profile that cannot be used is wrong usage here too.
    let base = try CallSettings(invocation).baseURL
    var settings = ExplorerSettings(client: invocation.client, environment: ProcessInfo.processInfo.environment)
    (settings.baseURL, settings.headers) = (invocation.baseURL, invocation.headers)
    (settings.profileName, settings.connection) = (invocation.profileName, invocation.connection)
    settings.paging = { invocation.listRequest(for: $0, parameters: $1) }

    guard let source = invocation.source else {
        let demo = try DemoServer()
        defer { demo.stop() }
        let catalog = try await Catalog.load("\(demo.url)/openapi.json", client: settings.client)
        return try await runExplorer(settings: settings) { $0.open(catalog) }
    }
    if let url = try webAddress(of: source, under: base, client: settings.client) {
        return try await runExplorer(settings: settings) { $0.open(address: url.absoluteString) }
    }
    let catalog = try await Catalog.load(source, client: settings.client)
    try await runExplorer(settings: settings) { $0.open(catalog) }
}

/// Nil for a file. Without a scheme, `api.yaml` could be a host, so only a port or a path makes it one.
private func webAddress(of source: String, under base: URL?, client: NetworkClient) throws -> URL? {
    guard !source.hasPrefix("file://"), !FileManager.default.fileExists(atPath: source) else { return nil }
    if Address.hasScheme(source) { return try Address.resolve(source, under: base, client: client) }
    return source.contains { $0 == ":" || $0 == "/" } ? Address.whole(source) : nil
}
