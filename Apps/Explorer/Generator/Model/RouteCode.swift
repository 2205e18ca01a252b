/// One exported route.
struct RouteCode {
    typealias Entry = (key: String, value: String)

    /// Names and values that become a query, a form or headers.
    struct Table {
        var entries: [Entry] = []
        /// Whether an entry has a `try`.
        var mayThrow: Bool = false
    }

    /// A further property that `Route` reads, such as `encoding`.
    enum Setting {
        case constant(String, type: String, value: String)
        case computed(String, type: String, lines: [String], throws: Bool = false)

        static func encoding(_ type: String, _ arguments: String = "") -> Setting {
            .constant("encoding", type: type, value: "\(type)(\(arguments))")
        }
    }

    let name: String
    let method: HTTPMethod
    var docs: [String] = []
    var isDeprecated: Bool = false
    /// `nil` for `Void`.
    var output: Shape?
    /// The cases of its `Success`, if that is its output.
    var successes: [ReplyCase] = []
    /// Further names for the type that is declared for its output.
    var replyAliases: [String] = []
    /// The cases of its `Failure`.
    var failures: [ReplyCase] = []
    /// The inside of the path's string literal.
    var path: String = ""
    var properties: [Models.Property] = []
    /// The property that is the whole body, and the expression that reads it.
    var body: (shape: Shape, value: String)?
    var query: Table = Table()
    var form: Table = Table()
    var headers: Table = Table()
    /// The lines of an expression that may throw, for the dictionary of a parameter that is the whole query.
    var wholeQuery: [String] = []
    /// Expressions for a `StyledParameter`, which may throw.
    var cookies: [String] = []
    /// Statements that add to `parts`. A route with any is a `MultipartRoute`.
    var parts: [String] = []
    var partsMayThrow: Bool = false
    var settings: [Setting] = []
    /// Private declarations that the expressions use.
    var helpers: [String] = []
    /// Whether `settings` has a `baseURL`.
    var hasOwnServer: Bool = false
    var paging: PagingCode?
    var stream: StreamCode?
    private var members: Scope = .members(besides: ReservedNames.routeMembers)

    init(name: String, method: HTTPMethod) {
        self.name = name
        self.method = method
    }

    /// Every type that its declaration names.
    var shapes: [Shape] {
        let replies = (successes + failures).map(\.shape)
        return properties.map(\.shape) + (replies + [output, paging?.element, stream?.element]).compactMap(\.self)
    }

    /// The body of its usual success.
    var usualOutput: Shape? {
        guard !successes.isEmpty else { return output }
        return successes.first { $0.status.code == 200 && $0.mediaType == nil }?.shape
    }

    /// The name of a type inside it.
    func innerName(_ words: String) -> TypeName { TypeName(words, in: .route(name)) }

    /// The name for the type of the property that is added next.
    func typeName(ofProperty key: String) -> TypeName {
        let name = TypeName(key, in: .route(name), order: properties.count + 1)
        return ReservedNames.routeTypes.contains(name.text) ? name.appending("Parameter") : name
    }

    /// A body is JSON without being told, except for the methods whose parameters go in the query.
    var jsonEncoding: Setting? { [.get, .head, .delete].contains(method) ? .encoding("JSONEncoding") : nil }

    /// Adds a stored property, and gives the expression that reads it.
    /// - Parameter place: Where it goes, if the route sends it under its key. That decides which names it may have.
    @discardableResult
    mutating func addProperty(
        _ key: String, _ shape: Shape, in place: Endpoint.Place? = nil, suffix: String? = nil, docs: String = "",
        sample: JSON? = nil, initial: String? = nil, isDeprecated: Bool = false
    ) -> String {
        var preferred = key.memberName
        if let suffix, !isPlainlyOwn(preferred, shape.unwrapped, in: place) { preferred += suffix }
        let name = members.claim(preferred, suffix: suffix)
        properties.append(
            Models.Property(
                key: key, name: name, shape: shape, docs: docs, sample: sample, initial: initial,
                isDeprecated: isDeprecated
            ))
        return isDeprecated ? name.storageName : name.escapedName
    }

    /// Whether the SDK takes such a property for the route's own data, and neither sends nor refuses it.
    private func isPlainlyOwn(_ name: String, _ shape: Shape, in place: Endpoint.Place?) -> Bool {
        guard ReservedNames.doubtfulRouteMembers.contains(name) else { return true }
        if case .dictionary = shape { return false }
        let isField = place == .query || place == .body
        switch name {
        case "body": return place == .body && shape == .string
        case "query", "task": return isField && shape == .string
        case "data", "form", "json": return place == .body || (isField && (shape == .string || method.isSafe))
        default: return isField
        }
    }

    /// Adds a property that is the whole body, written by `encoding`.
    mutating func addBody(_ shape: Shape, sample: JSON?, encoding: Setting?) {
        body = (shape, addProperty("body", shape, sample: sample))
        if let encoding { settings.append(encoding) }
    }
}
