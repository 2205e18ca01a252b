import Libretto

/// Addresses as people type them.
enum Address {
    /// A whole address. Without a scheme, this machine gets http, and a dotted host https.
    static func whole(_ text: String) -> URL? {
        var text = text
        if !hasScheme(text) {
            let host = text.hasPrefix("[::1]") ? "localhost" : String(text.prefix { !":/?".contains($0) })
            let isLocal = host == "localhost" || host.hasPrefix("127.")
            guard isLocal || (host.contains(".") && !host.hasPrefix(".")) else { return nil }
            text = (isLocal ? "http://" : "https://") + text
        }
        guard let url = URL(address: text), (try? NetworkRequest(url: url).validate()) != nil, url.port ?? 0 < 65536
        else { return nil }
        return url
    }

    /// A whole address, or a path under `base`.
    static func resolve(_ text: String, under base: URL?, client: NetworkClient) throws -> URL {
        if let base, !hasScheme(text) {
            var route = BasicRequest(path: RoutePath(stringLiteral: text))
            route.baseURL = base
            return try client.request(for: route).url
        }
        guard let url = whole(text) else {
            throw Failure.usage(
                "The URL must start with http:// or https:// and name a host, or be a path under --base.")
        }
        return url
    }

    static func hasScheme(_ text: String) -> Bool { text.drop(while: \.isLetter).hasPrefix("://") }
}
