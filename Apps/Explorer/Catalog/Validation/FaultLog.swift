/// What a validator has found, with the values that fail one schema in one way kept together.
final class FaultLog {
    private struct Key: Hashable {
        let rule: ObjectIdentifier
        let kind: SchemaFault.Kind
    }

    /// In the order in which they were first met.
    private(set) var faults: [SchemaFault] = []
    /// The schemas that could not be applied, and why.
    private(set) var gaps: [(node: Node, reason: String)] = []
    private var faultIndices: [Key: Int] = [:]
    private var rulesWithGaps: Set<ObjectIdentifier> = []

    /// Gives `false`, as the verdict.
    @discardableResult
    func record(_ kind: SchemaFault.Kind, _ rule: SchemaRule, _ value: JSON, message: () -> String) -> Bool {
        let key = Key(rule: ObjectIdentifier(rule), kind: kind)
        if let index = faultIndices[key] {
            if faults[index].values.last?.identity != value.identity { faults[index].values.append(value) }
        } else {
            faultIndices[key] = faults.count
            faults.append(SchemaFault(node: rule.node, kind: kind, message: message(), values: [value]))
        }
        return false
    }

    /// Gives `true`, since what is not known is no fault.
    @discardableResult
    func noteGap(_ reason: String, in rule: SchemaRule) -> Bool {
        if rulesWithGaps.insert(ObjectIdentifier(rule)).inserted { gaps.append((rule.node, reason)) }
        return true
    }
}
