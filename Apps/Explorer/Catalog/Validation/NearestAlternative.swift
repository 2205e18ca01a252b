/// The alternative that a value which fits none was most likely meant to be. Its differences are the ones to tell.
enum NearestAlternative {
    case option(SchemaRule)
    /// Each alternative has a fixed value for this member, and the value has another.
    case unknownTag(String)
    case otherType

    /// How well an alternative fits.
    private enum Fit: Comparable {
        case otherTag(String)
        case score(Int)
    }

    init(to value: JSON, among options: [SchemaRule], accepts: (JSON, SchemaRule) -> Bool) {
        let candidates = options.filter { $0.types.contains(ValueTypes(of: value)) }
        guard candidates.count > 1 else {
            self = candidates.first.map(Self.option) ?? .otherType
            return
        }
        let fits = candidates.map { candidate in
            Self.leaves(of: candidate).map { Self.fit(of: value, to: $0, accepts: accepts) }.max() ?? .score(0)
        }
        let best = fits.indices.max { fits[$0] < fits[$1] } ?? 0
        if case .otherTag(let name) = fits[best] { self = .unknownTag(name) } else { self = .option(candidates[best]) }
    }

    /// The rule itself or, if it has alternatives of its own, those.
    private static func leaves(of rule: SchemaRule) -> [SchemaRule] {
        let inner = rule.layers.flatMap(\.keywords.alternatives).flatMap(\.options)
        let isOnlyAChoice = rule.layers.allSatisfy(\.keywords.members.isEmpty)
        return isOnlyAChoice && !inner.isEmpty ? inner : [rule]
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
                let isTag = described.layers.contains { $0.keywords.choices?.values.count == 1 }
                let isAccepted = accepts(found, described)
                if isTag, !isAccepted { return .otherTag(member.name) }
                score += isAccepted ? 2 : 1
            }
        }
        return .score(score)
    }
}
