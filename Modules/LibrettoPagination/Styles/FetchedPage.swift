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
    /// How many items of the list came before, unless the walk began in the middle.
    var itemsBefore: Int?
    /// The latest total, which some servers state on the first page only.
    var total: Int?
    /// What the `PaginationRequest` says about page numbers.
    var numbering: (parameter: String, first: Int?)?

    /// Reads a JSON response as the first page of a walk. Use it to test a style of your own.
    public init(request: NetworkRequest, response: NetworkResponse, collectionKeyPath: JSONPath? = nil) throws {
        let body = response.body.isEmpty ? .null : try response.parsing { try JSON(parsing: $0) }
        try self.init(request: request, response: response, body: body, itemsPath: collectionKeyPath)
    }

    init(request: NetworkRequest, response: NetworkResponse, body: JSON, itemsPath known: JSONPath?) throws {
        (self.request, self.response, self.body) = (request, response, body)
        let finder = ItemFinder(body: body, url: request.url)
        do {
            (itemsPath, items) = try finder.find(at: known)
        } catch  where finder.reportsFailure(hasItems: false) {
            throw Self.rejection(response)
        }
        if finder.reportsFailure(hasItems: !items.isEmpty) { throw Self.rejection(response) }
        fields = PageFields(body: body, itemsPath: itemsPath, headers: response.headers)
        total = fields.total(itemCount: items.count, request: request)
    }

    /// A link in the response as an address: resolved against the page's own, without any template expressions.
    public func url(for link: String) -> URL? {
        URL(address: PageLink.withoutTemplates(link), relativeTo: response.url ?? request.url)
    }

    /// How many items of the list have come, with this page's.
    var itemsSoFar: Int? { itemsBefore.map { $0 + items.count } }

    var askedSize: Int? {
        let sent = request.parameters
        let size = Vocabulary.askedSizes.lazy.compactMap { key in sent.first { $0.key == key } }.first
        return (size ?? sent.first { $0.key.hasSuffix("limit") })?.value(in: request).flatMap { Int($0) }
    }

    /// Whether the page holds exactly as many items as were asked for, or as the server allows.
    var isFull: Bool {
        !items.isEmpty && [askedSize, fields.quantity(Vocabulary.sizes.filter { $0 != "size" })].contains(items.count)
    }

    /// Some servers call the length of the page its total, which a full first page cannot tell from the truth.
    var totalMayBeLength: Bool {
        itemsBefore == 0 && total == items.count && request.method == .get && fields.pageCount == nil && isFull
    }

    /// Whether the request or the response shows that items come before this page.
    var startsMidList: Bool {
        if fields.hasPrevious || LinkHeader(response.headers).target(["prev", "previous"]) != nil { return true }
        return request.parameters.contains { parameter in
            guard let value = parameter.value(in: request), !value.isEmpty else { return false }
            let key = parameter.key
            if Vocabulary.pageNumbers.contains(key) || parameter.name == numbering?.parameter {
                return Int(value).map { $0 > numbering?.first ?? 1 } ?? true
            }
            if Vocabulary.offsets.contains(key) {
                return Int(value).map { $0 > (key == "startindex" ? 1 : 0) } ?? false
            }
            return value != "0" && (Vocabulary.isCursorParameter(key) || Vocabulary.idParameters.contains(key))
        }
    }

    private static func rejection(_ response: NetworkResponse) -> NetworkError {
        NetworkError(.rejected, "The status is \(response.status), but the body reports a failure.", response: response)
    }
}
