import LibrettoPlumbing

extension Catalog {
    /// Its `warnings`, and one for each security scheme and each WebSocket that a generated client lacks.
    public var generatorWarnings: [String] {
        let unsupported = securitySchemes.filter { $0.kind.slot == nil }
        return warnings
            + unsupported.map { "The client has no credential for the scheme '\($0.name)'. Add an interceptor for it." }
            + endpoints.filter { $0.saved?.opensSocket == true }.map { "'\($0.id)' is a WebSocket, and gets no route." }
    }

    /// The operations that have one of the names or one of the tags, or all if none is given.
    ///
    /// It throws for a name or a tag that the description lacks.
    public func endpoints(named names: [String], orTagged tags: [String]) throws -> [Endpoint] {
        var chosen = try names.map(endpoint(named:))
        for tag in tags {
            let tagged = endpoints.filter { $0.tags.contains(tag) }
            guard !tagged.isEmpty else {
                let all = Set(endpoints.flatMap(\.tags)).sorted()
                let known = all.isEmpty ? "It has no tags." : "Its tags are \(all.joined(separator: ", "))."
                throw UsageError("The description has no operation with the tag '\(tag)'. \(known)")
            }
            chosen += tagged
        }
        return chosen.isEmpty ? endpoints : chosen
    }
}
