import Libretto
import LibrettoPlumbing

/// Addresses as people type them.
public enum TypedAddress {
    /// No host ends in one of these, so `items.json` is a path.
    private static let fileEndings: Set<String> = [
        "json", "jsonl", "ndjson", "csv", "xml", "yaml", "yml", "txt", "html",
    ]

    /// Whether the text starts with something like `https://`.
    public static func hasScheme(_ text: String) -> Bool { text.drop(while: \.isLetter).hasPrefix("://") }

    /// A whole address. Without a scheme, this machine gets http, and a host with a dot or a port gets https.
    public static func url(_ text: String) -> URL? {
        let text = text.trimmed
        if hasScheme(text) { return checked(text) }
        guard let secure = checked("https://" + text), let host = secure.host()?.lowercased() else { return nil }
        if isThisMachine(host) { return checked("http://" + text) }
        if let ending = host.pieces(between: ".").last, fileEndings.contains(ending) { return nil }
        return secure.port != nil || (host.contains(".") && !host.hasPrefix(".")) ? secure : nil
    }

    /// `path`, which may have a query, below the path of `base` and after its query.
    public static func joining(_ path: String, to base: String) -> String {
        let (root, baseQuery) = base.cut(at: "#").head.cut(at: "?")
        let (ownPath, ownQuery) = path.cut(at: "#").head.cut(at: "?")
        var text = root
        if !ownPath.isEmpty {
            while text.hasSuffix("/") { text.removeLast() }
            text += "/" + ownPath.drop { $0 == "/" }
        }
        let queries = [baseQuery, ownQuery].compactMap { $0 }.filter { !$0.isEmpty }
        return queries.isEmpty ? text : text + "?" + queries.joined(separator: "&")
    }

    /// A proxy's address. Proxies speak plain http unless they say otherwise.
    public static func proxy(_ text: String) -> URL? { URL(address: text.contains("://") ? text : "http://" + text) }

    /// The address that the source of a description stands for, or `nil` if it is a file.
    ///
    /// Without a scheme, `api.yaml` could be a host, so only a port or a path makes it one, and only if it leads to
    /// nothing on the disk.
    public static func url(ofSource source: String) throws -> URL? {
        if source.hasPrefix("file://") { return nil }
        if hasScheme(source) {
            guard let url = url(source) else { throw UsageError(explanation) }
            return url
        }
        let start = source.cut(at: "/").head
        let isOnDisk = start.isEmpty || FileManager.default.fileExists(atPath: start)
        return !isOnDisk && source.contains(where: ":/".contains) ? url(source) : nil
    }

    /// What to say when `url` gives `nil`.
    public static let explanation: String = "The URL must start with http:// or https:// and name a host."

    private static func checked(_ text: String) -> URL? {
        guard let url = URL(address: text), url.isHTTP, url.port ?? 0 < 65536 else { return nil }
        return url
    }

    private static func isThisMachine(_ host: String) -> Bool {
        let labels = host.pieces(between: ".")
        let isLoopback = labels[0] == "127" && labels.allSatisfy { UInt32($0) != nil }
        return isLoopback || labels.last == "localhost" || ["::1", "[::1]", "0.0.0.0"].contains(host)
    }
}
