extension Catalog {
    /// The request that a call awaits under this name.
    public func endpoint(awaitedAs name: String) -> Endpoint? {
        endpointsGivingValues[name] ?? endpoints.first { $0.id == name }
    }

    /// `spec` without the `NAME=VALUE`s that are only for the requests that it may need.
    public func keepingOwnValues(of spec: CallSpec) -> CallSpec {
        guard let endpoint = spec.endpoint else { return spec }
        var others: Set<String> = []
        var seen: Set<String> = []
        var pending = [endpoint]
        while let next = pending.popLast()?.saved {
            let references = next.references + next.checkedReferences
            let signIns = next.allVariables.compactMap(scriptIndex.signIn)
            let all = references.compactMap { endpointsGivingValues[$0.request] } + signIns
            let needed = all.filter { seen.insert($0.id).inserted }
            others.formUnion(needed.flatMap { $0.saved?.givableVariables ?? [] })
            pending += needed
        }
        others.subtract(endpoint.fields.map(\.key) + (endpoint.saved?.givableVariables ?? []))
        var own = spec
        own.values.removeAll { others.contains($0.key.name) }
        return own
    }
}

extension CallSpec {
    /// The call of a request that this one needs, with those of its values that are variables there.
    public func sharingVariables(with endpoint: Endpoint) -> CallSpec {
        let variables = endpoint.saved?.givableVariables ?? []
        var needed = CallSpec(.operation(endpoint))
        needed.values = values.filter { variables.contains($0.key.name) }.map {
            (.parameter(.variable, $0.key.name), $0.text)
        }
        return needed
    }
}
