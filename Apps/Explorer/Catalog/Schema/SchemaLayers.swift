/// The objects that together make one schema: itself, what it refers to, and the parts of its `allOf`.
struct SchemaLayers: Sendable {
    /// Nearest first, so that the first to have a keyword decides.
    private(set) var nodes: [Node] = []
    /// The same objects, each after those that it builds on.
    private(set) var inheritedFirst: [Node] = []
    /// The component that the schema stands for, if it adds no members of its own.
    private(set) var reference: Reference?
    /// An identity for a schema that builds on components without standing for one.
    private(set) var composedID: String?
    private(set) var alternatives: [Node] = []
    private(set) var allowsNull: Bool = false

    init(_ roots: [Node]) {
        var seen: Set<String> = []
        var pending: [(node: Node, source: Reference?, isDone: Bool)] = roots.reversed().map { ($0, nil, false) }
        while let (written, source, isDone) = pending.popLast() {
            if isDone { inheritedFirst.append(written) }
            guard !isDone, written.json.kind == .object else { continue }
            let node = Self.withoutIgnoredKeywords(written)
            nodes.append(node)
            var parts = node["allOf"].elements
            let own = node.files.alternatives(of: node, at: source)
            allowsNull = allowsNull || own.hasNull
            if own.options.count == 1 {
                parts += own.options.map(node.with)
            } else if alternatives.isEmpty, !own.options.isEmpty, !seen.contains(where: own.subtypes.contains) {
                // `Cat: allOf [Pet]` is one of the alternatives of `Pet`, and has none itself.
                alternatives = own.options.map(node.with)
            }
            pending += [(node, source, true)] + parts.reversed().map { ($0, nil, false) }
            if let link = node.reference, seen.insert(link.id).inserted, let target = node.target(of: link) {
                pending.append((target, link, false))
            }
        }
        reference = roots.lazy.compactMap(Self.component).first
        if reference == nil, !seen.isEmpty {
            composedID = roots.map { "\($0.document)#\($0.json.path)" }.joined(separator: " ")
        }
    }

    /// Where the version says to ignore what stands beside a `$ref`, that is done for the keywords which would refuse or
    /// retype a value. Authors rely on the others, such as `description` and `nullable`, all the same.
    private static func withoutIgnoredKeywords(_ node: Node) -> Node {
        guard node.files.referencesStandAlone, node.json["$ref"].string != nil, node.json.count > 1 else { return node }
        let ignored: Set<String> = ["type", "format", "enum", "const", "required", "items", "additionalProperties"]
        guard node.json.keys.contains(where: ignored.contains) else { return node }
        return node.with(JSON(members: node.json.members.filter { !ignored.contains($0.key) }))
    }

    /// Looks through the wrappers that only annotate a reference, such as `allOf: [$ref]` beside a description.
    private static func component(of root: Node) -> Reference? {
        var node = root
        while !node.json["properties"].exists {
            if let link = node.reference { return node.target(of: link) == nil ? nil : link }
            let parts = (node["allOf"].elements + SchemaAlternatives(of: node).options.map(node.with)).filter { part in
                ["$ref", "properties", "allOf", "oneOf", "anyOf", "type"].contains { part.json[$0].exists }
            }
            guard parts.count == 1 else { break }
            node = parts[0]
        }
        return nil
    }
}
