/// Holds JSON to a schema: types, required members, enums and `null`.
///
/// Each value is visited once, with every rule that could apply to it. So nested alternatives cost their number, and
/// not their combinations.
struct SchemaValidator {
    /// A difference, with its path from the value upwards.
    private struct Fault: Hashable {
        var steps: [JSONPath.Step] = []
        let message: String
        var isOfType: Bool = false
    }

    /// The rules that apply to a value, in the order to judge them.
    private typealias Plan = [(id: Int, rule: SchemaRules.Rule)]

    private typealias Verdicts = [Int: [Fault]]

    static let maxDifferences: Int = 100
    private static let maxDepth: Int = 100

    /// Swagger 2 has no way to allow `null`, so there one is a difference only beside `x-nullable: false`.
    private let canAllowNull: Bool
    private var rules: SchemaRules = SchemaRules()
    private var plans: [[Int]: Plan] = [:]
    private var isTooDeep: Bool = false

    init(canAllowNull: Bool) { self.canAllowNull = canAllowNull }

    mutating func check(_ json: JSON, against schema: Schema) -> ReplyCheck {
        let roots = schema.roots.map { rules.add($0) }
        let verdicts = judge(json, by: roots, depth: 0)
        let faults = roots.flatMap { verdicts[$0] ?? [] }
        var check = ReplyCheck()
        check.differences = faults.prefix(Self.maxDifferences).map {
            ReplyCheck.Difference(path: JSONPath(steps: $0.steps.reversed()).query, message: $0.message)
        }
        if faults.count > Self.maxDifferences { check.gaps.append("Only the first 100 differences are listed.") }
        if isTooDeep { check.gaps.append("Values more than 100 levels deep were not checked.") }
        if rules.hasBrokenReference { check.gaps.append("Values whose $ref leads nowhere were not checked.") }
        return check
    }

    private mutating func judge(_ value: JSON, by ids: [Int], depth: Int) -> Verdicts {
        guard !ids.isEmpty, !Task.isCancelled else { return [:] }
        guard depth < Self.maxDepth else {
            isTooDeep = true
            return [:]
        }
        let plan = plan(for: ids)
        var verdicts: Verdicts = [:]
        for (key, member) in value.members {
            let uses = plan.compactMap { id, rule in (rule.properties[key] ?? rule.otherMembers).map { (id, $0) } }
            descend(to: member, step: .key(key), uses: uses, depth: depth, into: &verdicts)
        }
        for (index, element) in value.elements.enumerated() {
            let uses = plan.compactMap { id, rule in index < rule.prefixCount ? nil : rule.items.map { (id, $0) } }
            descend(to: element, step: .index(index), uses: uses, depth: depth, into: &verdicts)
        }
        var nullable: Set<Int> = []
        for (id, rule) in plan {
            // Authors put `nullable` beside an `allOf` and inside it, and mean the whole either way.
            if value.isNull, rule.isNullable ?? rule.parts.contains(where: nullable.contains) {
                nullable.insert(id)
            } else if value.isNull, !canAllowNull {
                let faults = rule.parts.flatMap { verdicts[$0] ?? [] }
                verdicts[id] = rule.isNullable == nil ? Array(faults.prefix(1)) : [Fault(message: "is null")]
            } else if let fault = Self.fault(of: value, by: rule) {
                verdicts[id] = [fault]
            } else {
                var faults = absentMembers(of: value, by: rule, in: plan) + (verdicts[id] ?? [])
                faults += rule.parts.flatMap { verdicts[$0] ?? [] }
                faults += rule.alternatives.flatMap { Self.faults(ofAlternatives: $0, in: verdicts) }
                if !faults.isEmpty { verdicts[id] = Array(faults.unique { $0 }.prefix(Self.maxDifferences + 1)) }
            }
        }
        return verdicts
    }

    /// `uses` has each rule of the parent, with the rule that it has for this child.
    private mutating func descend(
        to child: JSON, step: @autoclosure () -> JSONPath.Step, uses: [(Int, Int)], depth: Int,
        into verdicts: inout Verdicts
    ) {
        let inner = judge(child, by: uses.map(\.1), depth: depth + 1)
        guard !inner.isEmpty else { return }
        for (parent, id) in uses where verdicts[parent, default: []].count <= Self.maxDifferences {
            verdicts[parent, default: []] += (inner[id] ?? []).map {
                Fault(steps: $0.steps + [step()], message: $0.message)
            }
        }
    }

    private mutating func plan(for ids: [Int]) -> Plan {
        if let known = plans[ids] { return known }
        let plan: Plan = rules.expanding(ids).map { ($0, rules.rule($0)) }
        plans[ids] = plan
        return plan
    }

    /// A member that only requests have is not required of a reply.
    private mutating func absentMembers(of value: JSON, by rule: SchemaRules.Rule, in plan: Plan) -> [Fault] {
        guard value.kind == .object else { return [] }
        return rule.required.filter { !value[$0].exists }.compactMap { name in
            let described = self.plan(for: plan.compactMap { $0.rule.properties[name] })
            if described.contains(where: \.rule.isWriteOnly) { return nil }
            return Fault(steps: [.key(name)], message: "is required, and missing")
        }
    }

    private static func fault(of value: JSON, by rule: SchemaRules.Rule) -> Fault? {
        let type = value.kind == .bool ? "boolean" : "\(value.kind)"
        let isWhole = value.kind == .number && value.double.map { $0 == $0.rounded() } ?? true
        let isListed = value.isNull && rule.choices?.contains(value) ?? false
        guard rule.types.isEmpty || rule.types.contains(type) || (isWhole && rule.types.contains("integer")) || isListed
        else {
            let wanted = rule.types.joined(separator: " or ")
            return Fault(message: "expected \(wanted), found \(type)", isOfType: true)
        }
        // An enum beside `type: array` is a common way to list what the elements may be.
        if value.kind == .array, rule.types.contains("array") { return nil }
        guard let choices = rule.choices, !choices.contains(value), !(value.isNull && rule.types.contains("null")),
            !(value.scalarText.map(rule.choiceTexts.contains) ?? false)
        else { return nil }
        return Fault(message: "is not one of \(rule.choiceSummary)")
    }

    /// Where only one alternative has the value's type, its differences are the ones to tell.
    private static func faults(ofAlternatives ids: [Int], in verdicts: Verdicts) -> [Fault] {
        let all = ids.map { verdicts[$0] ?? [] }
        if all.contains(where: \.isEmpty) { return [] }
        let near = all.count == 1 ? all : all.filter { !$0.contains(where: \.isOfType) }
        if near.count == 1 { return near[0] }
        return [Fault(message: "matches none of its \(ids.count) alternatives", isOfType: near.isEmpty)]
    }
}
