import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// Finds an API's description from its address. It asks only that origin, and only with GET.
public struct DescriptionFinder {
    /// A description, and what was decided about it.
    public struct Finding: Sendable {
        /// With its address as the source.
        public let description: APIDescription
        /// The server on the origin that was searched. It is `nil` if the description's own are right as they stand.
        public let baseURL: URL?
        /// What the user has to be told, a sentence each.
        public let notes: [String]
    }

    /// Where the common frameworks serve their descriptions, and then their pages of documentation.
    private static let usualPaths: [String] = [
        "openapi.json", "openapi.yaml", "swagger.json", "swagger.v1.json", "v3/api-docs", "v2/api-docs",
        "swagger/v1/swagger.json", "openapi/v1.json", "q/openapi", "api/schema/", "api-json", "api-docs", "docs-json",
        "api/openapi.json", "api/v1/openapi.json", "api/swagger.json", "docs/openapi.json", "swagger/doc.json",
        "apispec_1.json", "spec.json", "documentation/json", "openapi", "openapi.yml", "swagger.yaml",
        "docs", "redoc", "swagger", "swagger-ui", "swagger-ui.html", "api/docs", "api/swagger", "apidocs",
    ]
    private static let mostRequests: Int = 200
    private static let mostLinks: Int = 12

    private let start: URL
    private let session: Session
    private let client: NetworkClient
    /// Each with the number of links and redirects that led to it.
    private var pending: [(url: URL, depth: Int)] = []
    private var asked: Set<URL> = []
    private var refusals: Int = 0
    /// What was passed over, to tell if nothing is found.
    private var remarks: [String] = []

    /// Searches from `start`, which may be the description's own address.
    /// - Throws: `ApplicationError` if there is none, and the `NetworkError` if the server cannot be reached.
    public static func find(from start: URL, in session: Session) async throws -> Finding {
        var finder = DescriptionFinder(start, in: session)
        return try await finder.search()
    }

    private init(_ start: URL, in session: Session) {
        var session = session
        session.startURL = start
        var client = DescriptionLoader.client(for: start, in: session, waitsForRefusal: false)
        client.interceptors.removeAll { $0 is RetryInterceptor }
        client.limits.maxRedirects = 0
        client.limits.timeout = client.limits.timeout ?? .seconds(30)
        self.start = start
        self.session = session
        self.client = client
        let folders = start.folders
        let guesses = folders.flatMap { folder in Self.usualPaths.compactMap { URL(address: $0, relativeTo: folder) } }
        pending = ([start] + guesses + folders).map { ($0, 0) }
    }

    private mutating func search() async throws -> Finding {
        while !pending.isEmpty, asked.count < Self.mostRequests {
            let (url, depth) = pending.removeFirst()
            guard asked.insert(url).inserted, let response = try await fetch(url) else { continue }
            if response.isSuccess, Catalog.isDescription(response.body) {
                do {
                    return finding(try await catalog(in: response, from: url), at: url)
                } catch let error as CatalogError where url != start {
                    remarks.append("\(error)")
                }
            }
            if Diagnosis.isRefusal(status: response.status) { refusals += 1 }
            if depth < 5 { follow(linksIn: response, from: url, depth: depth + 1) }
        }
        throw ApplicationError(failure.joined(separator: "\n"))
    }

    /// It is cached at once, since `login` may need a description that is shown only with the headers given here.
    private func catalog(in response: NetworkResponse, from url: URL) async throws -> Catalog {
        var client = DescriptionLoader.client(for: url, in: session, waitsForRefusal: false)
        let copies = try? session.storage.descriptionCopies()
        let cache = copies.map { DescriptionCache($0, asksServer: true, warn: session.settings.warn) }
        cache?.remember(response, from: url.absoluteString)
        if let cache { client.interceptors.insert(cache, at: 0) }
        let catalog = try await Catalog.load(response.body, from: url, client: client)
        cache?.keepCopies()
        return catalog
    }

    /// `nil` if only this address is at fault.
    private func fetch(_ url: URL) async throws -> NetworkResponse? {
        let accept: HTTPHeaders = ["Accept": "application/json, application/yaml;q=0.9, text/html;q=0.8, */*;q=0.7"]
        do {
            return try await client.response(for: BasicRequest(url: url, headers: accept))
        } catch let error as NetworkError
            where url != start && [.tooLarge, .invalidResponse, .connectionLost].contains(error.kind)
        {
            return nil
        }
    }

    private mutating func follow(linksIn response: NetworkResponse, from url: URL, depth: Int) {
        let redirect = (300..<400).contains(response.status) ? response.headers.values(for: "Location") : []
        let links = (redirect + DescriptionLinks.all(in: response)).compactMap { URL(address: $0, relativeTo: url) }
        let own = links.filter { $0.origin == start.origin && !asked.contains($0) }
        pending.insert(contentsOf: own.prefix(Self.mostLinks).map { ($0, depth) }, at: 0)
        if let foreign = links.first(where: { $0.isHTTP && $0.origin != start.origin }), url == start || own.isEmpty {
            remarks.append("\(shown(url)) points to \(shown(foreign)), which was not asked: it is another server.")
        }
    }

    private var failure: [String] {
        var lines = ["No description was found on \(shown(start)), at any of \(asked.count) addresses."]
        lines += remarks.prefix(3)
        if refusals > 0 { lines.append("\(refusals) of them asked for credentials, which -H can give.") }
        return lines + ["Give the address or the file of the description itself."]
    }

    /// Whoever gives a server's address wants calls to go there, even if its description names the production one.
    private func finding(_ catalog: Catalog, at url: URL) -> Finding {
        let description = APIDescription(catalog, source: url.absoluteString)
        let servers = catalog.servers.compactMap(\.url)
        let own = servers.first { $0.origin == start.origin }
        let hasOneServer = Set(catalog.endpoints.map { try? $0.baseURL() }).count < 2
        guard url != start, hasOneServer else { return Finding(description: description, baseURL: nil, notes: []) }
        if let own { return Finding(description: description, baseURL: own, notes: []) }
        let path = servers.first?.path(percentEncoded: true) ?? ""
        let base = URL(address: "/" + path.drop { $0 == "/" }, relativeTo: start)
        let named = catalog.servers.first?.address ?? "no server"
        let note = "The description names \(named). Calls go to the server that you gave, unless --base names another."
        return Finding(description: description, baseURL: base, notes: [note])
    }

    private func shown(_ url: URL) -> String { Redactor().url(url) }
}

extension URL {
    /// This address as a folder, and each folder above it up to the root. Of a deep one, only the top four.
    var folders: [URL] {
        let segments = path(percentEncoded: true).split(separator: "/")
        let depths = [segments.count] + (0..<min(segments.count, 3)).reversed()
        return depths.compactMap { URL(address: segments.prefix($0).map { "/" + $0 }.joined() + "/", relativeTo: self) }
    }
}
