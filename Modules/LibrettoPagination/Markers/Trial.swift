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

    private var likeness: Likeness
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

    /// Whether `items` are the page before, or where overlap is forbidden, have any item of it.
    fileprivate func isRepeated(by items: [JSON]) -> Bool {
        if pageBefore.matches(items) { return true }
        // A name that was guessed may be a filter, which brings some of the same items.
        guard case .items(let before, forbidsOverlap: true) = likeness, let key = ItemIdentity.key(of: before) else {
            return false
        }
        return !Set(before.compactMap { $0[key].markerText }).isDisjoint(
            with: items.lazy.compactMap { $0[key].markerText })
    }

    fileprivate mutating func forbidOverlap() {
        if case .items(let items, _) = likeness { likeness = .items(items, forbidsOverlap: true) }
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
    /// Why `page` does not confirm the attempt that fetched it. If it does, its overlap is filled in.
    func checkTrial(against page: inout FetchedPage) -> TrialMiss? {
        guard let trial else { return nil }
        if rule?.overlaps ?? false { return checkOverlap(of: &page, trial) }
        if page.items.isEmpty { return checkEmpty(page, trial) }
        // Where values may recur, the page's own next marker shows whether the server heeded this one.
        if rule?.source != nil {
            let isSure = trial.others.isEmpty && !trial.isProbe && ItemIdentity.key(of: page.items) == nil
            if isSure || Set(page.items.map(\.data)).count < page.items.count { return nil }
        }
        return trial.isRepeated(by: page.items) ? .repeated : nil
    }

    private func checkOverlap(of page: inout FetchedPage, _ trial: Trial) -> TrialMiss? {
        let isWholeList = if case .largerLimit = rule { true } else { false }
        let earliest = isWholeList ? progress.itemsBefore - 1 : 0
        guard let overlap = trial.pageBefore.overlap(with: page.items, earliest: earliest) else {
            return page.items.isEmpty ? .empty : .unrelated
        }
        // At the end, an offset that is heeded brings the last item alone, or the last two if it counts from 1.
        let isHeeded = !isWholeList && overlap <= 2 && overlap < progress.itemsBefore
        if overlap == page.items.count, !isHeeded { return .repeated }
        page.overlap = overlap
        return nil
    }

    /// An empty page confirms nothing, unless it leads on.
    private func checkEmpty(_ page: FetchedPage, _ trial: Trial) -> TrialMiss? {
        if progress.hasMoved { return nil }
        if trial.isProbe { return .empty }
        guard let rule, let source = rule.source else { return page.moreFlag?.isSet ?? false ? nil : .empty }
        if rule.followsLinks { return nil }
        let cursor = page.facing(rule).value(at: source)
        guard PageFields.isLive(cursor, key: source.key) else { return .empty }
        guard step.settings.contains(where: { $0.json == cursor.text() }) else { return nil }
        // If the page before was empty too, this may be that page again.
        return progress.itemsBefore == 0 ? .empty : .exhausted
    }

    /// The same place by the next way that is still worth trying.
    func nextAttempt(after miss: TrialMiss) -> PageMarker? {
        guard var trial else { return nil }
        switch (miss, rule) {
        case (.unavailable, _): return nil
        // This attempt also carries the names of all the later ones, and the server heeded none.
        case (.repeated, .largerLimit), (.refused, .largerLimit): return nil
        // The server heeds this offset, so the other way to send it would only show the same.
        case (.empty, .offset(let parameter)) where trial.isProbe:
            trial.others.removeAll { $0.rule == .overlappingOffset(to: parameter) }
        case (.exhausted, _):
            trial.others.removeAll { $0.rule.source == rule?.source || $0.rule.parameter != rule?.parameter }
        default: break
        }
        guard !trial.others.isEmpty else { return nil }
        let attempt = trial.others.removeFirst()
        if attempt.rule.source == nil, attempt.rule.parameter != rule?.parameter { trial.forbidOverlap() }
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
