import LibrettoPlumbing

extension Catalog {
    /// The endpoint with an `id`, an operationId, or a method and path such as `GET /pets/{id}`.
    /// - Throws: `CatalogError`, with the nearest names if none matches and with the choices if several do.
    public func endpoint(named name: String) throws -> Endpoint {
        let loose = Self.loose(name)
        let tests: [(Endpoint) -> Bool] = [
            { $0.id == name },
            { $0.operationID == name || $0.signature == name },
            { $0.operationID?.lowercased() == name.lowercased() || Self.loose($0.signature) == loose },
        ]
        guard let matches = tests.lazy.map({ endpoints.filter($0) }).first(where: { !$0.isEmpty }) else {
            let names = endpoints.flatMap { [$0.operationID, $0.signature].compactMap { $0 } }
            let near = (Spelling.nearest(to: name, among: names) + search(name).prefix(3).map(\.id)).unique { $0 }
            let advice = near.isEmpty ? "`libretto endpoints` lists them." : Spelling.suggestion(Array(near.prefix(3)))
            throw CatalogError(.unknownEndpoint, "The description has no operation '\(name)'. \(advice)")
        }
        guard matches.count == 1 else {
            let choices = matches.map { "'\($0.id)'" }.listed()
            throw CatalogError(.unknownEndpoint, "Several operations match '\(name)'. Name one of \(choices).")
        }
        return matches[0]
    }

    /// Gives each endpoint its operationId if that is unique, or else its method and path, numbered if need be.
    mutating func assignIDs() {
        var uses: [String: Int] = [:]
        for endpoint in endpoints {
            for name in Set([endpoint.operationID, endpoint.signature].compactMap { $0 }) {
                uses[name, default: 0] += 1
            }
        }
        var numbers: [String: Int] = [:]
        for index in endpoints.indices {
            let signature = endpoints[index].signature
            var id = [endpoints[index].operationID, signature].compactMap { $0 }.first { uses[$0] == 1 }
            while id == nil {
                numbers[signature, default: 0] += 1
                let numbered = "\(signature) #\(numbers[signature, default: 0])"
                if uses[numbered] == nil { id = numbered }
            }
            endpoints[index].id = id ?? signature
        }
    }

    /// A method and path without what people vary: the method's case, outer slashes and the names of parameters.
    private static func loose(_ signature: String) -> [String] {
        let (method, path) = signature.singleLine.cut(at: " ")
        return [method.uppercased()] + Template(path ?? "").filled { _ in "{}" }.split(separator: "/").map(String.init)
    }
}
