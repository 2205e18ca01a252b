/// The parameter objects of an operation together with those of its path, which its own replace.
struct DeclaredParameters {
    let nodes: [Node]
    private let path: String
    private let schemes: [SecurityScheme]

    init(_ own: Node, shared: Node?, path: String, schemes: [SecurityScheme]) {
        self.path = path
        self.schemes = schemes
        func key(_ node: Node) -> [String] {
            let place = node.text("in")
            let name = node.text("name")
            return [place, place == "header" ? name.lowercased() : name]
        }
        let own = own.resolved.elements.map(\.resolved)
        let replaced = Set(own.map(key))
        let inherited = (shared?.resolved.elements ?? []).map(\.resolved).filter { !replaced.contains(key($0)) }
        nodes = (inherited + own).unique(by: key)
    }

    /// What is in `list` and cannot be sent. A broken reference is not counted, since `brokenReferences` has it.
    static func problems(in list: Node, isSwagger: Bool) -> [String] {
        guard list.json.present != nil else { return [] }
        let list = list.resolved
        guard list.json.kind == .array || list.reference != nil else { return ["a \"parameters\" that is not a list"] }
        let commonPlaces = ["query", "path", "header", "cookie"]
        let places = commonPlaces + (isSwagger ? ["body", "formData"] : ["querystring"])
        return list.elements.compactMap { written in
            let node = written.json["in"].exists ? written : written.resolved
            let place = node.text("in")
            if places.contains(place) || commonPlaces.contains(place.lowercased()) {
                return place == "body" || !node.text("name").isEmpty ? nil : "a \(place) parameter with no name"
            }
            guard node.reference == nil else { return nil }
            if place.isEmpty, let link = written.json["$ref"].string {
                return "a reference to \(link), which is not a parameter"
            }
            return "a parameter '\(node.text("name"))' with " + (place.isEmpty ? "no \"in\"" : "\"in: \(place)\"")
        }
    }

    /// The references that stand for `node` or for its elements, and lead nowhere.
    static func brokenReferences(in node: Node) -> [String] {
        ([node] + node.resolved.elements).compactMap { $0.resolved.json["$ref"].string }
    }

    /// The path parameters that the path has no place for.
    var misplaced: [String] {
        let placed = Set(pattern.slots.map(\.name))
        return pathNames.filter { !placed.contains($0) }
    }

    private var pathNames: [String] { nodes.filter { $0.text("in").lowercased() == "path" }.map { $0.text("name") } }
    private var pattern: DescribedPath { DescribedPath(path, declared: Set(pathNames)) }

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
            parameter.spansSegments = ["x-ms-skip-url-encoding", "x-multi-segment"].contains { node.json[$0].isTrue }
            refine(&parameter, node)
            if schemes.contains(where: { $0.supplies(parameter) }) { parameter.isRequired = false }
            return parameter
        }
        let inPath = pattern.slots.map { slot in
            let described = declared.first { $0.place == .path && $0.name == slot.name }
            var parameter = described ?? Endpoint.Parameter(name: slot.name, place: .path)
            parameter.spansSegments = parameter.spansSegments || slot.spansSegments
            parameter.writtenName = slot.written == slot.name ? nil : slot.written
            return parameter
        }
        return inPath + declared.filter { $0.place != .path }
    }
}
