/// The `oneOf` or `anyOf` of one schema object.
struct SchemaAlternatives: Sendable {
    /// Without those that only allow `null`.
    private(set) var options: [JSON] = []
    private(set) var hasNull: Bool = false
    /// The ids of the references among them that lead to an `allOf`, as a subtype's does.
    private(set) var subtypes: Set<String> = []

    init(of node: Node) {
        for option in node["oneOf"].json.exists ? node["oneOf"].elements : node["anyOf"].elements {
            let json = option.resolved.json
            if json["type"].string == "null" || json["type"].isNull || json["enum"] == [.null] {
                hasNull = true
                continue
            }
            options.append(option.json)
            if let link = option.reference, json["allOf"].exists { subtypes.insert(link.id) }
        }
    }
}
