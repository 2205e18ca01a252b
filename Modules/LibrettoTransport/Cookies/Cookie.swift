import LibrettoCore
import LibrettoPlumbing

/// One cookie, with the rules of RFC 6265 for where it may come from and go.
struct Cookie: Sendable {
    let name: String
    let value: String
    private(set) var domain: HostName
    private(set) var path: String
    private(set) var isHostOnly: Bool = true
    private(set) var isSecure: Bool = false
    var expiry: Date?

    /// Reads a `Set-Cookie` value. `nil` if it is malformed, or is not one that `url` may set.
    init?(_ header: String, from url: URL, now: Date) {
        let pieces = header.pieces(between: ";")
        guard header.utf8.count <= 4096, !header.utf8.contains(where: { ($0 < 0x20 && $0 != 0x09) || $0 == 0x7F }),
            case (let name, let value?)? = pieces.first?.cut(at: "="), !name.trimmed.isEmpty
        else { return nil }
        self.name = name.trimmed
        self.value = value.trimmed
        var attributes: [String: String] = [:]
        for (key, value) in pieces.dropFirst().map({ $0.cut(at: "=") }) {
            attributes[key.trimmed.lowercased()] = value?.trimmed ?? ""
        }

        let host = HostName(url)
        domain = host
        if let text = attributes["domain"]?.drop(while: { $0 == "." }), !text.isEmpty {
            domain = HostName(String(text))
            let isShared = Self.isPublicSuffix(domain)
            guard host.isWithin(domain), !isShared || domain == host else { return nil }
            isHostOnly = isShared
        }
        let folder = URLParts(url).path.pieces(between: "/").dropLast().joined(separator: "/")
        path = attributes["path"].flatMap { $0.hasPrefix("/") ? $0 : nil } ?? (folder.isEmpty ? "/" : folder)
        isSecure = attributes["secure"] != nil
        let age = attributes["max-age"].flatMap { Int64($0) }
        expiry = age.map { now + Double($0) } ?? attributes["expires"].flatMap(HTTPDate.parse)

        let prefix = self.name.lowercased()
        if isSecure ? !url.isSecure : prefix.hasPrefix("__secure-") || prefix.hasPrefix("__host-") { return nil }
        if prefix.hasPrefix("__host-"), !isHostOnly || path != "/" { return nil }
    }

    /// A `Set-Cookie` value that makes this cookie again, but for its lifetime.
    var header: String {
        let attributes = ["Path=\(path)", isHostOnly ? nil : "Domain=\(domain.text)", isSecure ? "Secure" : nil]
        return (["\(name)=\(value)"] + attributes.compactMap { $0 }).joined(separator: "; ")
    }

    func isExpired(at now: Date) -> Bool { expiry.map { $0 <= now } ?? false }

    func replaces(_ other: Cookie) -> Bool {
        name == other.name && domain == other.domain && path == other.path && isHostOnly == other.isHostOnly
    }

    func applies(to host: HostName, path target: String, isSecure secure: Bool) -> Bool {
        guard isHostOnly ? host == domain : host.isWithin(domain), secure || !isSecure else { return false }
        return target == path || target.utf8.starts(with: (path.hasSuffix("/") ? path : path + "/").utf8)
    }

    /// Top-level names, and the usual second level under a country's, such as `co.uk`. It is not the full list.
    private static func isPublicSuffix(_ domain: HostName) -> Bool {
        let labels = domain.text.pieces(between: ".")
        let registries = ["ac", "co", "com", "edu", "go", "gov", "ne", "net", "or", "org"]
        return labels.count == 1 || (labels.count == 2 && labels[1].count == 2 && registries.contains(labels[0]))
    }
}
