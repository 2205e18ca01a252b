import LibrettoPlumbing

/// A page as a `PagingStyle` sees it, before its items are decoded.
public struct FetchedPage: Sendable {
    /// What was asked, before any interceptor changed it.
    public let request: NetworkRequest
    /// What came back.
    public let response: NetworkResponse
    /// The whole body. It is `null` if the body was empty.
    public let body: JSON
    /// The items that were found in it.
    public let items: [JSON]

    let itemsPath: JSONPath?
    let fields: PageFields
    let links: LinkHeader
    /// The total that this page states.
    let statedTotal: Int?
    /// What the walk knows, with this page's total.
    var progress: WalkProgress = WalkProgress()
    /// Whether it is the first of its walk.
    var isFirst: Bool = true
    /// Whether the walk goes towards the start of the list.
    var isBackwards: Bool = false
    /// How many items at its start came with the page before.
    var overlap: Int = 0
    /// What the `PaginationRequest` says about page numbers.
    var numbering: (parameter: String, first: Int?)?

    /// Reads a JSON response as the first page of a walk. Use it to test a style of your own.
    public init(request: NetworkRequest, response: NetworkResponse, collectionKeyPath: JSONPath? = nil) throws {
        let body = response.body.isEmpty ? .null : try response.parsing { try JSON(parsing: $0) }
        try self.init(request: request, response: response, body: body, itemsPath: collectionKeyPath)
        progress.start = ListStart(of: self)
        progress.note(self)
    }

    init(request: NetworkRequest, response: NetworkResponse, body: JSON, itemsPath known: JSONPath?) throws {
        self.request = request
        self.response = response
        self.body = body
        let finder = ItemFinder(body: body, request: request)
        do {
            (itemsPath, items) = try finder.find(at: known)
        } catch  where finder.reportsFailure(hasItems: false) {
            throw Self.rejection(response)
        }
        if finder.reportsFailure(hasItems: !items.isEmpty) { throw Self.rejection(response) }
        fields = PageFields(body: body, itemsPath: itemsPath, headers: response.headers)
        links = LinkHeader(response)
        statedTotal = fields.total(itemCount: items.count, request: request)
    }

    /// A link in the response as an address: resolved against the page's own, without any template expressions.
    public func url(for link: String) -> URL? {
        URL(address: PageLink.withoutTemplates(link), relativeTo: response.url ?? request.url)
    }

    /// The same page, as `rule` reads it.
    func facing(_ rule: PagingRule) -> FetchedPage {
        guard rule.isBackwards != isBackwards else { return self }
        var page = self
        page.isBackwards = rule.isBackwards
        if isFirst { page.progress.start = ListStart(of: page) }
        return page
    }

    /// GraphQL takes only the parameters that its query declares.
    var isGraphQL: Bool { body["data"].kind == .object && request.json?["query"].string?.holds("{") ?? false }

    var newItemCount: Int { items.count - overlap }

    /// How many items the walk has had, with this page's.
    var itemsSoFar: Int { progress.itemsBefore + newItemCount }

    /// The flag that says whether the walk can go on.
    var moreFlag: PageFields.Flag? {
        guard isBackwards else { return fields.moreFlag }
        return fields.previousFlag ?? fields.moreFlag.flatMap { $0.isAboutNext ? nil : $0 }
    }

    /// The fields that are named as leading the way that the walk goes.
    var onwardMarkers: [PageFields.Field] { isBackwards ? fields.previousMarkers : fields.nextMarkers }

    /// Whether a flag or a total says that there is more, or that there is not. Where they differ, there is.
    var promise: Promise {
        let byTotal = promiseOfTotal
        guard let flag = moreFlag else { return byTotal }
        if flag.isSet { return .more }
        return byTotal == .more ? .unknown : .noMore
    }

    enum Promise { case more, noMore, unknown }

    /// A total that was passed is wrong, and one that is a lower bound cannot be reached.
    var promiseOfTotal: Promise {
        guard progress.start == .beginning, let total = progress.largestTotal else { return .unknown }
        if itemsSoFar < total { return .more }
        return itemsSoFar > total || totalMayBeLength || fields.hasEstimate ? .unknown : .noMore
    }

    /// Whether the server says that it left items out. Beside a marker, `truncated` may be about one page only.
    var isCutShort: Bool { progress.isCutShort || fields.flag(["truncated"])?.isSet ?? false }

    /// Whether the page holds exactly as many items as were asked for, or as the server allows.
    var isFull: Bool {
        let allowed = fields.quantity(Vocabulary.sizes.filter { $0 != "size" })
        return !items.isEmpty && [request.askedSize, allowed].contains(items.count)
    }

    /// Some servers call the length of the page its total, which a full first page cannot tell from the truth.
    var totalMayBeLength: Bool {
        guard isFirst, statedTotal == items.count, request.method.isSafe, fields.pageCount == nil else { return false }
        return isFull || (moreFlag == nil && onwardMarkers.isEmpty && GuessingRecognizers.hasPageSize(self))
    }

    /// Whether a GraphQL query passes `last:` to the connection that holds the items.
    var asksForTail: Bool {
        let path = itemsPath?.components.prefix { !["edges", "nodes"].contains($0) }
        guard isGraphQL, let name = path?.last, let query = request.json?["query"].string else { return false }
        return query.filter { !$0.isWhitespace }.pieces(between: name).dropFirst().contains { rest in
            (rest.hasPrefix("(") || rest.hasPrefix(":")) && rest.cut(at: "{").head.holds("last:")
        }
    }

    /// Notes what the keys of a last-item style show. A server may send the item that was named again, and where items
    /// share a key, it may skip those that come after that item.
    mutating func inspectKeys(under rule: PagingRule?) {
        guard case .lastItem(let key, let parameter) = rule?.base else { return }
        let keys = items.compactMap { $0[path: JSONPath(key)].markerText }
        if Set(keys).count < keys.count {
            progress.hasTiedKeys = true
        } else if !isFirst, !isBackwards, keys.count == items.count, let first = keys.first,
            first == parameter.value(in: request)
        {
            overlap = 1
        }
    }

    /// `page_count` is the number of pages for most servers, and the length of this one for a few.
    var pageCountMayBeLength: Bool {
        statedTotal == nil && fields.field(Vocabulary.pageCounts)?.key == "pagecount" && fields.pageCount == items.count
    }

    /// How many pages of the list lie up to and including this one, if its number is known.
    func pagesSeen(under rule: PagingRule?) -> Int? {
        if isFirst, progress.start == .beginning { return 1 }
        guard case .pageNumber(let parameter, let first) = rule, let number = number(sentAs: parameter) else {
            return nil
        }
        return number - min(max(first ?? min(number, 1), -Int.countLimit / 2), Int.countLimit / 2) + 1
    }

    func hasLaterPages(under rule: PagingRule?) -> Bool {
        guard !isBackwards, !pageCountMayBeLength, let count = fields.pageCount else { return false }
        return pagesSeen(under: rule).map { $0 < count } ?? false
    }

    /// Whether this page was asked for by its number or its offset.
    func isCounted(by rule: PagingRule?) -> Bool { countingParameter(in: request, rule: rule) != nil }

    /// The page number or offset that `request` sends.
    func countingParameter(in request: NetworkRequest, rule: PagingRule?) -> PageParameter? {
        switch rule {
        case .offset(let parameter), .pageNumber(let parameter, _): return parameter
        default:
            return request.parameters.first { parameter in
                (parameter.isPageNumber || Vocabulary.offsets.contains(parameter.key))
                    && parameter.value(in: request).flatMap { JSON($0).quantity } != nil && !sendsDate(as: parameter)
            }
        }
    }

    func number(sentAs parameter: PageParameter) -> Int? { parameter.value(in: request).flatMap { JSON($0).quantity } }

    /// Whether the request uses `parameter` as a filter by time. `after`, `start` and `from` serve for paging too.
    func sendsDate(as parameter: PageParameter) -> Bool {
        parameter.value(in: request).map(isDate) ?? false
    }

    /// Whether `text` starts like an ISO date, or is a Unix time that does not look like the items' ids.
    func isDate(_ text: String) -> Bool {
        if text.utf8.count >= 7, WholeID(String(text.prefix(4))) != nil, text.dropFirst(4).first == "-" { return true }
        let isUnixTime = [10, 13].contains(text.utf8.count) && text.hasPrefix("1") && WholeID(text) != nil
        return isUnixTime && items.last?["id"].markerText?.utf8.count != text.utf8.count
    }

    /// The value at a path of the body, in a header, or in the JSON that a header holds, as in `X-Pagination.next`.
    /// In a path, `*` stands for the element that the walk goes on from.
    func value(at source: PageParameter) -> JSON {
        guard source.place == .header else {
            return JSONPath(source.name).steps.reduce(body) { value, step in
                guard step == .wildcard, value.kind == .array else { return value[step: step] }
                return (isBackwards ? value.elements.first : value.elements.last) ?? .missing
            }
        }
        if let text = response.headers[source.name] { return JSON(text) }
        guard case (let name, let member?) = source.name.cut(at: "."), let text = response.headers[name] else {
            return .missing
        }
        return (try? JSON(parsing: text))?[path: JSONPath(member)] ?? .missing
    }

    /// Whether the response has a place for a marker at `source`, and leaves it empty.
    func hasEmptyValue(at source: PageParameter) -> Bool {
        PageFields.Field(key: source.key, value: value(at: source), source: source).isEmpty
    }

    private static func rejection(_ response: NetworkResponse) -> NetworkError {
        NetworkError(.rejected, "The status is \(response.status), but the body reports a failure.", response: response)
    }
}
