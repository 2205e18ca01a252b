import LibrettoPlumbing

/// What one schema asserts, in the dialect of its description. `format` and the other annotations are not here.
final class SchemaKeywords {
    /// A name of `properties` or of `required`.
    struct Member {
        let name: String
        var rule: SchemaRule?
        var isRequired: Bool = false
    }

    /// An `anyOf` or a `oneOf`.
    struct Alternatives {
        let keyword: String
        let options: [SchemaRule]
        /// Whether no more than one may fit.
        let isExclusive: Bool
        let discriminator: Discriminator?
    }

    /// Whether the schema is `false`.
    private(set) var forbidsAll: Bool = false
    private(set) var types: ValueTypes = .all
    /// `nil` unless the schema says in so many words whether it may be `null`.
    private(set) var isNullable: Bool?
    private(set) var choices: SchemaChoices?
    private(set) var limits: [ValueLimit] = []
    /// Why a value cannot be checked against it in full.
    private(set) var flaw: String?

    private(set) var members: [Member] = []
    private(set) var requiredCount: Int = 0
    private(set) var patternMembers: [(pattern: SchemaPattern, rule: SchemaRule)] = []
    private(set) var otherMembers: SchemaRule?
    private(set) var memberNames: SchemaRule?
    private(set) var memberIndices: [String: Int] = [:]

    private(set) var firstItems: [SchemaRule] = []
    private(set) var otherItems: SchemaRule?
    private(set) var contains: (rule: SchemaRule, least: Int, most: Int)?
    private(set) var content: SchemaRule?

    /// Its `$ref`, and its `allOf`.
    private(set) var parts: [SchemaRule] = []
    private(set) var dynamicReference: (fallback: SchemaRule, anchor: String)?
    private(set) var dynamicAnchors: (base: String, rules: [String: SchemaRule])?
    private(set) var alternatives: [Alternatives] = []
    private(set) var negated: SchemaRule?
    private(set) var condition: (test: SchemaRule, then: SchemaRule?, otherwise: SchemaRule?)?
    private(set) var dependents: [(name: String, rule: SchemaRule)] = []
    private(set) var unevaluatedMembers: SchemaRule?
    private(set) var unevaluatedItems: SchemaRule?

    /// Whether it applies other schemas to the value itself.
    private(set) var isComposed: Bool = false
    /// Whether it applies any, to the value or inside it.
    private(set) var appliesOthers: Bool = false
    /// Whether it can bring one value to one schema by two ways.
    private(set) var forks: Bool = false
    /// Whether nothing but `types` can refuse a value.
    private(set) var isPlain: Bool = false

    init(_ node: Node, rules: SchemaRules) {
        let json = node.json
        forbidsAll = json.bool == false
        isNullable = (json["nullable"].present ?? json["x-nullable"].present)?.isTrue
        readReferences(node, rules: rules)
        if !(node.files.referencesStandAlone && json["$ref"].string != nil) {
            readAssertions(json, isLenient: node.files.referencesStandAlone)
            readChildren(node, rules: rules)
            readComposition(node, rules: rules)
        }
        let inPlace = [negated, condition?.test, dynamicReference?.fallback, unevaluatedMembers, unevaluatedItems]
        let ways = parts.count + dependents.count + inPlace.count { $0 != nil }
        let children = [otherMembers, memberNames, otherItems, contains?.rule, content].count { $0 != nil }
        let hasChildren = children + members.count + patternMembers.count + firstItems.count > 0
        isComposed = ways + alternatives.count > 0 || dynamicAnchors != nil
        forks =
            ways + (hasChildren ? 1 : 0) > 1 || !alternatives.isEmpty || !patternMembers.isEmpty || contains != nil
            || condition != nil
        appliesOthers = isComposed || hasChildren
        isPlain = !appliesOthers && !forbidsAll && choices == nil && limits.isEmpty && flaw == nil
    }

    func member(named name: String) -> Member? { memberIndices[name].map { members[$0] } }

    private func readReferences(_ node: Node, rules: SchemaRules) {
        dynamicAnchors = node.files.dynamicAnchors(around: node).map { base, anchors in
            (base, anchors.mapValues { rules.rule(for: Node(json: $0.json, document: $0.document, files: node.files)) })
        }
        for rule in dynamicAnchors.map({ Array($0.rules.values) }) ?? [] { rule.isReferredTo = true }
        for key in ReferenceScan.referenceKeys {
            guard let text = node.json[key].string else { continue }
            guard let link = node.files.reference(text, writtenIn: node), let target = node.target(of: link) else {
                flaw = "its \(key) \(text) leads nowhere"
                continue
            }
            if target.resolved.json.identity == node.json.identity { flaw = "its \(key) leads back to itself" }
            rules.rule(for: target).isReferredTo = true
            if key == "$dynamicRef", link.isAnchor, target.json["$dynamicAnchor"].string == link.fragment {
                dynamicReference = (rules.rule(for: target), link.fragment)
            } else {
                parts.append(rules.rule(for: target))
            }
        }
    }

    private func readAssertions(_ json: JSON, isLenient: Bool) {
        if let stated = ValueTypes(keyword: json["type"]) {
            types = stated
        } else if json["type"] != "file" {
            flaw = "its type \(json["type"]) is none of JSON Schema's"
        }
        if json.present != nil, json.kind != .object, json.kind != .bool { flaw = "it is not a schema" }
        choices = SchemaChoices(json, types: types, isLenient: isLenient)
        if isLenient, choices?.allows(.null) ?? false { types.insert(.null) }
        limits = ValueLimit.all(in: json)
    }

    private func readChildren(_ node: Node, rules: SchemaRules) {
        func rule(_ key: String) -> SchemaRule? { node[key].asSchema.map(rules.rule) }
        members = node["properties"].members.map { Member(name: $0.key, rule: rules.rule(for: $0.value)) }
        memberIndices = Dictionary(members.enumerated().map { ($1.name, $0) }) { first, _ in first }
        for name in node.json["required"].elements.compactMap(\.scalarText).unique(by: { $0 }) {
            let index = memberIndices[name] ?? members.count
            if index == members.count { members.append(Member(name: name)) }
            memberIndices[name] = index
            members[index].isRequired = true
            requiredCount += 1
        }
        patternMembers = node["patternProperties"].members.map { (SchemaPattern($0.key), rules.rule(for: $0.value)) }
        otherMembers = rule("additionalProperties")
        memberNames = rule("propertyNames")
        // Earlier drafts wrote a tuple as a list of `items`.
        let isOldTuple = node.json["items"].kind == .array
        firstItems = node[isOldTuple ? "items" : "prefixItems"].elements.map(rules.rule)
        otherItems = rule(isOldTuple ? "additionalItems" : "items")
        contains = rule("contains").map {
            ($0, node.json["minContains"].present?.size ?? 1, node.json["maxContains"].size)
        }
        content = rule("contentSchema")
        unevaluatedMembers = rule("unevaluatedProperties")
        unevaluatedItems = rule("unevaluatedItems")
    }

    private func readComposition(_ node: Node, rules: SchemaRules) {
        func rule(_ key: String) -> SchemaRule? { node[key].asSchema.map(rules.rule) }
        parts += node["allOf"].elements.map(rules.rule)
        for keyword in ["oneOf", "anyOf"] where !node.json[keyword].elements.isEmpty {
            let options = node[keyword].elements.map(rules.rule)
            let discriminator = Discriminator(node.json["discriminator"], among: options)
            // With a discriminator, it is the tag that tells alternatives apart, and their schemas need not.
            let isExclusive = keyword == "oneOf" && discriminator == nil
            alternatives.append(
                Alternatives(keyword: keyword, options: options, isExclusive: isExclusive, discriminator: discriminator)
            )
        }
        negated = rule("not")
        condition = rule("if").map { ($0, rule("then"), rule("else")) }
        dependents = (node["dependentSchemas"].members + node["dependencies"].members).compactMap { name, schema in
            schema.asSchema.map { (name, rules.rule(for: $0)) }
        }
    }
}

extension Node {
    /// Itself, if it is an object or a boolean.
    var asSchema: Node? { json.kind == .object || json.kind == .bool ? self : nil }
}
