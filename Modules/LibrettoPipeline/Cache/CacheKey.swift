import LibrettoPlumbing

/// Names a stored response by digests, so that neither addresses nor credentials are kept.
struct CacheKey: Hashable, Sendable {
    /// The address without its credentials: what a write invalidates, for every user.
    let resource: String
    /// The whole address and the headers, since any of them may say who is asking.
    let variant: String

    private static let cacheHeaders: Set<String> = ["cache-control", "pragma", "if-none-match", "if-modified-since"]

    /// `ignored` holds header names in lower case.
    init(_ request: NetworkRequest, connection: [String], ignoring ignored: Set<String>) {
        let names = Set(request.headers.map { $0.name.lowercased() }).subtracting(Self.cacheHeaders).subtracting(
            ignored)
        resource = Self.resource(at: request.url, secretNames: request.secretNames)
        variant = Self.digest([URLParts(request.url).text, Self.digest(of: names, in: request)] + connection)
    }

    static func resource(at url: URL, secretNames: Set<String>) -> String {
        let parts = URLParts(url)
        let query = parts.queryPieces.filter { !secretNames.contains(PercentEncoding.unescape($0.cut(at: "=").head)) }
        return digest([url.origin, parts.path.isEmpty ? "/" : parts.path] + query)
    }

    /// Equal for two requests exactly when they agree on the headers of these names.
    static func digest(of names: Set<String>, in request: NetworkRequest) -> String {
        digest(names.sorted().flatMap { name in [name, request.headers[name].map { "=" + $0 } ?? ""] })
    }

    /// Each part has its length before it, so that no two lists run together into the same text.
    private static func digest(_ parts: [String]) -> String {
        SHA256.hex(of: parts.flatMap { Array("\($0.utf8.count):\($0)".utf8) })
    }
}
