/// A way to the next page that only the server's answer can confirm, and the ways to try if it does not.
struct Trial: Sendable {
    struct Attempt: Sendable {
        let step: Step
        let rule: PagingRule
    }

    /// Most trials are made only to be merged into another, so the items are hashed when they are needed.
    private enum Likeness: Sendable {
        case items([JSON], forbidsOverlap: Bool)
        case saved(PageLikeness)
    }

    private let likeness: Likeness
    var others: [Attempt] = []
    /// Nothing showed that there is more, so no failure is an error.
    var isProbe: Bool = false
    /// How the list ends if no attempt leads anywhere. It is `nil` if the list is then known to be short.
    var fallback: ListEnding?
    /// What detection saw, as the start of a sentence.
    var evidence: String?

    init(after page: FetchedPage, forbidsOverlap: Bool = false) {
        likeness = .items(page.items, forbidsOverlap: forbidsOverlap)
    }

    init(pageBefore: PageLikeness, isProbe: Bool) {
        likeness = .saved(pageBefore)
        self.isProbe = isProbe
    }

    /// Recognizes the page before, which is what a server sends when it ignores the parameter.
    var pageBefore: PageLikeness {
        switch likeness {
        case .items(let items, let forbidsOverlap): PageLikeness(items, forbidsOverlap: forbidsOverlap)
        case .saved(let saved): saved
        }
    }
}

/// Why an attempt led nowhere.
enum TrialMiss: Sendable {
    case repeated
    /// Other items than those that an overlapping style expects.
    case unrelated
    case empty
    /// The page is empty and gives back the cursor that was sent, so the parameter's name was right.
    case exhausted
    case refused(NetworkError)
    /// A probe met a limit or a dead connection, which further probes would only meet again.
    case unavailable
}

extension PageMarker {
    /// The same place by the next way that is still worth trying.
    func nextAttempt(after miss: TrialMiss) -> PageMarker? {
        guard var trial else { return nil }
        switch (miss, rule) {
        case (.unavailable, _): return nil
        // This attempt also carries the names of all the later ones, and the server heeded none.
        case (.repeated, .largerLimit), (.refused, .largerLimit): return nil
        case (.exhausted, _):
            trial.others.removeAll { $0.rule.source == rule?.source || $0.rule.parameter != rule?.parameter }
        default: break
        }
        guard !trial.others.isEmpty else { return nil }
        let attempt = trial.others.removeFirst()
        var marker = self
        marker.step = attempt.step
        marker.rule = attempt.rule
        // The larger limit carries the later attempts' parameters too, so that one reply can rule them all out.
        if case .largerLimit = attempt.rule { marker.step = Step(joining: trial.others.map(\.step) + [attempt.step]) }
        // What put the start in doubt is now the way on, since nothing lay in the other direction.
        if attempt.rule.isBackwards, case .exhausted = miss, case .inDoubt = progress.start {
            marker.progress.start = .beginning
        }
        marker.trial = trial
        return marker
    }
}
