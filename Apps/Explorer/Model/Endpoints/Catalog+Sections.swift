import ExplorerCatalog

/// Endpoints under one heading.
struct Section {
    let name: String
    let docs: String
    let endpoints: [Endpoint]
}

extension Catalog {
    /// By tag. A long list without tags goes by the first part of the path that differs.
    var sections: [Section] {
        guard endpoints.count > 30, endpoints.allSatisfy(\.tags.isEmpty) else {
            return groups.map { Section(name: $0.tag.name, docs: $0.tag.docs, endpoints: $0.endpoints) }
        }
        let paths = endpoints.map { $0.path.split(separator: "/") }
        let shared = paths.map { zip($0, paths[0]).prefix { $0 == $1 }.count }.min() ?? 0
        let names = paths.map { String($0.dropFirst(shared).first ?? $0.last ?? "/") }
        return Dictionary(grouping: endpoints.indices) { names[$0] }.sorted { $0.key < $1.key }.map { name, indices in
            Section(name: name, docs: "", endpoints: indices.map { endpoints[$0] })
        }
    }
}
