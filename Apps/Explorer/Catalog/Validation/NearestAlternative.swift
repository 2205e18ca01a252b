/// The alternative that a value which fits none was most likely meant to be. Its differences are the ones to tell.
enum NearestAlternative {
    case option(SchemaRule)
    /// Each alternative has a fixed value for this member, and the value has another.
    case unknownTag(String)
    /// It is an object that has none of their members.
    case unrelated
    case otherType

    /// How well an alternative fits.
    private enum Fit: Comparable {
        case otherTag(String)
        case score(Int)
    }

    init(to value: JSON, among group: SchemaKeywords.Alternatives, accepts: (JSON, SchemaRule) -> Bool) {
        if let key = group.discriminator?.key, value[key].kind == .string,
            !group.options.contains(where: { $0.tags(named: key).contains(value[key]) })
        {
            self = .unknownTag(key)
            return
        }
        let candidates = group.options.filter { $0.types.contains(ValueTypes(of: value)) }
        guard candidates.count > 1 else {
            self = candidates.first.map(Self.option) ?? .otherType
            return
        }
        if value.kind == .object, value.count > 0,
            candidates.flatMap(\.leaves).allSatisfy({ Self.isUnrelated(value, to: $0) })
        {
            self = .unrelated
            return
        }
        let fits = candidates.map { candidate in
            candidate.leaves.map { Self.fit(of: value, to: $0, accepts: accepts) }.max() ?? .score(0)
        }
        let best = fits.indices.max { fits[$0] < fits[$1] } ?? 0
        if case .otherTag(let name) = fits[best] { self = .unknownTag(name) } else { self = .option(candidates[best]) }
    }

    private static func isUnrelated(_ object: JSON, to rule: SchemaRule) -> Bool {
        !rule.requiredNames.isEmpty && !rule.layers.flatMap(\.keywords.members).contains { object[$0.name].exists }
    }

    private static func fit(of value: JSON, to rule: SchemaRule, accepts: (JSON, SchemaRule) -> Bool) -> Fit {
        var score = 0
        for keywords in rule.layers.map(\.keywords) {
            // A new value belongs with the longest list of values.
            score += keywords.choices?.values.count ?? 0
            if let items = keywords.otherItems { score += value.elements.count { accepts($0, items) } }
            for member in keywords.members where value.kind == .object {
                guard let found = value.value(forKey: member.name) else {
                    if member.isRequired { score -= 1 }
                    continue
                }
                guard let described = member.rule else { continue }
                let isTag = described.layers.contains {
                    $0.keywords.choices?.values.count == 1 || $0.keywords.negated?.keywords.choices != nil
                }
                let isAccepted = accepts(found, described)
                if isTag, !isAccepted { return .otherTag(member.name) }
                score += isAccepted ? 2 : 1
            }
        }
        return .score(score)
    }
}
