/// One standard style, as a pure function from a page to the next marker.
enum PagingRule: Hashable, Sendable {
    case single
    case linkHeader
    case link(from: PageParameter)
    case cursor(from: PageParameter, to: PageParameter, endsWhenRepeated: Bool)
    case lastItem(key: String, to: PageParameter)
    case pageNumber(to: PageParameter, first: Int?)
    case offset(to: PageParameter)

    func next(after page: FetchedPage) throws -> PageMarker? {
        if page.fields.hasMore == false { return nil }
        switch self {
        case .single: return nil
        case .linkHeader: return try LinkHeader(page.response.headers).target(["next"]).map(page.marker)
        case .link(let source):
            let value = page.value(at: source)
            if let text = PageLink.text(of: value), !text.isEmpty { return try page.marker(text) }
            guard value.kind == .number || value.bool == true else { return nil }
            throw PagingError(.unknownStyle, "\(source.name) is not an address.")
        case .cursor(let source, let parameter, let endsWhenRepeated):
            let value = page.value(at: source)
            guard PageFields.isLive(value, key: source.key) else { return nil }
            if endsWhenRepeated, value.markerText == parameter.value(in: page.request) { return nil }
            return PageMarker(parameters: [parameter: value])
        case .lastItem(let key, let parameter):
            guard let item = page.farthestItem(by: JSONPath(key), sentAs: parameter) else { return nil }
            let id = item[path: JSONPath(key)]
            guard id.markerText != nil else { throw PagingError(.unknownStyle, "The last item has no \(key).") }
            // A total can be out of date, and asking once more costs little. A flag is taken at its word.
            return page.counted(parameter, to: id, isPromised: page.promisesMore)
        case .pageNumber(let parameter, let first): return nextNumber(after: page, parameter, first: first)
        case .offset(let parameter):
            guard !page.items.isEmpty, page.promisesMore != false else { return nil }
            let start = page.offset(sentAs: parameter)
            return page.counted(parameter, to: JSON(start + page.items.count), isPromised: page.promisesMore)
        }
    }

    func previous(before page: FetchedPage) -> PageMarker? {
        switch self {
        case .linkHeader: try? LinkHeader(page.response.headers).target(["prev", "previous"]).map(page.marker)
        case .link: try? page.fields.previousLink.map(page.marker)
        case .pageNumber(let parameter, let first):
            page.number(sentAs: parameter).flatMap {
                $0 > first ?? 1 ? PageMarker(parameters: [parameter: JSON($0 - 1)]) : nil
            }
        case .offset(let parameter) where page.startsMidList:
            PageMarker(parameters: [parameter: JSON(max(0, page.offset(sentAs: parameter) - page.size))])
        default: nil
        }
    }

    private func nextNumber(after page: FetchedPage, _ parameter: PageParameter, first: Int?) -> PageMarker? {
        let first = first.map { min(max($0, -1 << 52), 1 << 52) }
        let known = page.number(sentAs: parameter) ?? first
        var promise = page.promisesMore
        if page.fields.hasMore == nil, let count = page.fields.pageCount {
            let seen = known.map { $0 - (first ?? min($0, 1)) + 1 } ?? 1
            if seen < count { promise = true } else if promise != true { return nil }
            // Begun in the middle of pages that count from 0, the last number is one too many.
            if first == nil, known != nil, seen + 1 == count, page.promisesMore != true { promise = nil }
            if page.items.isEmpty, seen >= count { return nil }
        } else if promise == false || (page.items.isEmpty && page.fields.hasMore != true) {
            return nil
        }
        var marker = page.counted(parameter, to: JSON((known ?? 0) + 1), isPromised: promise)
        if known == nil {
            // Asking for page 2 first would skip a page, unnoticed, on a server that counts from 0.
            let rule = PagingRule.pageNumber(to: parameter, first: 1)
            let second = Guess.Attempt(step: PageMarker(parameters: [parameter: 2]).step, rule: rule)
            marker.rule = .pageNumber(to: parameter, first: 0)
            marker.guess = Guess(firstPage: PageLikeness(page.items), needsItems: false, others: [second])
        }
        return marker
    }
}

extension FetchedPage {
    /// Whether a flag or a total says that there is more, or that there is not. A total that was passed is wrong.
    var promisesMore: Bool? {
        if let flag = fields.hasMore { return flag }
        guard let total, let itemsSoFar, itemsSoFar <= total, !totalMayBeLength else { return nil }
        return itemsSoFar < total
    }

    func value(at source: PageParameter) -> JSON {
        guard source.place == .header else { return body[path: JSONPath(source.name)] }
        return response.headers[source.name].map { JSON($0) } ?? .missing
    }

    fileprivate var size: Int { max(items.count, fields.quantity(Vocabulary.sizes) ?? 0) }

    fileprivate func marker(_ link: String) throws -> PageMarker {
        guard let url = url(for: link), url.isHTTP else {
            throw PagingError(.unknownStyle, "The link to the next page is not an http or https address.")
        }
        return PageMarker(url: url)
    }

    fileprivate func counted(_ parameter: PageParameter, to value: JSON, isPromised: Bool?) -> PageMarker {
        var marker = PageMarker(parameters: [parameter: value])
        marker.isTentative = isPromised != true
        return marker
    }

    fileprivate func number(sentAs parameter: PageParameter) -> Int? {
        parameter.value(in: request).flatMap { JSON($0).quantity }
    }

    fileprivate func offset(sentAs parameter: PageParameter) -> Int {
        number(sentAs: parameter) ?? fields.quantity(Vocabulary.offsets) ?? 0
    }

    /// The item to go on from. A chat that lists newest first still wants its largest id in `after`.
    fileprivate func farthestItem(by key: JSONPath, sentAs parameter: PageParameter) -> JSON? {
        if parameter.key == "endingbefore" { return items.first }
        guard let sent = parameter.value(in: request).flatMap(WholeID.init),
            let ids = WholeID.all(in: items, at: key), let first = ids.first, let last = ids.last
        else { return items.last }
        let runsTowardsSent =
            (sent < last && ids == ids.sorted(by: >)) || (last < sent && first < last && ids == ids.sorted())
        return runsTowardsSent ? items.first : items.last
    }
}
