/// What the caller knows before the first page comes.
struct DetectionHints: Hashable, Sendable {
    var parameters: [PageParameter] = []
    var next: JSONPath?
    var cursorParameter: String?
}

/// The rules that could lead to the second page, likeliest first.
struct Detection {
    var rules: [PagingRule]
    /// Less likely names for the same style, which do not put the first rule in doubt until it fails.
    var fallbacks: [PagingRule] = []
    /// Whether more is only suspected, so that the list is whole if no rule leads anywhere.
    var isProbe: Bool = false
    /// Whether the first rule needs no trial.
    var isCertain: Bool = false
    /// Why the list cannot be followed, although there is more of it.
    var problem: PagingError?

    init(_ rules: [PagingRule], fallbacks: [PagingRule] = []) {
        var seen: Set<PagingRule> = []
        self.rules = Array(rules.filter { seen.insert($0).inserted }.prefix(14))
        self.fallbacks = fallbacks
    }

    init(certain rule: PagingRule) { (rules, isCertain) = ([rule], true) }

    init(problem: String) { (rules, self.problem) = ([], PagingError(.unknownStyle, problem)) }

    var style: StandardPaging {
        guard let rule = rules.first else { return StandardPaging(.fixed(.single)) }
        let rivals = Set(rules.map(\.parameter)).count
        return StandardPaging(isCertain || rivals == 1 ? .fixed(rule) : .guessed(rule))
    }

    func next(after page: FetchedPage) throws -> PageMarker? {
        if let problem { throw problem }
        guard let rule = rules.first, var marker = try rule.next(after: page) else { return nil }
        marker.rule = marker.rule ?? rule
        guard !isCertain else { return marker }
        var attempts = marker.guess?.others ?? []
        for other in rules.dropFirst() + fallbacks {
            guard let next = try? other.next(after: page) else { continue }
            attempts += [Guess.Attempt(step: next.step, rule: next.rule ?? other)] + (next.guess?.others ?? [])
        }
        var seen: Set = [marker.step]
        let isBlind = !rule.isCursor && style.mode != .fixed(rule)
        marker.guess = Guess(
            firstPage: PageLikeness(page.items, forbidsOverlap: isBlind),
            needsItems: isBlind && page.promisesMore == true,
            isProbe: isProbe,
            others: attempts.filter { seen.insert($0.step).inserted })
        return marker
    }
}

extension PagingRule {
    var isCursor: Bool { if case .cursor = self { true } else { false } }

    /// Where the rule puts its value in the request.
    var parameter: PageParameter? {
        switch self {
        case .single, .linkHeader, .link: nil
        case .cursor(_, let to, _), .lastItem(_, let to), .pageNumber(let to, _), .offset(let to): to
        }
    }
}
