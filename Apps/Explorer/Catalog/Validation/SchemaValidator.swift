import LibrettoPlumbing

/// Holds JSON to schemas, by JSON Schema 2020-12 or the dialect of OpenAPI 3.0 and Swagger.
///
/// Where two ways can bring one value to one schema, the verdict is remembered. So nested alternatives cost their
/// number, and not their combinations.
final class SchemaValidator {
    /// The positions of the children that some keyword has dealt with, for `unevaluated…` to leave out.
    private final class Evaluated {
        var positions: Set<Int> = []
    }

    /// How a schema is being applied.
    private struct Pass {
        /// Whether each fault is recorded. Otherwise the first one ends the pass.
        var reports: Bool
        /// The outermost schema for the value.
        unowned(unsafe) var host: SchemaRule
        var evaluated: Evaluated?

        func trying(into evaluated: Evaluated? = nil) -> Pass { Pass(reports: false, host: host, evaluated: evaluated) }
    }

    private struct Visit: Hashable {
        let rule: ObjectIdentifier
        let value: Int
        let scope: [String]
        let reports: Bool
        let collects: Bool
    }

    let log: FaultLog = FaultLog()
    /// Whether a string is parsed and held to its `contentSchema`, as the data of an event is.
    private let readsContent: Bool
    private var verdicts: [Visit: (isValid: Bool, positions: Set<Int>)] = [:]
    private var forkDepth: Int = 0
    /// The resources with dynamic anchors that have been entered, outermost first.
    private var scope: [String] = []
    private var dynamicAnchors: [String: [String: SchemaRule]] = [:]
    /// Values that were made here. They are kept while a verdict may go by their identity.
    private var derived: [JSON] = []

    init(readsContent: Bool = false) { self.readsContent = readsContent }

    /// Adds to `log`.
    func check(_ value: JSON, against rule: SchemaRule) { _ = enter(value, rule, reports: true) }

    /// Whether the value is valid. No fault is recorded.
    func accepts(_ value: JSON, _ rule: SchemaRule) -> Bool { enter(value, rule, reports: false) }

    /// Applies the outermost schema for a value.
    @inline(__always)
    private func enter(_ value: JSON, _ rule: SchemaRule, reports: Bool) -> Bool {
        let type = ValueTypes(of: value)
        return rule.sureTypes.contains(type) || enter(value, of: type, rule, reports: reports)
    }

    private func enter(_ value: JSON, of type: ValueTypes, _ rule: SchemaRule, reports: Bool) -> Bool {
        let isNull = type == .null && !rule.keywords.forbidsAll
        guard isNull || !rule.types.contains(type) else {
            return apply(rule, to: value, type: type, Pass(reports: reports, host: rule))
        }
        if isNull, apply(rule, to: value, type: type, Pass(reports: false, host: rule)) { return true }
        guard reports else { return false }
        return log.record(.type(found: type), rule, value) {
            let wanted = rule.types.subtracting(type).names
            let isTold = !rule.types.contains(type) && !wanted.isEmpty
            return isTold
                ? "expected \(wanted.joined(separator: " or ")), found \(type.names[0])" : "may not be \(type.names[0])"
        }
    }

    private func apply(_ rule: SchemaRule, to value: JSON, type: ValueTypes, _ pass: Pass) -> Bool {
        let keywords = rule.keywords
        if type == .null, rule.isNullable { return true }
        guard keywords.types.contains(type) else {
            return pass.reports && log.record(.type(found: type), rule, value) { "may not be \(type.names[0])" }
        }
        if keywords.isPlain { return true }
        if keywords.forbidsAll { return pass.reports && log.record(.forbidden, rule, value) { "is not allowed" } }
        if let flaw = keywords.flaw { log.noteGap(flaw, in: rule) }
        let isValid = checkAssertions(keywords, of: rule, on: value, pass)
        guard keywords.appliesOthers, isValid || pass.reports else { return isValid }
        guard !CallStack.isNearlyFull else { return log.noteGap("it is nested too deeply", in: rule) && isValid }
        if keywords.forks { forkDepth += 1 }
        defer { if keywords.forks { leaveFork() } }
        if keywords.isComposed { return applyComposed(rule, to: value, type: type, pass) && isValid }
        return checkChildren(of: value, type: type, by: rule, pass) && isValid
    }

    private func leaveFork() {
        forkDepth -= 1
        guard forkDepth == 0, !verdicts.isEmpty else { return }
        verdicts = [:]
        derived = []
    }

    private func checkAssertions(_ keywords: SchemaKeywords, of rule: SchemaRule, on value: JSON, _ pass: Pass) -> Bool
    {
        var isValid = true
        if let choices = keywords.choices, !choices.allows(value) {
            guard pass.reports else { return false }
            isValid = log.record(.choice, rule, value) {
                "is not one of " + choices.values.map { String($0.text().prefix(40)) }.listed(limit: 6)
            }
        }
        let kind = value.kind
        for limit in keywords.limits where limit.kind == kind {
            do { if try limit.holds(for: value) { continue } } catch {
                log.noteGap(error.reason, in: rule)
                continue
            }
            guard pass.reports else { return false }
            isValid = log.record(.keyword(limit.keyword), rule, value) { limit.message }
        }
        return isValid
    }

    private func checkChildren(of value: JSON, type: ValueTypes, by rule: SchemaRule, _ pass: Pass) -> Bool {
        if type == .object { return checkMembers(of: value, by: rule, pass) }
        if type == .array { return checkItems(of: value, by: rule, pass) }
        guard readsContent, let content = rule.keywords.content, let text = value.string else { return true }
        guard let parsed = try? JSON(parsing: text) else {
            return pass.reports && log.record(.keyword("contentSchema"), rule, value) { "is not JSON" }
        }
        derived.append(parsed)
        return enter(parsed, content, reports: pass.reports)
    }

    private func checkMembers(of object: JSON, by rule: SchemaRule, _ pass: Pass) -> Bool {
        let keywords = rule.keywords
        var isValid = true
        var guess = 0
        var requiredCount = 0
        let members = keywords.members
        let hasOnlyNames = keywords.patternMembers.isEmpty && keywords.memberNames == nil && pass.evaluated == nil
        for position in 0..<object.count {
            let value = object.value(at: position)
            var isDescribed = false
            // Servers mostly send members in the order described, which spares the hashing.
            let isGuessed = guess < members.count && object.hasKey(members[guess].name, at: position)
            if let index = isGuessed ? guess : keywords.memberIndices[object.members[position].key] {
                guess = index + 1
                if members[index].isRequired { requiredCount += 1 }
                if let described = members[index].rule {
                    isDescribed = true
                    isValid = enter(value, described, reports: pass.reports) && isValid
                }
            }
            if isDescribed, hasOnlyNames, isValid { continue }
            let name = object.key(at: position)
            for (pattern, described) in keywords.patternMembers {
                do { guard try pattern.matches(name) else { continue } } catch {
                    log.noteGap(error.reason, in: rule)
                    isDescribed = true
                    continue
                }
                isDescribed = true
                isValid = enter(value, described, reports: pass.reports) && isValid
            }
            if !isDescribed, let other = keywords.otherMembers {
                isDescribed = true
                isValid = checkOther(value, against: other, as: "additionalProperties", of: rule, pass) && isValid
            }
            if isDescribed { pass.evaluated?.positions.insert(position) }
            if let names = keywords.memberNames {
                isValid = check(name: name, of: value, by: names, in: rule, pass) && isValid
            }
            guard isValid || pass.reports else { return false }
        }
        return (requiredCount == keywords.requiredCount || checkRequired(of: object, by: rule, pass)) && isValid
    }

    private func checkOther(
        _ value: JSON, against other: SchemaRule, as keyword: String, of rule: SchemaRule, _ pass: Pass
    ) -> Bool {
        guard other.keywords.forbidsAll, keyword.hasSuffix("Properties") else {
            return enter(value, other, reports: pass.reports)
        }
        return pass.reports && log.record(.undescribed(by: keyword), rule, value) { "is not described" }
    }

    private func check(name: JSON, of value: JSON, by names: SchemaRule, in rule: SchemaRule, _ pass: Pass) -> Bool {
        if accepts(name, names) { return true }
        return pass.reports && log.record(.keyword("propertyNames"), rule, value) { "has a name that is not allowed" }
    }

    private func checkRequired(of object: JSON, by rule: SchemaRule, _ pass: Pass) -> Bool {
        var isValid = true
        for member in rule.keywords.members where member.isRequired && object.value(forKey: member.name) == nil {
            // A member that only requests have is not required of a reply.
            let described = (rule.rules(ofMember: member.name) + pass.host.rules(ofMember: member.name)).flatMap(
                \.layers)
            if described.contains(where: { $0.node.json.value(forKey: "writeOnly")?.isTrue ?? false }) { continue }
            guard pass.reports else { return false }
            isValid = log.record(.missing(member: member.name), rule, object) { "is required, and missing" }
        }
        return isValid
    }

    private func checkItems(of array: JSON, by rule: SchemaRule, _ pass: Pass) -> Bool {
        let keywords = rule.keywords
        var isValid = true
        var containedCount = 0
        let firstItems = keywords.firstItems
        let otherItems = keywords.otherItems
        let wanted = keywords.contains?.rule
        for (position, value) in array.elements.enumerated() {
            if let described = position < firstItems.count ? firstItems[position] : otherItems {
                isValid = enter(value, described, reports: pass.reports) && isValid
                pass.evaluated?.positions.insert(position)
            }
            if let wanted, accepts(value, wanted) {
                containedCount += 1
                pass.evaluated?.positions.insert(position)
            }
            guard isValid || pass.reports else { return false }
        }
        guard let (_, least, most) = keywords.contains, containedCount < least || containedCount > most else {
            return isValid
        }
        let amount = containedCount < least ? "few" : "many"
        return pass.reports
            && log.record(.keyword("contains"), rule, array) { "has too \(amount) items that fit its contains" }
    }

    private func applyComposed(_ rule: SchemaRule, to value: JSON, type: ValueTypes, _ outer: Pass) -> Bool {
        // `Cat: allOf [Pet]` may be one of the alternatives of `Pet`.
        guard rule.current != value.identity else { return true }
        let earlier = exchange(&rule.current, with: value.identity)
        let keywords = rule.keywords
        let scopeDepth = scope.count
        if let (base, anchors) = keywords.dynamicAnchors, !scope.contains(base) {
            scope.append(base)
            dynamicAnchors[base] = anchors
        }
        defer {
            rule.current = earlier
            scope.removeLast(scope.count - scopeDepth)
        }
        var leftover: (keyword: String, rule: SchemaRule)?
        if type == .object { leftover = keywords.unevaluatedMembers.map { ("unevaluatedProperties", $0) } }
        if type == .array { leftover = keywords.unevaluatedItems.map { ("unevaluatedItems", $0) } }
        var pass = outer
        if leftover != nil { pass.evaluated = Evaluated() }

        var isValid = checkChildren(of: value, type: type, by: rule, pass)
        for part in appliedParts(of: keywords, to: value, type: type, pass) where isValid || pass.reports {
            isValid = applyOnce(part, to: value, type: type, pass) && isValid
        }
        for group in keywords.alternatives where isValid || pass.reports {
            isValid = check(group, of: rule, on: value, type: type, pass) && isValid
        }
        if let negated = keywords.negated, applyOnce(negated, to: value, type: type, pass.trying()) {
            isValid = pass.reports && log.record(.keyword("not"), rule, value) { "is what its not forbids" }
        }
        guard let (keyword, other) = leftover, let evaluated = pass.evaluated else { return isValid }
        for position in 0..<value.count where !evaluated.positions.contains(position) && (isValid || pass.reports) {
            isValid = checkOther(value.value(at: position), against: other, as: keyword, of: rule, pass) && isValid
        }
        outer.evaluated?.positions.formUnion(0..<value.count)
        return isValid
    }

    /// The schemas that the value has to fit as well.
    private func appliedParts(of keywords: SchemaKeywords, to value: JSON, type: ValueTypes, _ pass: Pass)
        -> [SchemaRule]
    {
        var parts = keywords.parts
        if let (fallback, anchor) = keywords.dynamicReference {
            parts.append(scope.lazy.compactMap { self.dynamicAnchors[$0]?[anchor] }.first ?? fallback)
        }
        if let (test, then, otherwise) = keywords.condition,
            let branch = attempt(test, on: value, type: type, pass) ? then : otherwise
        {
            parts.append(branch)
        }
        for (name, dependent) in keywords.dependents where value.value(forKey: name) != nil { parts.append(dependent) }
        return parts
    }

    private func check(
        _ group: SchemaKeywords.Alternatives, of rule: SchemaRule, on value: JSON, type: ValueTypes, _ pass: Pass
    ) -> Bool {
        if let named = group.discriminator?.option(for: value) { return applyOnce(named, to: value, type: type, pass) }
        // Before OpenAPI 3.1, the way to allow `null` is to make each alternative nullable.
        let isExclusive = group.isExclusive && !(type == .null && rule.node.files.referencesStandAlone)
        var count = 0
        for option in group.options where count == 0 || isExclusive || pass.evaluated != nil {
            if attempt(option, on: value, type: type, pass) { count += 1 }
        }
        if count == 1 || (count > 1 && !isExclusive) { return true }
        guard pass.reports else { return false }
        if count > 1 { return log.record(.severalAlternatives, rule, value) { "fits more than one of its oneOf" } }
        switch NearestAlternative(to: value, among: group, accepts: accepts) {
        case .option(let option): _ = applyOnce(option, to: value, type: type, pass)
        case .unknownTag(let name):
            log.record(.unknownTag(name, in: group.keyword), rule, value) {
                "has a \(name) that none of its alternatives has"
            }
        case .unrelated:
            log.record(.unrelated(in: group.keyword), rule, value) { "has no member of any of its alternatives" }
        case .otherType: log.record(.type(found: type), rule, value) { "may not be \(type.names[0])" }
        }
        return false
    }

    /// Applies a schema that need not fit. What it evaluates counts only if it does.
    private func attempt(_ rule: SchemaRule, on value: JSON, type: ValueTypes, _ pass: Pass) -> Bool {
        let own = pass.evaluated.map { _ in Evaluated() }
        guard applyOnce(rule, to: value, type: type, pass.trying(into: own)) else { return false }
        if let own { pass.evaluated?.positions.formUnion(own.positions) }
        return true
    }

    private func applyOnce(_ rule: SchemaRule, to value: JSON, type: ValueTypes, _ outer: Pass) -> Bool {
        // Ways meet only at a schema that is referred to.
        guard forkDepth > 0, rule.isReferredTo, value.count > 0 || rule.keywords.isComposed else {
            return apply(rule, to: value, type: type, outer)
        }
        let visit = Visit(
            rule: ObjectIdentifier(rule), value: value.identity, scope: scope, reports: outer.reports,
            collects: outer.evaluated != nil)
        var verdict = verdicts[visit]
        if verdict == nil {
            var pass = outer
            pass.evaluated = outer.evaluated.map { _ in Evaluated() }
            verdict = (apply(rule, to: value, type: type, pass), pass.evaluated?.positions ?? [])
            verdicts[visit] = verdict
        }
        outer.evaluated?.positions.formUnion(verdict?.positions ?? [])
        return verdict?.isValid ?? false
    }
}
