import LibrettoPlumbing

/// Picks the proxy for an address, from the options and the environment as it was when the engine was made.
package struct ProxyRules: Sendable {
    private let fixed: String?
    private let http: String?
    private let https: String?
    private let exceptions: [String]

    package init(_ options: ConnectionOptions, environment: [String: String]) {
        let variables = options.proxy.followsEnvironment && options.unixSocket == nil ? environment : [:]
        func first(_ names: String...) -> String? { names.compactMap { variables[$0]?.trimmed }.first { !$0.isEmpty } }
        fixed = options.proxy.address
        // Not HTTP_PROXY: under CGI, a request's Proxy header sets that one.
        http = first("http_proxy", "all_proxy", "ALL_PROXY")
        https = first("https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY")
        exceptions = (first("no_proxy", "NO_PROXY") ?? "").lowercased().split { $0 == "," || $0 == " " }
            .map(String.init)
    }

    /// The proxy's address, or `nil` to go directly.
    package func proxy(for url: URL) -> String? {
        if let fixed { return fixed }
        guard let proxy = url.isSecure ? https : http else { return nil }
        let host = HostName(url)
        if host.isLoopback || exceptions.contains(where: { Self.matches($0, host, port: url.effectivePort) }) {
            return nil
        }
        return proxy.contains("://") ? proxy : "http://" + proxy
    }

    private static func matches(_ pattern: String, _ host: HostName, port: Int) -> Bool {
        if pattern == "*" { return true }
        if case (let network, let bits?) = pattern.cut(at: "/") {
            return Int(bits).map { host.isInside(HostName(network), bits: $0) } ?? false
        }
        var name = pattern[...]
        if name.hasSuffix(":\(port)"), HostName(pattern).address == nil { name = name.dropLast(":\(port)".count) }
        return host.isWithin(HostName(String(name.drop { $0 == "*" || $0 == "." })))
    }
}
