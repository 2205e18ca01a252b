import LibrettoPlumbing

extension Catalog {
    /// The operation whose path fits below its server's, with the fewest parameters. `nil` if two fit equally.
    public func endpoint(for request: NetworkRequest, baseURL: URL?) -> Endpoint? {
        func segments(_ path: String) -> [Substring] { path.split(separator: "/") }
        let sent = segments(request.url.pathText(escaped: true))
        let candidates = paths.value.candidates(for: sent.map(\.unescaped)).map { endpoints[$0] }
        let fitting = candidates.filter { $0.method == request.method }.compactMap { endpoint -> (Endpoint, Int)? in
            let own = segments(endpoint.path)
            let roots = endpoint.servers.map { URL(string: $0.address)?.path ?? "" } + [baseURL?.path].compactMap { $0 }
            guard (roots.isEmpty ? [""] : roots).contains(where: { segments($0) == Array(sent.dropLast(own.count)) }),
                own.count <= sent.count
            else { return nil }
            var literalCount = 0
            for (pattern, segment) in zip(own, sent.suffix(own.count)) {
                let literals = PlaceholderText(String(pattern)).pieces.filter { !$0.isName }.map(\.text)
                let text = segment.unescaped
                let fits = text.hasPrefix(literals[0]) && text.hasSuffix(literals[literals.count - 1])
                guard
                    literals.count == 1
                        ? text == literals[0] : fits && literals.allSatisfy({ $0.isEmpty || text.contains($0) })
                else { return nil }
                literalCount += literals.joined().count
            }
            return (endpoint, literalCount)
        }
        let most = fitting.map(\.1).max()
        let best = fitting.filter { $0.1 == most }
        return best.count == 1 ? best[0].0 : nil
    }
}
