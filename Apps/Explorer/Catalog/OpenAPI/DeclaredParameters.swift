/// The parameter objects of an operation together with those of its path, which its own replace.
struct DeclaredParameters {
    let nodes: [Node]
    private let path: String

    init(_ own: Node, shared: Node?, path: String) {
        self.path = path
        func key(_ node: Node) -> [String] {
            [node.text("in"), node.text("in") == "header" ? node.text("name").lowercased() : node.text("name")]
        }
        let own = own.resolved.elements.map(\.resolved)
        let replaced = Set(own.map(key))
        let inherited = (shared?.resolved.elements ?? []).map(\.resolved).filter { !replaced.contains(key($0)) }
        nodes = (inherited + own).unique(by: key)
    }

    /// The parameters outside the body, those of the path first. `refine` adds what differs between the versions.
    func parameters(refine: (inout Endpoint.Parameter, Node) -> Void) -> [Endpoint.Parameter] {
        let declared = nodes.compactMap { node -> Endpoint.Parameter? in
            guard let place = Endpoint.Place(rawValue: node.text("in").lowercased()), place != .body,
                place != .variable, !node.text("name").isEmpty
            else { return nil }
            var parameter = Endpoint.Parameter(name: node.text("name"), place: place)
            parameter.docs = node.text("description")
            parameter.isRequired = place == .path || node.json["required"].isTrue
            parameter.isDeprecated = node.json["deprecated"].isTrue
            refine(&parameter, node)
            return parameter
        }
        let inPath = Template(path).names.map { name in
            declared.first { $0.place == .path && $0.name == name } ?? Endpoint.Parameter(name: name, place: .path)
        }
        return inPath + declared.filter { $0.place != .path }
    }
}
