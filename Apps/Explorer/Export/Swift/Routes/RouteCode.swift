import Libretto

/// One route of the exported file.
struct RouteCode {
    typealias Entry = (key: String, value: String)

    /// Names and values that become a query, a form or headers.
    struct Table {
        var entries: [Entry] = []
        /// Expressions for dictionaries whose members stand beside the entries.
        var spread: [String] = []

        var isEmpty: Bool { entries.isEmpty && spread.isEmpty }
    }

    let name: String
    let method: HTTPMethod
    var docs: [String] = []
    /// `nil` for `Void`.
    var output: Shape?
    /// The inside of the path's string literal.
    var path: String = ""
    var properties: [Models.Property] = []
    var query: Table = Table()
    var form: Table = Table()
    var headers: Table = Table()
    /// Expressions for `name=value`, or `nil`.
    var cookies: [String] = []
    /// Statements that add to `parts`. A route with any is a `MultipartRoute`.
    var parts: [String] = []
    /// Further declarations, such as `encoding`.
    var settings: [String] = []
    var paging: PagingCode?
    private var members: Scope = .members(besides: ReservedNames.routeMembers)

    init(name: String, method: HTTPMethod) { (self.name, self.method) = (name, method) }

    /// Adds a stored property, and gives the expression that reads it.
    @discardableResult
    mutating func addProperty(
        _ key: String, _ shape: Shape, suffix: String? = nil, docs: String = "", sample: JSON? = nil,
        initial: String? = nil
    ) -> String {
        let name = members.claim(key.memberName, suffix: suffix)
        properties.append(
            Models.Property(key: key, name: name, shape: shape, docs: docs, sample: sample, initial: initial))
        return name.escapedName
    }

    /// Adds a property that is the whole body, written by `encoding`.
    mutating func addBody(_ shape: Shape, sample: JSON?, encoding: String?, models: Models) {
        let name = addProperty("body", shape, sample: sample)
        settings.append("var parameters: \(models.spelling(of: shape)) { \(name) }")
        if let encoding { settings.append("let encoding = " + encoding) }
    }

    /// A body is JSON without being told, except for the methods whose parameters go in the query.
    var jsonEncoding: String? { [.get, .head, .delete].contains(method) ? "JSONEncoding()" : nil }
}
