import LibrettoPlumbing

/// What a schema says of a field that gives a list: where its rows are, and how it pages.
struct GraphQLListing {
    enum Style {
        /// Relay's `pageInfo`, with `after` or `before`.
        case connection
        case offset
        /// It takes nothing that could page or cut it.
        case whole
        case unknown
    }

    /// An argument, or a member of one, as in `pagination.limit`.
    struct Place {
        let path: [String]
        let isInteger: Bool
        let isRequired: Bool
        let isDate: Bool

        fileprivate var word: String { path[path.count - 1].bareWord }
    }

    private static let sizeWords: Set<String> = [
        "first", "limit", "take", "top", "pagesize", "perpage", "maxresults", "maxitems",
    ]
    private static let offsetWords: Set<String> = ["offset", "skip"]
    private static let markerWords: Set<String> = [
        "page", "pagenumber", "cursor", "after", "start", "nexttoken", "pagetoken", "startingafter", "afterid",
        "sinceid", "lastid", "startafter", "startat", "startindex",
    ]
    /// A type with more fields than this is about something else than paging.
    private static let mostFields: Int = 20

    let style: Style
    /// The fields from the result to a row, such as `edges` and `node`. A plain list has none.
    let rows: [String]
    let rowType: GraphQLType
    let size: Place?
    let offset: Place?
    /// What else may lead to another page.
    let markers: [Place]
    /// Whether it is a connection that can be read only from its end.
    let isOnlyBackwards: Bool

    /// Whether it takes a position, so that a reply may be one page of several.
    var hasPages: Bool { style == .connection || offset != nil || !markers.isEmpty }

    /// `nil` if the field gives one value.
    init?(_ field: GraphQLField, in schema: GraphQLSchema) {
        let type = schema[field.type]
        let places = Self.places(of: field, in: schema)
        let takes = { (name: String) in places.contains { $0.path == [name] } }
        let goesOn = takes("after") && Self.has("hasNextPage", and: "endCursor", in: type, schema: schema)
        let goesBack = takes("before") && Self.has("hasPreviousPage", and: "startCursor", in: type, schema: schema)
        isOnlyBackwards = goesBack && !goesOn && takes("last")
        // Either of these alone could be a filter.
        let hasWindow = ["from", "size"].allSatisfy { name in places.contains { $0.isInteger && $0.path == [name] } }
        var sizeWords = Self.sizeWords
        var offsetWords = Self.offsetWords
        if hasWindow {
            sizeWords.insert("size")
            offsetWords.insert("from")
        }
        if isOnlyBackwards { sizeWords = ["last"] }
        size = places.first { $0.isInteger && sizeWords.contains($0.word) }
        offset = places.first { $0.isInteger && offsetWords.contains($0.word) }
        markers = places.filter { !$0.isDate && Self.markerWords.contains($0.word) }
        let mayPage = size != nil || offset != nil || places.contains { Self.markerWords.contains($0.word) }
        guard let rows = field.type.isList ? [] : Self.rows(in: type, mayPage: mayPage, schema: schema) else {
            return nil
        }
        self.rows = rows
        rowType = rows.reduce(type) { schema[$0[$1]?.type.name ?? ""] }
        if !rows.isEmpty, goesOn || isOnlyBackwards {
            style = .connection
        } else if offset != nil {
            style = .offset
        } else {
            style = rows.isEmpty && !mayPage && !places.contains(where: \.isInteger) ? .whole : .unknown
        }
    }

    private static func places(of field: GraphQLField, in schema: GraphQLSchema) -> [Place] {
        func place(_ input: GraphQLInput, in outer: GraphQLInput? = nil) -> Place {
            Place(
                path: [outer?.name, input.name].compactMap { $0 }, isInteger: input.type.nullable == .named("Int"),
                isRequired: input.isRequired && outer?.isRequired ?? true,
                isDate: input.type.name.asciiWords().contains(where: ["date", "time", "datetime"].contains))
        }
        let members = field.arguments.flatMap { argument -> [Place] in
            let inputs = schema[argument.type].inputs
            // In a filter, `offset` or `page` would be a field of the rows.
            let isFilter = ["where", "filter", "filters", "condition", "orderby"].contains(argument.name.bareWord)
            guard !argument.type.isList, !isFilter, inputs.count <= mostFields else { return [] }
            return inputs.map { place($0, in: argument) }
        }
        return field.arguments.map { place($0) } + members
    }

    /// Where a connection, or another object that wraps one page, has its rows.
    private static func rows(in type: GraphQLType, mayPage: Bool, schema: GraphQLSchema) -> [String]? {
        if type["pageInfo"] != nil || mayPage {
            if type["nodes"]?.type.isList ?? false { return ["nodes"] }
            if let edges = type["edges"], edges.type.isList, schema[edges.type]["node"] != nil {
                return ["edges", "node"]
            }
        }
        guard mayPage, type["id"] == nil, type.fields.count <= mostFields else { return nil }
        let lists = type.fields.filter {
            $0.type.isList && schema[$0.type].isComposite && !$0.needsArgument && $0.name != "errors"
        }
        return lists.count == 1 ? [lists[0].name] : nil
    }

    private static func has(_ flag: String, and cursor: String, in type: GraphQLType, schema: GraphQLSchema) -> Bool {
        guard let info = type["pageInfo"].map({ schema[$0.type] }), info[flag] != nil else { return false }
        return info[cursor] != nil || type["edges"].flatMap { schema[$0.type]["cursor"] } != nil
    }
}
