extension URL {
    /// The scheme, host and port of an HTTP or HTTPS address, and `nil` for any other.
    public var webOrigin: String? {
        guard let scheme = scheme?.lowercased(), scheme == "http" || scheme == "https",
            let host = host(percentEncoded: true), !host.isEmpty
        else { return nil }
        return "\(scheme)://\(host.lowercased()):\(port ?? (scheme == "https" ? 443 : 80))"
    }

    /// A file's path, or an address without its secrets.
    var displayName: String { isFileURL ? path(percentEncoded: false) : Redactor().url(self) }
}
