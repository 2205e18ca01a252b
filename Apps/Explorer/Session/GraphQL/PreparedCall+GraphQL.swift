import ExplorerCatalog
import Libretto

extension PreparedCall {
    /// What the SDK sends.
    var route: any Route {
        guard let graphQL else { return BasicRequest(request) }
        return RenderedGraphQLRoute(query: graphQL.query.text, request: request)
    }

    /// The list of a GraphQL call, paged as its schema says. It is `nil` where that leaves all of it to detection.
    var graphQLList: PaginationRequest<JSON>? {
        guard let graphQL, graphQL.list != nil || graphQL.isAboutOneValue else { return nil }
        let hasIDs = graphQL.list?.hasIDs ?? false
        let style: any PagingStyle =
            switch graphQL.list?.paging {
            case .cursor(let cursor, let variable, isBackwards: false): .cursor(at: cursor, parameter: .body(variable))
            case .cursor(let cursor, let variable, isBackwards: true):
                StandardPaging.cursor(at: cursor, parameter: .body(variable)).backwards
            case .offset(let variable): DeclaredOffset(.body(variable), overlaps: hasIDs)
            case .detected(let variables): .automatic(parameters: variables.map(PageParameter.body))
            case .whole where graphQL.list?.isPageOfWrite ?? false: PageOfWrite()
            case .whole, nil: OnePage()
            }
        let rows = graphQL.list?.rows ?? graphQL.query.resultPath
        var list = PaginationRequest<JSON>(route: route, collectionKeyPath: rows, style: style)
        list.acceptsPartialData = true
        // Detection has to know an item again, to tell whether a guess has led on.
        list.itemsMayBeEqual = !hasIDs && graphQL.list?.paging.isDetected == false
        return list
    }

    /// The error that a reply stands for: that of its status, or of a GraphQL call's `errors`.
    public func failure(in response: NetworkResponse) -> NetworkError? {
        response.error ?? (graphQL == nil ? nil : response.graphQLFailure)
    }
}

extension GraphQLCall {
    /// Why `--backwards` cannot work for it, or `nil` if it can.
    public var obstacleToGoingBackwards: String? {
        guard list?.isBackwards != true else { return nil }
        return "--backwards is for a connection that is asked for by last and before, and not by first."
    }

    /// What to do about a failure that only the query explains.
    func advice(for error: NetworkError) -> String? {
        if let name = suppliedSize, let word = name.pieces(between: ".").last,
            error.graphQLErrors.contains(where: { $0.message.asciiWords().contains(word.lowercased()) })
        {
            return
                "Libretto chose \(name)=\(GraphQLOperation.pageSize). Give a size that the server takes, as in \(name)=20."
        }
        guard let list, let paging = error.cause as? PagingError else { return nil }
        if list.isPageOfWrite { return "The mutation has run. --allow-partial accepts the rows of one reply." }
        if paging.kind == .unknownStyle, case .cursor = list.paging {
            return "The server gave no cursor. If its edges have one, type a query that selects edges { cursor } "
                + "and no cursor in pageInfo."
        }
        guard paging.kind == .itemsNotFound, let body = try? error.response?.decode(JSON.self) else { return nil }
        let steps = list.rows.components
        let null = steps.indices.map { Array(steps[...$0]) }.first { body[path: JSONPath(components: $0)].isNull }
        return null.map { "\($0.joined(separator: ".")) is null, so there is no list. Check the arguments." }
    }

    /// Whether its result is known to be no list. A query that was typed may have one anywhere.
    var isAboutOneValue: Bool { list == nil && (!query.isTyped || query.kind == .mutation) }
}

/// Its body is the one that was rendered, so that an export sends the same bytes.
private struct RenderedGraphQLRoute: GraphQLRoute {
    let query: String
    let request: NetworkRequest

    var baseURL: URL { request.url }
    var headers: HTTPHeaders { request.headers }
    var body: RequestBody? { request.body }
    var secretNames: Set<String> { request.secretNames }
    var isRepeatable: Bool { request.isRepeatable }
}

/// Stops after the first page, where guesses at another would be sent in vain.
struct RefusedPaging: PagingStyle {
    let reason: String

    func next(after page: FetchedPage) throws -> PageMarker? { throw PagingError(.missingVariable, reason) }
}

/// A list that takes nothing which could page it.
private struct OnePage: PagingStyle {
    func next(after page: FetchedPage) -> PageMarker? { nil }
    func provesEnd(at page: FetchedPage) -> Bool { true }
}
