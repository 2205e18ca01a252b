import LibrettoPlumbing

extension URL {
    /// Reads an address as a user typed it or a server sent it, resolving it against `base`.
    ///
    /// `URL(string:)` escapes existing escapes a second time when it meets a space or a bracket. This keeps them.
    public init?(address text: String, relativeTo base: URL? = nil) {
        var parts = URLParts(text.trimmed)
        parts.path = PercentEncoding.literal.escape(parts.path)
        // Foundation resolves dots only in a reference that has no host of its own.
        if base != nil, !parts.root.isEmpty { parts.removeDotSegments() }
        parts.query = parts.query.map(PercentEncoding.literal.escape)
        guard let url = URL(string: parts.text, relativeTo: base) else { return nil }
        self = url.absoluteURL
    }
}
