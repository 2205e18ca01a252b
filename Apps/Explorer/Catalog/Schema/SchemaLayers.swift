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
        var pending = roots.reversed().map { (node: $0, isDone: false) }
        while let (node, isDone) = pending.popLast() {
            if isDone { inheritedFirst.append(node) }
            guard !isDone, node.json.kind == .object else { continue }
            nodes.append(node)
            var parts = node["allOf"].elements
            let (options, hasNull) = Self.options(of: node)
            allowsNull = allowsNull || hasNull
            // `Cat: allOf [Pet]` is one of the alternatives of `Pet`, and has none itself.
            let isChosen = options.contains { option in
                guard let link = option.reference else { return false }
                return seen.contains(link.id) && option.resolved.json["allOf"].exists
            }
            if options.count == 1 {
                parts += options
            } else if alternatives.isEmpty, !isChosen {
                alternatives = options
            }
            if let link = node.reference, seen.insert(link.id).inserted, let target = node.target(of: link) {
                parts.insert(target, at: 0)
            }
            pending += [(node, true)] + parts.reversed().map { ($0, false) }
        }
        reference = roots.lazy.compactMap(Self.component).first
        if reference == nil, !seen.isEmpty {
            composedID = roots.map { "\($0.document)#\($0.json.path)" }.joined(separator: " ")
        }
    }

    private static func options(of node: Node) -> (options: [Node], hasNull: Bool) {
        let all = node["oneOf"].json.exists ? node["oneOf"].elements : node["anyOf"].elements
        let options = all.filter { option in
            let json = option.resolved.json
            return json["type"].string != "null" && !json["type"].isNull && json["enum"] != [.null]
        }
        return (options, options.count < all.count)
    }

    /// Looks through the wrappers that only annotate a reference, such as `allOf: [$ref]` beside a description.
    private static func component(of root: Node) -> Reference? {
        var node = root
        while !node.json["properties"].exists {
            if let link = node.reference { return node.target(of: link) == nil ? nil : link }
            let parts = (node["allOf"].elements + options(of: node).options).filter { part in
                ["$ref", "properties", "allOf", "oneOf", "anyOf", "type"].contains { part.json[$0].exists }
            }
            guard parts.count == 1 else { break }
            node = parts[0]
        }
        return nil
    }
}
