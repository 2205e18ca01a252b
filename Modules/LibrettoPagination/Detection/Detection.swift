/// What a recognizer saw on the first page, and the rules that could lead to the second, likeliest first.
struct Detection {
    enum Confidence {
        /// The server gave the whole address, or there is nothing to ask.
        case certain
        /// The request, the response or the description names the style.
        case evident
        /// There is more, and the names are guesses.
        case guessed
        /// Nothing shows that there is more.
        case probe
    }

    /// A request that is not safe may change something each time, so few are risked.
    private static let maxUnsafeAttempts: Int = 4

    /// The start of a sentence, such as "The response has a cursor at meta.next".
    let evidence: String
    var rules: [PagingRule]
    /// Less likely names for the same style, which do not put the first rule in doubt until it fails.
    var fallbacks: [PagingRule] = []
    var confidence: Confidence = .evident
    /// Why the list cannot be followed, although there is more of it.
    var problem: PagingError?

    init(_ evidence: String, _ rules: [PagingRule], fallbacks: [PagingRule] = [], _ confidence: Confidence = .evident) {
        self.evidence = evidence
        self.rules = rules
        self.fallbacks = fallbacks
        self.confidence = confidence
    }

    init(problem: String, kind: PagingError.Kind = .unknownStyle) {
        self.init(problem, [])
        self.problem = PagingError(kind, problem)
    }

    var style: StandardPaging {
        guard let rule = rules.first else { return StandardPaging(.fixed(.single)) }
        if confidence == .probe { return .automatic }
        let isSettled = confidence == .certain || Set(rules.map(\.parameter)).count == 1
        return StandardPaging(isSettled ? .fixed(rule) : .guessed(rule))
    }

    /// The rule by which the first page is judged. One that is only probed for says nothing about it.
    var rule: PagingRule { confidence == .probe ? .single : rules.first ?? .single }

    func next(after page: FetchedPage) throws -> PageMarker? {
        if let problem { throw problem }
        guard let rule = rules.first, var marker = try rule.next(after: page) else { return nil }
        marker.rule = marker.rule ?? rule
        if confidence == .certain { return marker }
        // These statuses say that the request made something, which another would make again.
        if !page.request.method.isSafe, [201, 202].contains(page.response.status), rule.source == nil { return nil }

        var trial = Trial(after: page, forbidsOverlap: confidence != .evident || isAmbiguous)
        trial.evidence = evidence
        trial.isProbe = confidence == .probe
        var seen: Set = [marker.step]
        let others = ((marker.trial?.others ?? []) + attempts(after: page)).filter { seen.insert($0.step).inserted }
        trial.others = page.request.method.isSafe ? others : Array(others.prefix(Self.maxUnsafeAttempts - 1))
        marker.trial = trial
        marker.isTentative = marker.isTentative || trial.isProbe
        return marker
    }

    /// Whether the rules count in several ways, so that a reply to the wrong one may be the right list, shifted.
    private var isAmbiguous: Bool { rules[0].source == nil && Set(rules).count > 1 }

    private func attempts(after page: FetchedPage) -> [Trial.Attempt] {
        var attempts: [Trial.Attempt] = []
        for rule in rules.dropFirst() + fallbacks {
            guard let next = try? rule.next(after: page) else { continue }
            attempts += [Trial.Attempt(step: next.step, rule: next.rule ?? rule)] + (next.trial?.others ?? [])
        }
        return attempts
    }
}
