/// Turns a response into a `Page`, and holds every style to the rule: never claim more than is known.
struct PageReader<Element: Sendable>: Sendable {
    enum Reading: Sendable {
        case page(Page<Element>)
        /// The marker was on trial, and the response shows that it leads nowhere.
        case miss(TrialMiss, NetworkResponse)
    }

    static var maxIdlePages: Int { 1000 }

    let request: PaginationRequest<Element>
    let marker: PageMarker
    /// The request for the start of the list.
    let start: NetworkRequest
    /// The call for this page.
    let call: Call

    init(_ request: PaginationRequest<Element>, at marker: PageMarker, client: NetworkClient) throws {
        var call = try request.prepare(on: client)
        self.request = request
        self.marker = marker
        start = call.request
        if !marker.secrets.placeholders.isEmpty {
            var client = client
            client.interceptors.append(MarkerSecrets.Filler(labels: marker.secrets.placeholders, start: start))
            call = try request.prepare(on: client)
        }
        do {
            if let problem = marker.problem { throw problem }
            try marker.step.apply(to: &call)
        } catch {
            throw NetworkError.wrapping(error, as: .paging, request: start)
        }
        self.call = call
    }

    func read(_ response: NetworkResponse) throws -> Reading {
        do {
            let body = try PageBody(response, at: marker, parser: call.parser)
            var page = try fetchedPage(response, body: body.json)
            if let miss = marker.checkTrial(against: &page) { return .miss(miss, response) }
            page.inspectKeys(under: marker.rule ?? (request.style as? StandardPaging)?.fixedRule)
            let ruleOverlaps = marker.rule?.overlaps ?? false
            let isComparable = page.newItemCount > 0 && !ruleOverlaps
            let signature = isComparable ? PageLikeness.signature(page.items) : nil
            let isRepeat = signature.map(marker.trail.hasSeen) ?? false
            let hasNews = page.newItemCount > 0 || (ruleOverlaps && !page.items.isEmpty)
            if !page.isFirst, !isRepeat, hasNews { page.progress.hasMoved = true }
            page.progress.idlePages = isRepeat || page.items.isEmpty ? marker.progress.idlePages + 1 : 0

            let style = ActiveStyle(request.style, lockedTo: marker.rule, on: page)
            page = style.rule.map(page.facing) ?? page
            let outcome = try outcome(after: page, style: style)
            guard !isRepeat || isCoincidence(page, outcome) else {
                if marker.trial != nil || marker.progress.isProbed { return .miss(.repeated, response) }
                throw PagingError(.repeated, "Page \(marker.number) repeats an earlier page.")
            }

            let current = current(page, outcome: outcome)
            let next = outcome.next.map {
                continuing($0, after: page, from: current, signature: signature, style: style)
            }
            let wantsForecast = request.parallelPages > 1
            let elements: [Element] = try body.decodeItems(of: page)
            return .page(
                Page(
                    elements: Array(elements.dropFirst(page.overlap).dropFirst(marker.skip)),
                    number: marker.number,
                    total: page.statedTotal ?? marker.progress.largestTotal,
                    current: current,
                    next: next,
                    ending: outcome.ending,
                    previous: previous(before: page, style: style.shown),
                    style: style.shown,
                    collectionKeyPath: page.itemsPath,
                    response: response,
                    body: body.json,
                    skipped: marker.skip,
                    forecast: wantsForecast ? PageForecast(from: next, after: page, rule: style.rule) : nil))
        } catch let error as PagingError {
            throw NetworkError(.paging, cause: error, response: response)
        }
    }

    /// The items of `response`, with no judgement of them.
    func items(in response: NetworkResponse) throws -> [JSON] {
        try fetchedPage(response, body: PageBody(response, at: marker, parser: call.parser).json).items
    }

    /// The page past the end, where the server answered with a 404 or no attempt led anywhere.
    func closingPage(_ response: NetworkResponse, ending: ListEnding) throws -> Page<Element> {
        if request.requiresProvenEnd, !ending.isProven {
            throw NetworkError(.paging, cause: PagingError(unproven: ending), request: start)
        }
        let rule = marker.progress.hasMoved ? marker.rule : .single
        let style = request.style is StandardPaging ? rule.map { StandardPaging(.fixed($0)) } : nil
        return Page(
            elements: [], number: marker.number, total: marker.progress.largestTotal, current: marker, next: nil,
            ending: ending, previous: marker.trail.previous, style: style ?? request.style,
            collectionKeyPath: marker.itemsPath, response: response, body: .null, skipped: 0, forecast: nil)
    }

    /// How the list ends if `response`, a 404 or a 416, stands for an empty page.
    func ending(atMissingPage response: NetworkResponse) throws -> ListEnding {
        var page = try fetchedPage(NetworkResponse(status: 204), body: .null)
        page.isBackwards = marker.rule?.isBackwards ?? false
        do {
            return try EndEvidence(page: page, rule: nil).ending()
        } catch {
            throw NetworkError(.paging, cause: error, response: response)
        }
    }

    private enum Outcome {
        case next(PageMarker)
        case end(ListEnding)

        var next: PageMarker? { if case .next(let marker) = self { marker } else { nil } }
        var ending: ListEnding? { if case .end(let ending) = self { ending } else { nil } }
    }

    private func fetchedPage(_ response: NetworkResponse, body: JSON) throws -> FetchedPage {
        let path = request.collectionKeyPath ?? call.keyPath ?? marker.itemsPath
        var page = try FetchedPage(request: call.request, response: response, body: body, itemsPath: path)
        if request.page != nil || request.firstPage != nil || request.pageParameter != "page" {
            page.numbering = (request.pageParameter, request.firstPage)
        }
        page.isFirst = marker.step == .first
        page.overlap = min(marker.overlap, page.items.count)
        page.progress = marker.progress
        page.progress.note(page)
        if page.isFirst { page.progress.start = ListStart(of: page) }
        return page
    }

    /// Values without ids can be equal by chance, as long as the server's own markers or its total lead on.
    private func isCoincidence(_ page: FetchedPage, _ outcome: Outcome) -> Bool {
        guard ItemIdentity.key(of: page.items) == nil, !page.items[0]["id"].exists else { return false }
        if let next = outcome.next, next.problem != nil || next.step == marker.step || marker.trail.hasTaken(next.step)
        {
            return false
        }
        let rule = marker.rule ?? (request.style as? StandardPaging)?.fixedRule
        if case .link = marker.step { return true }
        return rule?.source != nil || (marker.progress.hasMoved && !marker.isTentative)
    }

    private func outcome(after page: FetchedPage, style: ActiveStyle) throws -> Outcome {
        do {
            if var next = try isSpent(page, style: style) ? nil : style.next(after: page) {
                let isStill = next.step == marker.step
                // An empty page that leads only to itself is the last.
                if !isStill || !page.items.isEmpty {
                    if isStill, isScroll(page, rule: style.rule) {
                        next.trial = Trial(after: page)
                        next.isTentative = page.promise != .more
                    }
                    next.trial?.fallback = try? style.evidence(on: page).ending()
                    return .next(next)
                }
            }
            let ending = try style.evidence(on: page).ending()
            if request.requiresProvenEnd, !ending.isProven { throw PagingError(unproven: ending) }
            return .end(ending)
        } catch let problem as PagingError {
            return .next(PageMarker(problem: problem))
        }
    }

    /// Some servers never withdraw their marker. A total of 0 may stand for "not counted", so it is slow to convince.
    private func isSpent(_ page: FetchedPage, style: ActiveStyle) -> Bool {
        guard style.rule != nil, page.items.isEmpty, page.promise == .noMore else { return false }
        if let flag = page.moreFlag, !flag.isVague { return true }
        return page.promiseOfTotal == .noMore && (page.progress.largestTotal != 0 || marker.progress.idlePages >= 3)
    }

    /// Whether a marker that stays the same may name a search whose place the server keeps.
    private func isScroll(_ page: FetchedPage, rule: PagingRule?) -> Bool {
        guard let rule else { return page.promise == .more }
        guard let source = rule.source else { return false }
        return page.promise == .more || (source.key != "next" && !rule.followsLinks)
    }

    /// The marker that fetches `page` again.
    private func current(_ page: FetchedPage, outcome: Outcome) -> PageMarker {
        var current = marker
        current.trial = nil
        current.skip = 0
        current.notes = [:]
        current.overlap = page.overlap
        current.progress.hasMoved = page.progress.hasMoved
        current.progress.isProbed = marker.progress.isProbed || marker.trial?.isProbe ?? false
        if outcome.next?.step == marker.step, outcome.next?.trial != nil {
            current.problem = PagingError(.repeated, "The server keeps the place in this list, so no page comes twice.")
        }
        return current
    }

    /// `next` with what the walk has learned, or with the problem that it would go round in circles.
    private func continuing(
        _ next: PageMarker, after page: FetchedPage, from current: PageMarker, signature: UInt64?, style: ActiveStyle
    ) -> PageMarker {
        var next = withSecrets(next, from: page)
        next.number = marker.number + 1
        next.progress = page.progress
        next.progress.itemsBefore = page.itemsSoFar
        next.progress.isProbed = current.progress.isProbed
        if !page.isFirst, style.rule?.source != nil { next.progress.hasMoved = true }
        next.rule = next.rule ?? marker.rule ?? (next.trial == nil ? nil : style.rule)
        next.itemsPath = page.itemsPath
        next.trail = marker.trail.appending(current, items: signature)
        guard next.problem == nil else { return next }
        if current.problem == nil, next.trail.hasTaken(next.step) {
            next.problem = PagingError(.repeated, "The marker after page \(marker.number) was already used.")
        } else if next.progress.idlePages >= Self.maxIdlePages {
            next.problem = PagingError(.repeated, "\(Self.maxIdlePages) pages in a row had nothing new.")
        }
        return next
    }

    private func previous(before page: FetchedPage, style: any PagingStyle) -> PageMarker? {
        if let walked = marker.trail.previous { return walked }
        guard page.progress.start != .beginning || !page.isFirst, let found = style.previous(before: page) else {
            return nil
        }
        var previous = withSecrets(found, from: page)
        previous.number = marker.number - 1
        previous.itemsPath = page.itemsPath
        previous.rule = marker.rule
        return previous
    }

    private func withSecrets(_ marker: PageMarker, from page: FetchedPage) -> PageMarker {
        var marker = marker
        marker.step = marker.step.markingSecrets(of: start, sent: page.response.request)
        marker.secrets.requests = (start, call.request, page.response.request ?? call.request)
        return marker
    }
}
