extension UnionCases {
    private typealias Candidate = (position: Int, fit: Int)

    func decode(from decoder: any Decoder) throws -> Union {
        let json = try JSON(from: decoder)
        if let soleTagKey, let text = UnionTag.text(of: json[soleTagKey]), let position = positionBySoleTag[text] {
            return try cases[position].decode(decoder)
        }
        return try choose(for: json, from: decoder)
    }

    @inline(never)
    private func choose(for json: JSON, from decoder: any Decoder) throws -> Union {
        let named = positions(namedBy: json)
        if named.count == 1 { return try cases[named[0]].decode(decoder) }
        var candidates: [Candidate] = named.map { ($0, cases[$0].fit(json) ?? .min) }
        if named.isEmpty {
            for (position, item) in cases.enumerated() where !item.tags.contains(where: { $0.matches(json) == false }) {
                if let fit = item.fit(json) { candidates.append((position, fit)) }
            }
        }
        let chooseBest = { try self.best(of: candidates, for: json, from: decoder, mustDecode: !named.isEmpty) }
        guard candidates.count > 1, json.count > 0, TrialBudget.current == nil else { return try chooseBest() }
        return try TrialBudget.$current.withValue(TrialBudget(for: json), operation: chooseBest)
    }

    /// The cases all of whose discriminators `json` has.
    private func positions(namedBy json: JSON) -> [Int] {
        var named: [Int] = []
        for (key, positions) in positionsByTag {
            guard let text = UnionTag.text(of: json[key]), let found = positions[text] else { continue }
            named += found.filter { cases[$0].tags.allSatisfy { $0.matches(json) == true } }
        }
        return named
    }

    /// The one that fits best among those that decode.
    private func best(of candidates: [Candidate], for json: JSON, from decoder: any Decoder, mustDecode: Bool) throws
        -> Union
    {
        var chosen: (value: Union, fit: Int)?
        var failure: (any Error)?
        for (trial, candidate) in candidates.sorted(by: { $0.fit > $1.fit }).enumerated() {
            if let chosen, candidate.fit < chosen.fit { break }
            if trial > 0, TrialBudget.current?.spend() == false { return .unknown(json) }
            do {
                let value = try cases[candidate.position].decode(decoder)
                // An empty list says the same whatever it is a list of.
                if json.kind == .array, json.count == 0 { return value }
                if chosen != nil { return .unknown(json) }
                chosen = (value, candidate.fit)
            } catch {
                failure = failure ?? error
            }
        }
        if let chosen { return chosen.value }
        if mustDecode, let failure { throw failure }
        return .unknown(json)
    }
}

/// Bounds the further tries inside one value, which could otherwise double with each level of a tree.
///
/// Invariant: only the task that made it uses it, within one synchronous decoding.
private final class TrialBudget: @unchecked Sendable {
    @TaskLocal static var current: TrialBudget?

    private var remaining: Int

    init(for json: JSON) { remaining = 1000 + 4 * json.data.count }

    func spend() -> Bool {
        remaining -= 1
        return remaining > 0
    }
}
