/// Turns a response into a `Page`, and holds every style to the rule: all the items, or an error.
struct PageReader<Element: Sendable>: Sendable {
    static var maxEmptyPages: Int { 1000 }

    let request: PaginationRequest<Element>
    let marker: PageMarker
    /// The request for the start of the list.
    let start: NetworkRequest
    /// The call for this page.
    let call: Call

    init(_ request: PaginationRequest<Element>, at marker: PageMarker, client: NetworkClient) throws {
        var call = try request.prepare(on: client)
        (self.request, self.marker, start) = (request, marker, call.request)
        do {
            if let problem = marker.problem { throw problem }
            try marker.step.apply(to: &call)
        } catch {
            throw NetworkError.wrapping(error, as: .paging, request: start)
        }
        self.call = call
    }

    func read(_ response: NetworkResponse) throws -> Page<Element> {
        do {
            let (body, isJSON) = try parse(response)
            let fetched = try fetchedPage(response, body: body)
            let print = PageLikeness.signature(fetched.items)
            if let guess = marker.guess, guess.isWrong(given: fetched.items) {
                throw PagingError(.repeated, "Page \(marker.number) repeats the page before it.")
            }
            if let print, marker.trail.hasSeen(items: print) {
                throw PagingError(.repeated, "Page \(marker.number) repeats an earlier page.")
            }
            let style = style(for: fetched)
            var current = marker
            (current.guess, current.skip) = (nil, 0)
            let next = try next(after: fetched, at: current, print: print)
            return Page(
                elements: Array(try decode(fetched, isJSON: isJSON).dropFirst(marker.skip)), number: marker.number,
                total: fetched.total, current: current, next: next, previous: previous(before: fetched, style: style),
                style: style, collectionKeyPath: fetched.itemsPath, response: response, body: body)
        } catch let error as PagingError {
            throw NetworkError(.paging, cause: error, response: response)
        }
    }

    /// The page past the end, for servers that answer it with a 404 or ignore a probe.
    func emptyPage(_ response: NetworkResponse) -> Page<Element> {
        Page(
            elements: [], number: marker.number, total: marker.total, current: marker, next: nil,
            previous: marker.trail.previous, style: lockedStyle ?? request.style, collectionKeyPath: marker.itemsPath,
            response: response, body: .null)
    }

    private func parse(_ response: NetworkResponse) throws -> (body: JSON, isJSON: Bool) {
        // A page that was promised may be a 204, but a 200 with nothing in it is a reply that got lost.
        let isPromised = marker.step != .first && !marker.isTentative && response.status != 204
        guard try !(isPromised ? response.nonEmptyBody() : response.body).isEmpty else { return (.null, true) }
        return try response.parsing { body in
            do {
                return (try JSON(parsing: body, maxDepth: (call.parser as? FastJSONParser)?.maxDepth ?? 512), true)
            } catch  where !(call.parser is FastJSONParser) {
                // The parser may read another format, such as a property list.
                return (try call.parser.decode(JSON.self, from: body), false)
            }
        }
    }

    private func fetchedPage(_ response: NetworkResponse, body: JSON) throws -> FetchedPage {
        let path = request.collectionKeyPath ?? call.keyPath ?? marker.itemsPath
        var page = try FetchedPage(request: call.request, response: response, body: body, itemsPath: path)
        if request.page != nil || request.firstPage != nil || request.pageParameter != "page" {
            page.numbering = (request.pageParameter, request.firstPage)
        }
        page.itemsBefore = marker.step != .first ? marker.itemsBefore : page.startsMidList ? nil : 0
        page.total = page.total ?? marker.total
        return page
    }

    private func decode(_ page: FetchedPage, isJSON: Bool) throws -> [Element] {
        if let items = page.items as? [Element], Element.self == JSON.self { return items }
        guard let path = page.itemsPath, !page.items.isEmpty else { return [] }
        if !isJSON { return try call.parser.decodeAny([Element].self, from: page.response.body, at: path) }
        let list = page.body[path: path]
        if list.kind == .array { return try call.parser.decodeAny([Element].self, from: list) }
        return try page.items.map { try call.parser.decodeAny(Element.self, from: $0) }
    }

    /// What the first page showed, if the request leaves the style to detection.
    private var lockedStyle: StandardPaging? {
        request.style is StandardPaging ? marker.rule.map { StandardPaging(.fixed($0)) } : nil
    }

    private func style(for page: FetchedPage) -> any PagingStyle {
        lockedStyle ?? (request.style as? StandardPaging)?.resolved(on: page) ?? request.style
    }

    private func next(after page: FetchedPage, at current: PageMarker, print: UInt64?) throws -> PageMarker? {
        let total = [page.total, marker.total].compactMap { $0 }.max()
        let isCutShort = marker.isCutShort || page.fields.flag(["incompleteresults", "timedout"]) == true
        // Some servers never withdraw their marker. A total of 0 may stand for "not counted", so it is slow to convince.
        let isSpent = page.items.isEmpty && page.promisesMore == false && (page.total != 0 || marker.emptyPages >= 3)
        var next: PageMarker
        do {
            let found =
                isSpent && request.style is StandardPaging ? nil : try (lockedStyle ?? request.style).next(after: page)
            guard
                let found = found
                    ?? shortfall(of: page, total: total, isCutShort: isCutShort).map(PageMarker.init(problem:))
            else { return nil }
            next = found
        } catch let problem as PagingError {
            next = PageMarker(problem: problem)
        }
        next.step = next.step.markingSecrets(of: start, sent: page.response.request)
        (next.number, next.itemsBefore, next.total) = (marker.number + 1, page.itemsSoFar, total)
        (next.rule, next.itemsPath, next.isCutShort) = (next.rule ?? marker.rule, page.itemsPath, isCutShort)
        next.emptyPages = page.items.isEmpty ? marker.emptyPages + 1 : 0
        next.trail = marker.trail.appending(current, items: print)
        if next.problem == nil, next.trail.hasTaken(next.step) {
            next.problem = PagingError(.repeated, "The marker after page \(marker.number) was already used.")
            // An empty page that gives the first page's cursor again is the first page: the parameter was ignored.
            if marker.guess != nil, page.items.isEmpty, let problem = next.problem { throw problem }
        } else if next.emptyPages >= Self.maxEmptyPages {
            next.problem = PagingError(.repeated, "\(Self.maxEmptyPages) pages in a row were empty.")
        }
        return next
    }

    /// Why a list that has no next marker is not whole.
    private func shortfall(of page: FetchedPage, total: Int?, isCutShort: Bool) -> PagingError? {
        if let total, let count = page.itemsSoFar, count < total {
            return PagingError(
                .incomplete, "The list ended after \(count) of the \(total) items that the server stated.")
        }
        if page.fields.hasMore == true {
            return PagingError(.unknownStyle, "The server says that there is more, but gives no way to ask for it.")
        }
        guard isCutShort || page.fields.flag(["truncated"]) == true else { return nil }
        return PagingError(.incomplete, "The server says that it cut the list short.")
    }

    private func previous(before page: FetchedPage, style: any PagingStyle) -> PageMarker? {
        if let walked = marker.trail.previous { return walked }
        guard page.itemsBefore != 0, var previous = style.previous(before: page) else { return nil }
        previous.step = previous.step.markingSecrets(of: start, sent: page.response.request)
        (previous.number, previous.itemsPath, previous.rule) = (marker.number - 1, page.itemsPath, marker.rule)
        return previous
    }
}
