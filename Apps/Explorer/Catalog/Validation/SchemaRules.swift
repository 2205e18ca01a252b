/// The schemas that a reply is held to, each read once, with only the keywords that are checked.
struct SchemaRules {
    struct Rule {
        /// Empty if any will do.
        var types: [String] = []
        /// `nil` unless the schema says in so many words whether it may be `null`.
        var isNullable: Bool?
        var isWriteOnly: Bool = false
        var choices: Set<JSON>?
        /// The choices as text, since YAML turns an unquoted `1` into a number.
        var choiceTexts: Set<String> = []
        var choiceSummary: String = ""
        var required: [String] = []
        var properties: [String: Int] = [:]
        var otherMembers: Int?
        var items: Int?
        /// How many elements at the start `items` leaves to `prefixItems`.
        var prefixCount: Int = 0
        /// Its `$ref` and its `allOf`.
        var parts: [Int] = []
        /// Its `oneOf` and its `anyOf`.
        var alternatives: [[Int]] = []
    }

    private static let knownTypes: Set<String> = ["string", "integer", "number", "boolean", "array", "object", "null"]

    private var nodes: [Node] = []
    private var rules: [Rule?] = []
    private var referenced: [String: Int] = [:]
    /// Whether a reference led nowhere, so that what it stands for was not checked.
    private(set) var hasBrokenReference: Bool = false

    mutating func add(_ node: Node) -> Int {
        nodes.append(node)
        rules.append(nil)
        return nodes.count - 1
    }

    mutating func rule(_ id: Int) -> Rule {
        if let rule = rules[id] { return rule }
        let rule = read(nodes[id])
        rules[id] = rule
        return rule
    }

    /// The rules with all their parts and alternatives, each once and after those that it is made of.
    mutating func expanding(_ ids: [Int]) -> [Int] {
        var order: [Int] = []
        var seen: Set<Int> = []
        var pending = ids.map { (id: $0, isDone: false) }
        while let (id, isDone) = pending.popLast() {
            if isDone { order.append(id) }
            guard !isDone, seen.insert(id).inserted else { continue }
            let rule = rule(id)
            pending += [(id, true)] + (rule.parts + rule.alternatives.joined()).map { ($0, false) }
        }
        return order
    }

    private mutating func read(_ node: Node) -> Rule {
        var rule = Rule()
        let json = node.json
        rule.isNullable = (json["nullable"].present ?? json["x-nullable"].present)?.isTrue
        rule.isWriteOnly = json["writeOnly"].isTrue
        if let link = node.reference {
            if referenced[link.id] == nil, let target = node.target(of: link) { referenced[link.id] = add(target) }
            if let id = referenced[link.id] { rule.parts = [id] } else { hasBrokenReference = true }
            if node.files.referencesStandAlone { return rule }
        }
        // YAML reads an unquoted `null` in a list of types as no text.
        let types = json["type"].texts + (json["type"].elements.contains(where: \.isNull) ? ["null"] : [])
        if types.allSatisfy(Self.knownTypes.contains) { rule.types = types }
        if let choices = json["const"].exists ? [json["const"]] : json["enum"].array, !choices.isEmpty {
            rule.choices = Set(choices)
            rule.choiceTexts = Set(choices.compactMap(\.scalarText))
            rule.choiceSummary = choices.map { String($0.text().prefix(40)) }.listed(limit: 6)
        }
        rule.required = json["required"].elements.compactMap(\.scalarText)
        for (name, member) in node["properties"].members { rule.properties[name] = add(member) }
        if json["additionalProperties"].kind == .object, !json["patternProperties"].exists {
            rule.otherMembers = add(node["additionalProperties"])
        }
        if json["items"].kind == .object { rule.items = add(node["items"]) }
        rule.prefixCount = json["prefixItems"].count
        rule.parts += node["allOf"].elements.map { add($0) }
        rule.alternatives = ["oneOf", "anyOf"].map { node[$0].elements.map { add($0) } }.filter { !$0.isEmpty }
        return rule
    }
}
