/// What a response says about itself: the fields around its items, nearest first, and then its paging headers.
struct PageFields: Sendable {
    struct Field: Sendable {
        let key: String
        let value: JSON
        let source: PageParameter
        /// Whether it sits in an object named like "next", as in `paging.next.after`.
        var isInsideNext = false
        /// Whether it sits beside the items or among metadata. Elsewhere, a `total` could be a price.
        var isAboutPage = true

        var isLive: Bool { PageFields.isLive(value, key: key) }
    }

    private(set) var all: [Field] = []

    init(body: JSON, itemsPath: JSONPath?, headers: HTTPHeaders) {
        let list = Array((itemsPath?.components ?? [""]).prefix { $0 != "*" })
        for depth in list.indices.reversed() {
            let path = JSONPath(components: Array(list[..<depth]))
            collect(body[path: path], at: path, skipping: list[depth], depth: 0, isAboutPage: true)
        }
        for field in headers {
            var key = Vocabulary.key(field.name)[...]
            for prefix in ["x", "wp", "ms", "pagination"] where key.hasPrefix(prefix) { key.removeFirst(prefix.count) }
            if key == "contentrange", !field.value.hasPrefix("bytes"), let total = field.value.cut(at: "/").tail {
                all.append(Field(key: "total", value: JSON(total), source: .header(field.name)))
            } else if ["next", "total", "cursor", "contin", "page", "more"].contains(where: String(key).holds) {
                let value = Bool(field.value.lowercased()).map { JSON($0) } ?? JSON(field.value)
                all.append(Field(key: String(key), value: value, source: .header(field.name)))
            }
        }
    }

    private mutating func collect(_ object: JSON, at path: JSONPath, skipping: String?, depth: Int, isAboutPage: Bool) {
        let isInsideNext = depth > 0 && Vocabulary.namesNext(Vocabulary.key(path.components.last ?? ""))
        let members = object.entries.prefix(200).filter { $0.key != skipping }.map { ($0, Vocabulary.key($0), $1) }
        all += members.map {
            Field(
                key: $1, value: $2, source: .body(path.appending($0)), isInsideNext: isInsideNext,
                isAboutPage: isAboutPage)
        }
        for (name, key, value) in members where value.kind == .object && depth < 3 && all.count < 1000 {
            if Vocabulary.namesPrevious(key) || ["first", "last", "self", "lastevaluatedkey"].contains(key) {
                continue
            }
            let isMetadata = Vocabulary.namesMetadata(key)
            // An object with a list of its own has markers of its own.
            guard isMetadata || !value.entries.contains(where: { $0.value.kind == .array }) else { continue }
            collect(
                value, at: path.appending(name), skipping: nil, depth: depth + 1, isAboutPage: isAboutPage && isMetadata
            )
        }
    }

    /// Whether a marker leads anywhere. Page, offset and cursor 0 would be the start again, so servers end with them.
    static func isLive(_ value: JSON, key: String) -> Bool {
        guard let text = value.markerText else {
            return !value.elements.isEmpty || value.entries.contains { $1.count > 0 || $1.markerText?.isEmpty == false }
        }
        return !text.isEmpty
            && !((text == "0" || text == "-1") && ["page", "offset", "cursor"].contains(where: key.holds))
    }

    func field(_ keys: [String]) -> Field? {
        for key in keys {
            let match = all.first { $0.key == key && $0.isAboutPage && !$0.isInsideNext && $0.value.quantity != nil }
            if let match { return match }
        }
        return nil
    }

    func quantity(_ keys: [String]) -> Int? { field(keys)?.value.quantity }

    func flag(_ keys: [String]) -> Bool? {
        all.first { keys.contains($0.key) && $0.value.bool != nil && ($0.isAboutPage || $0.key.hasPrefix("has")) }?
            .value.bool
    }

    var hasMore: Bool? { flag(Vocabulary.moreFlags + ["next", "nextpage"]) ?? flag(Vocabulary.lastFlags).map { !$0 } }

    var pageCount: Int? { quantity(Vocabulary.pageCounts) }

    /// A bare `number` is a page's only beside a count of pages.
    var pageNumber: Field? { field(Vocabulary.pageNumbers + (pageCount == nil ? [] : ["number"])) }

    var previousLink: String? {
        all.lazy.filter { Vocabulary.namesPrevious($0.key) }.compactMap { PageLink.text(of: $0.value) }.first
    }

    var hasPrevious: Bool { flag(["hasprevious", "hasprev", "haspreviouspage"]) == true || flag(["first"]) == false }

    func total(itemCount: Int, request: NetworkRequest) -> Int? {
        if let total = quantity(Vocabulary.totals) { return total }
        if let total = all.first(where: { $0.key == "total" && $0.isAboutPage })?.value["value"].quantity {
            return total
        }
        // `count` is the total for some servers, and the length or the size of the page for others.
        guard let count = quantity(["count"]), !request.parameters.contains(where: { $0.key == "count" }) else {
            return nil
        }
        if all.contains(where: { $0.key == "previous" }), count >= itemCount { return count }
        return count > itemCount && (field(["start"]) == nil || field(Vocabulary.sizes) != nil) ? count : nil
    }
}
