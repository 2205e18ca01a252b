import LibrettoPlumbing

/// The schemas that replies are held to. Each is read when a value first reaches it.
final class SchemaRules {
    private var rules: [Int: SchemaRule] = [:]

    /// Rules refer to each other in circles.
    deinit { for rule in rules.values { rule.forget() } }

    func rule(for node: Node) -> SchemaRule {
        if let known = rules[node.json.identity] { return known }
        let rule = SchemaRule(node, in: self)
        rules[node.json.identity] = rule
        return rule
    }
}

/// One schema of a description, and what follows from it together with those that it is made of.
final class SchemaRule {
    let node: Node
    /// The identity of the value that it is being applied to, by which a circle of schemas is noticed.
    var current: Int = 0
    /// Whether a reference that has been read leads to it.
    var isReferredTo: Bool = false
    /// The types of which every value passes, once its keywords have been read.
    private(set) var sureTypes: ValueTypes = []
    private unowned let rules: SchemaRules
    private var knownKeywords: SchemaKeywords?
    private var knownTypes: ValueTypes?
    private var knownNullability: Bool?
    private var knownLayers: [SchemaRule]?

    fileprivate init(_ node: Node, in rules: SchemaRules) {
        self.node = node
        self.rules = rules
    }

    fileprivate func forget() {
        knownKeywords = nil
        knownLayers = nil
    }

    var keywords: SchemaKeywords {
        if let knownKeywords { return knownKeywords }
        let read = SchemaKeywords(node, rules: rules)
        knownKeywords = read
        if read.isPlain { sureTypes = read.types }
        return read
    }

    /// Itself, and all that it reaches through `$ref` and `allOf`.
    var layers: [SchemaRule] {
        if let knownLayers { return knownLayers }
        var found = [self]
        var seen: Set<ObjectIdentifier> = [ObjectIdentifier(self)]
        var index = 0
        while index < found.count {
            found += found[index].keywords.parts.filter { seen.insert(ObjectIdentifier($0)).inserted }
            index += 1
        }
        knownLayers = found
        return found
    }

    /// The types that a value has to be among, by `type` alone.
    var types: ValueTypes {
        if let knownTypes { return knownTypes }
        knownTypes = .all
        guard !CallStack.isNearlyFull else { return .all }
        var types = keywords.parts.reduce(keywords.types) { $0.intersection($1.types) }
        for group in keywords.alternatives { types.formIntersection(ValueTypes(group.options.map(\.types))) }
        knownTypes = types
        return types
    }

    /// Authors put `nullable` beside an `allOf` and inside it, and mean the whole either way.
    var isNullable: Bool {
        if knownNullability == nil { knownNullability = layers.lazy.compactMap(\.keywords.isNullable).first ?? false }
        return knownNullability ?? false
    }

    /// Itself or, if it is only a choice among alternatives, those.
    var leaves: [SchemaRule] {
        let inner = layers.flatMap(\.keywords.alternatives).flatMap(\.options)
        let isOnlyAChoice = layers.allSatisfy(\.keywords.members.isEmpty)
        return isOnlyAChoice && !inner.isEmpty ? inner : [self]
    }

    var requiredNames: [String] { layers.flatMap(\.keywords.members).filter(\.isRequired).map(\.name) }

    /// The values that it, or an alternative of its own, lists for a member.
    func tags(named name: String) -> [JSON] {
        leaves.flatMap { $0.rules(ofMember: name) }.flatMap(\.layers).flatMap { $0.keywords.choices?.values ?? [] }
    }

    /// What its layers say of a member.
    func rules(ofMember name: String) -> [SchemaRule] { layers.compactMap { $0.keywords.member(named: name)?.rule } }
}
