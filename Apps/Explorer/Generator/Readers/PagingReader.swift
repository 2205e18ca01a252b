/// Finds how a route is read page by page.
struct PagingReader {
    private static let pagingWords: Set<String> = ["cursor", "page", "offset", "next"]
    private static let pagingQualifiers: Set<String> = ["token", "size", "number", "num", "index", "per", "start"]

    let models: Models

    /// The paging that a reply showed.
    func paging(of page: Page<JSON>, output: Shape?) -> PagingCode? {
        guard let keyPath = page.collectionKeyPath else { return nil }
        return PagingCode(
            element: output.flatMap { element(of: $0, at: keyPath) } ?? .json, keyPath: keyPath,
            style: page.standardStyle?.swiftExpression ?? ".automatic")
    }

    /// The paging that a description shows. A schema tells where the items are, but only a real reply can tell a
    /// cursor from an address, so the style is left to detection, with the parameters to choose from.
    func paging(of endpoint: Endpoint, output: Shape?) -> PagingCode? {
        guard let output, endpoint.method.isSafe || endpoint.method == .post else { return nil }
        let all = endpoint.fields.map(\.parameter).filter { $0.place == .query || $0.place == .body }
        let likely = all.filter { !$0.name.contains("__") && PageParameter.query($0.name).mayPage }
        let hasPagingParameter = likely.contains { Self.asksForPage($0.name, by: endpoint.method) }
        guard endpoint.method.isSafe || hasPagingParameter,
            let url = URL(address: "http://localhost/" + RoutePath(endpoint.path).description)
        else { return nil }
        let parameters: [PageParameter] = likely.map {
            $0.place == .body ? .body(JSONPath(components: [$0.name])) : .query($0.name)
        }
        let style = StandardPaging.automatic(parameters: endpoint.saved == nil ? parameters : nil).swiftExpression
        if output.unwrapped == .json, hasPagingParameter {
            return PagingCode(element: .json, keyPath: nil, style: style)
        }
        var budget = 2000
        let body = outline(of: output, depth: 0, budget: &budget)
        let response = NetworkResponse(status: 200, body: body.data)
        guard let keyPath = Self.page(of: NetworkRequest(url: url), in: response)?.collectionKeyPath,
            let element = element(of: output, at: keyPath)
        else { return nil }
        // With no way to ask for a page, a list deep in a reply, or one of plain values, is not offered as pages.
        let isWhole =
            keyPath.steps.isEmpty
            || (keyPath.steps.count == 1 && (element.inlineRecord != nil || element.isUnion))
        guard isWhole || !likely.isEmpty else { return nil }
        if !hasPagingParameter, isResource(output) { return nil }
        return PagingCode(element: element, keyPath: keyPath, style: style)
    }

    /// Paging sends a request again, so for a POST a name such as `fraudOffset` or `nextPayment` is not enough.
    private static func asksForPage(_ name: String, by method: HTTPMethod) -> Bool {
        let words = Set(name.words.map { $0.lowercased() })
        guard !words.isDisjoint(with: pagingWords) else { return false }
        return method.isSafe || words.contains("cursor") || words.isSubset(of: pagingWords.union(pagingQualifiers))
    }

    /// Whether a reply is one thing, such as a track with its list of artists, rather than a page.
    private func isResource(_ output: Shape) -> Bool {
        output.inlineRecord.map { models.records[$0].properties.contains { ["id", "name"].contains($0.key) } } ?? false
    }

    /// `response` as the first page of a list, if it is one.
    static func page(of request: NetworkRequest, in response: NetworkResponse) -> Page<JSON>? {
        let client = NetworkClient(transport: UnconnectedTransport())
        return try? client.page(PaginationRequest(route: BasicRequest(request)), from: response)
    }

    private func element(of output: Shape, at path: JSONPath) -> Shape? {
        var shape = output
        for step in path.steps + (path.steps.contains(.wildcard) ? [] : [.wildcard]) {
            switch shape.unwrapped {
            case .array(let inner) where step == .wildcard, .dictionary(let inner): shape = inner
            case .record(let index):
                guard let property = models.records[index].properties.first(where: { $0.key == step.text }) else {
                    return nil
                }
                shape = property.shape
            default: return nil
            }
        }
        return shape.unwrapped
    }

    /// A reply with every field and one item in each list, for detection to find the items in.
    private func outline(of shape: Shape, depth: Int, budget: inout Int) -> JSON {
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
                    ($0.key, outline(of: $0.shape, depth: depth + 1, budget: &budget))
                })
        default: return .null
        }
    }
}

extension Page<JSON> {
    /// Detection finds an array in most replies. The tags of one object, or the result of a write, are not a list.
    func isList(for method: HTTPMethod) -> Bool {
        if showsPaging { return true }
        if collectionKeyPath?.steps.last == .wildcard { return false }
        return method.isSafe && (body.kind == .array || elements.allSatisfy { $0.count > 0 })
    }
}
