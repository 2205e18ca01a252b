import ExplorerCatalog
import Libretto

/// How an exported route is read page by page.
struct PagingCode {
    private static let pagingWords: [String] = [
        "page", "cursor", "offset", "limit", "after", "before", "start", "since", "skip", "marker", "continu",
        "next", "size", "top", "max_id", "max_results", "maxresults",
    ]

    let element: Shape
    /// `nil` leaves the place of the items to detection.
    let keyPath: JSONPath?
    /// A Swift expression.
    let style: String

    /// The paging that a reply showed.
    init?(_ page: Page<JSON>, output: Shape?, models: Models) {
        guard let keyPath = page.collectionKeyPath else { return nil }
        self.keyPath = keyPath
        element = output.flatMap { Self.element(of: $0, at: keyPath, models: models) } ?? .json
        style = (page.style as? StandardPaging)?.swiftExpression ?? ".automatic"
    }

    /// The paging that a description shows. A schema tells where the items are, but only a real reply can tell a
    /// cursor from an address, so the style is left to detection, with the parameters to choose from.
    init?(_ endpoint: Endpoint, output: Shape?, models: Models) {
        let all = RequestDraft(endpoint).fields.map(\.parameter).filter { $0.place == .query || $0.place == .body }
        let likely = all.filter { parameter in
            !parameter.name.contains("__") && Self.pagingWords.contains(where: parameter.name.lowercased().contains)
        }
        let hasPagingParameter = likely.contains {
            $0.name.words.contains { ["cursor", "page", "offset", "next"].contains($0.lowercased()) }
        }
        guard let output, endpoint.method.isSafe || (endpoint.method == .post && hasPagingParameter),
            let url = URL(address: "http://localhost/" + RoutePath(endpoint.path).description)
        else { return nil }
        let parameters: [PageParameter] = (all.count <= 6 ? all : likely).map {
            $0.place == .body ? .body(JSONPath(components: [$0.name])) : .query($0.name)
        }
        style = StandardPaging.automatic(parameters: parameters).swiftExpression
        if output.unwrapped == .json, hasPagingParameter {
            keyPath = nil
            element = .json
            return
        }
        var budget = 2000
        let body = Self.outline(of: output, models: models, depth: 0, budget: &budget)
        let response = NetworkResponse(status: 200, body: body.data)
        guard let keyPath = Self.page(of: NetworkRequest(url: url), in: response)?.collectionKeyPath,
            let element = Self.element(of: output, at: keyPath, models: models)
        else { return nil }
        // With no way to ask for a page, a list deep in a reply, or one of plain values, is not offered as pages.
        let isWhole = keyPath.components.isEmpty || (keyPath.components.count == 1 && element.inlineRecord != nil)
        guard isWhole || !likely.isEmpty else { return nil }
        self.keyPath = keyPath
        self.element = element
    }

    /// `response` as the first page of a list, if it is one.
    static func page(of request: NetworkRequest, in response: NetworkResponse) -> Page<JSON>? {
        let client = NetworkClient(transport: UnconnectedTransport())
        return try? client.page(PaginationRequest(route: BasicRequest(request)), from: response)
    }

    func declaration(models: Models) -> [String] {
        var arguments = ["route: self"]
        if let keyPath, !keyPath.components.isEmpty {
            arguments.append("collectionKeyPath: " + keyPath.description.literal)
        }
        if style != ".automatic" { arguments.append("style: " + style) }
        return ["/// Every page, for `client.items` and `client.pages`."]
            + .computed(
                "var paginated: PaginationRequest<\(models.spelling(of: element))>",
                .list("PaginationRequest(", arguments.map { [$0] }, ")"))
    }

    private static func element(of output: Shape, at path: JSONPath, models: Models) -> Shape? {
        var shape = output
        for key in path.components + (path.components.contains("*") ? [] : ["*"]) {
            switch shape.unwrapped {
            case .array(let inner) where key == "*", .dictionary(let inner): shape = inner
            case .record(let index):
                guard let property = models.records[index].properties.first(where: { $0.key == key }) else {
                    return nil
                }
                shape = property.shape
            default: return nil
            }
        }
        return shape.unwrapped
    }

    /// A reply with every field and one item in each list, for detection to find the items in.
    private static func outline(of shape: Shape, models: Models, depth: Int, budget: inout Int) -> JSON {
        budget -= 1
        switch shape.unwrapped {
        case .array(let inner):
            let fields = inner.inlineRecord.map { models.records[$0].properties.map(\.key) } ?? ["id"]
            return [inner.isScalar ? 1 : JSON(members: fields.map { ($0, 1) })]
        case .record(let index) where depth < 4 && budget > 0:
            // An `error` member would make the reply look like a failure.
            let properties = models.records[index].properties.filter { !["error", "errors"].contains($0.key) }
            return JSON(
                members: properties.map {
                    ($0.key, outline(of: $0.shape, models: models, depth: depth + 1, budget: &budget))
                })
        default: return .null
        }
    }

}

extension Page<JSON> {
    /// Detection finds an array in most replies. The tags of one object, or the result of a write, are not a list.
    func isList(for method: HTTPMethod) -> Bool {
        if next != nil || previous != nil || total != nil { return true }
        return method.isSafe && (body.kind == .array || elements.allSatisfy { $0.count > 0 })
    }
}
