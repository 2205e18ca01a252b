import LibrettoPlumbing

/// Where the reply to a query has its rows, and how the next ones are asked for.
public struct GraphQLList: Sendable {
    /// Each variable is a path in the request's body, such as `variables.after`.
    public enum Paging: Equatable, Sendable {
        case cursor(at: JSONPath, variable: JSONPath, isBackwards: Bool)
        case offset(variable: JSONPath)
        /// The schema gives it no way to have pages.
        case whole
        /// The schema and the query do not settle it. These variables may page it.
        case detected(variables: [JSONPath])

        /// Whether the replies have to show how it goes on.
        public var isDetected: Bool { if case .detected = self { true } else { false } }
    }

    /// Such as `data.parts.edges.*.node`.
    public let rows: JSONPath
    /// How it goes on.
    public let paging: Paging
    /// Whether each row has its id. Otherwise two rows may be equal, and yet be two.
    public let hasIDs: Bool
    /// Whether it has pages, of which only one can be had, since it is the result of a mutation.
    public let isPageOfWrite: Bool

    /// Whether it is read from its end.
    public var isBackwards: Bool { if case .cursor(_, _, let isBackwards) = paging { isBackwards } else { false } }

    /// `nil` if the query is not about one list.
    /// - Parameter values: Those of its variables.
    public init?(_ query: GraphQLQuery, values: JSON = [:]) {
        guard let member = query.spine.last, let field = member.field,
            let listing = GraphQLListing(field, in: query.operation.schema),
            let inner = Self.rows(of: listing, in: member)
        else { return nil }
        let start = query.resultPath.components
        rows = JSONPath(components: start + inner)
        let row = inner.reduce(member) { outer, key in outer.members.first { $0.key == key } ?? outer }
        hasIDs = row.members.contains { IDName.words.contains($0.key.bareWord) && !$0.isConditional }
        func variable(_ path: [String]) -> JSONPath? {
            member.arguments.variablePath(of: path).map { JSONPath(components: ["variables"] + $0) }
        }
        let given = member.arguments.json(with: values)
        let isBackwards = listing.isOnlyBackwards || (given["last"].present != nil && given["first"].present == nil)
        isPageOfWrite = query.kind == .mutation && listing.hasPages
        if query.kind != .query || listing.style == .whole {
            // A write is never sent again for more.
            paging = .whole
        } else if listing.style == .offset, let offset = listing.offset.flatMap({ variable($0.path) }) {
            paging = .offset(variable: offset)
        } else if listing.style == .connection, let cursor = Self.cursor(in: member, isBackwards: isBackwards),
            let marker = variable([isBackwards ? "before" : "after"])
        {
            paging = .cursor(at: JSONPath(components: start + cursor), variable: marker, isBackwards: isBackwards)
        } else {
            let places = listing.markers + [listing.size].compactMap { $0 }
            paging = .detected(variables: (places.map(\.path) + [["before"]]).compactMap(variable))
        }
    }

    private static func rows(of listing: GraphQLListing, in member: GraphQLQuery.Member) -> [String]? {
        guard let first = listing.rows.first else { return [] }
        if listing.rows.count == 1, let list = member.member(named: first) { return [list.key] }
        guard let edges = member.member(named: "edges") else { return nil }
        return [edges.key] + (edges.member(named: "node").map { ["*", $0.key] } ?? [])
    }

    /// The flag is found by its name, so it has to have that.
    private static func cursor(in member: GraphQLQuery.Member, isBackwards: Bool) -> [String]? {
        let flag = isBackwards ? "hasPreviousPage" : "hasNextPage"
        guard let info = member.member(named: "pageInfo"), info.key == "pageInfo", info.member(named: flag)?.key == flag
        else { return nil }
        if let cursor = info.member(named: isBackwards ? "startCursor" : "endCursor") { return [info.key, cursor.key] }
        guard let edges = member.member(named: "edges"), let cursor = edges.member(named: "cursor") else { return nil }
        return [edges.key, "*", cursor.key]
    }
}

extension GraphQLQuery.Member {
    fileprivate func member(named name: String) -> Self? { members.first { $0.field?.name == name } }
}
