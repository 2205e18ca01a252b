/// What a response says about itself: the fields around its items, nearest first, and then its paging headers.
struct PageFields: Sendable {
    struct Field: Sendable {
        let key: String
        let value: JSON
        let source: PageParameter
        /// Whether it sits in an object named like "next", as in `paging.next.after`.
        var isInsideNext: Bool = false
        /// Whether it sits beside the items or among metadata. Elsewhere, a `total` could be a price.
        var isAboutPage: Bool = true

        /// The name of the object that holds it.
        var parent: String? { source.place == .body ? JSONPath(source.name).components.dropLast().last : nil }

        var isLive: Bool { PageFields.isLive(value, key: key) }
    }

    private(set) var all: [Field] = []

    init(body: JSON, itemsPath: JSONPath?, headers: HTTPHeaders) {
        let list = Array((itemsPath?.components ?? [""]).prefix { $0 != "*" })
        for depth in list.indices.reversed() {
            let path = JSONPath(components: Array(list[..<depth]))
            collect(body[path: path], at: path, skipping: list[depth], depth: 0, isAboutPage: true)
        }
        // Some servers send a pair: what the page is, and then its items.
        if body.kind == .array, list == ["1"] { collect(body[0], at: "0", skipping: nil, depth: 0, isAboutPage: true) }
        for field in headers { collect(header: field.name, value: field.value) }
    }

    private mutating func collect(header name: String, value text: String) {
        var rest = Vocabulary.key(name)[...]
        for prefix in ["x", "wp", "ms", "pagination"] where rest.hasPrefix(prefix) { rest.removeFirst(prefix.count) }
        var key = String(rest)
        guard !key.holds("retry"), !key.holds("ratelimit") else { return }
        // A vendor's own prefix comes before a marker's name.
        let unprefixed = Vocabulary.key(name.pieces(between: "-").drop { $0.count == 1 }.dropFirst().joined())
        if !Vocabulary.namesNext(key), !key.holds("prev"), !Vocabulary.namesCursor(key),
            Vocabulary.namesNext(unprefixed) || Vocabulary.namesCursor(unprefixed) || unprefixed == "totalcount"
        {
            key = unprefixed
        }
        if key == "contentrange", !text.hasPrefix("bytes"), let total = text.cut(at: "/").tail {
            all.append(Field(key: "total", value: JSON(total), source: .header(name)))
        } else if text.hasPrefix("{"), let object = try? JSON(parsing: text), Vocabulary.describesPage(object) {
            all += object.members.filter { $1.quantity != nil || $1.bool != nil }.map {
                Field(key: Vocabulary.key($0), value: $1, source: .header(name))
            }
        } else if Vocabulary.namesCursor(key)
            || ["next", "total", "cursor", "contin", "page", "more", "resultcount"].contains(where: key.holds)
        {
            let (key, value) = Vocabulary.usual(key, Bool(text.lowercased()).map { JSON($0) } ?? JSON(text))
            all.append(Field(key: key, value: value, source: .header(name)))
        }
    }

    private mutating func collect(_ object: JSON, at path: JSONPath, skipping: String?, depth: Int, isAboutPage: Bool) {
        let isInsideNext = depth > 0 && Vocabulary.namesNext(Vocabulary.key(path.components.last ?? ""))
        let members = object.members.prefix(200).filter { $0.key != skipping }.map { ($0, Vocabulary.key($0), $1) }
        let list = Vocabulary.key(skipping ?? "")
        all += members.map { name, key, value in
            let (key, value) = Vocabulary.usual(key, value, list: list)
            return Field(
                key: key, value: value, source: .body(path.appending(name)), isInsideNext: isInsideNext,
                isAboutPage: isAboutPage)
        }
        for (name, key, value) in members where value.kind == .object && depth < 3 && all.count < 1000 {
            if Vocabulary.namesPrevious(key) || ["first", "last", "self", "lastevaluatedkey"].contains(key) {
                continue
            }
            let isMetadata = Vocabulary.namesMetadata(key)
            // An object with a list of its own has markers of its own.
            guard isMetadata || !value.members.contains(where: { $0.value.kind == .array }) else { continue }
            collect(
                value, at: path.appending(name), skipping: nil, depth: depth + 1,
                isAboutPage: isAboutPage && (isMetadata || Vocabulary.describesPage(value)))
        }
    }

    /// Whether a marker leads anywhere. Page, offset and cursor 0 would be the start again, so servers end with them.
    static func isLive(_ value: JSON, key: String) -> Bool {
        guard let text = value.markerText else {
            return !value.elements.isEmpty || value.members.contains { $1.count > 0 || $1.markerText?.isEmpty == false }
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

    var hasMore: Bool? {
        flag(Vocabulary.moreFlags + ["next", "nextpage"]) ?? flag(Vocabulary.lastFlags).map { !$0 }
            ?? (flag(Vocabulary.wholeFlags) == false ? true : nil)
    }

    var pageCount: Int? { quantity(Vocabulary.pageCounts) }

    /// A bare `number` is a page's only beside a count of pages.
    var pageNumber: Field? { field(Vocabulary.pageNumbers + (pageCount == nil ? [] : ["number"])) }

    var previousLink: String? {
        all.lazy.filter { Vocabulary.namesPrevious($0.key) }.compactMap { PageLink.text(of: $0.value) }.first
    }

    var hasPrevious: Bool { flag(["hasprevious", "hasprev", "haspreviouspage"]) == true || flag(["first"]) == false }

    func total(itemCount: Int, request: NetworkRequest) -> Int? {
        let isBill = all.contains { $0.key == "subtotal" || $0.key == "currency" } && all.contains { $0.key == "id" }
        if let total = quantity(Vocabulary.totals.filter { !isBill || $0 != "total" }) { return total }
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
