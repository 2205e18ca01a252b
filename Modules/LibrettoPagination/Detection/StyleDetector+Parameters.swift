extension StyleDetector {
    /// Where a parameter of that name could go.
    func places(_ name: String) -> [PageParameter] {
        if let sure = known.first(where: { $0.name == name }) { return [sure] }
        return page.request.pagesInBody ? [.body(JSONPath(name)), .query(name)] : [.query(name)]
    }

    /// Those of `names` that the endpoint is known to take, or else each in its likeliest places.
    func places(forAny names: [String]) -> [PageParameter] {
        if let sure = known(names.map(Vocabulary.key)) { return [sure] }
        let options = (names.prefix(2).compactMap(spelledLikeSize) + names).map(places)
        return options.prefix(2).flatMap { $0 } + options.dropFirst(2).compactMap(\.first)
    }

    /// `name` in the family of the size that the request sends: `$offset` for `$limit`, `page[after]` for `page[size]`.
    private func spelledLikeSize(_ name: String) -> String? {
        for sent in page.request.queryItems.map(\.name) where name.first?.isLetter == true {
            guard let word = ["limit", "size]", "limit]", "pageSize]"].first(where: sent.hasSuffix) else { continue }
            let prefix = String(sent.dropLast(word.count))
            guard prefix.last?.isLetter == false else { continue }
            return prefix + (prefix == "page[" && name == "page" ? "number" : name) + (word.hasSuffix("]") ? "]" : "")
        }
        return nil
    }

    /// `names` inside the object that holds `field`: `pagination[page]` and `pagination.page`.
    func nested(_ names: [String], like field: PageFields.Field) -> [String] {
        guard let parent = field.parent, parent == "page" || parent == "pagination"
        else { return [] }
        return names.flatMap { ["\(parent)[\($0)]", "\(parent).\($0)"] }
    }

    func known(_ keys: [String]) -> PageParameter? {
        keys.lazy.compactMap { key in known.first { $0.key == key } }.first
    }

    /// Where a cursor found in `field` could be sent back, likeliest first.
    func parameters(for field: PageFields.Field) -> (likely: [PageParameter], rare: [PageParameter]) {
        if field.key == "endcursor", let query = page.request.json?["query"].string {
            let variables = Self.afterVariables(in: query)
            if !variables.isEmpty { return (variables.map { .body(JSONPath(components: ["variables", $0])) }, []) }
        }
        let name = JSONPath(field.source.name).components.last ?? ""
        var names = Self.usualNames[field.key] ?? []
        if field.key == "next", let number = field.value.quantity {
            names = (number == page.items.count ? ["offset", "start", "page"] : number <= 2 ? ["page"] : []) + names
        }
        if field.source.place == .body { names += [Self.withoutNext(name), name].filter { !$0.isEmpty } }
        if field.key == "nexttoken" { names.insert(name, at: 0) }
        names += field.value.quantity != nil && field.key.holds("page") ? ["page"] : ["cursor", "page_token", "after"]
        if let sure = known(names.map(Vocabulary.key)) ?? known.first(where: { Vocabulary.isCursorParameter($0.key) }) {
            return ([sure], [])
        }
        // A header that holds a token, and does not say "next", is sent back as it came.
        let echo = field.source.place == .header && !field.key.holds("next") ? [field.source] : []
        let rare = (Self.rareNames[field.key] ?? []) + nested([Self.withoutNext(name), "cursor"], like: field)
        return (echo + places(forAny: names), rare.flatMap(places))
    }

    /// The names under which an item's id could be sent. Ids that fall want the items before the last.
    func idParameters(by key: JSONPath) -> [PageParameter] {
        let sent = page.request.parameters.first { Vocabulary.idParameters.contains($0.key) }
        if let sent { return [sent] }
        let ids = WholeID.all(in: page.items, at: key) ?? []
        let falls = ids.count > 1 && ids[0] > ids[1]
        let names = ["starting_after"] + (falls ? ["before", "before_id"] : []) + ["after", "after_id", "since_id"]
        return places(forAny: names + (falls ? [] : ["start_after", "last_id"]))
    }

    private static let usualNames: [String: [String]] = [
        "next": ["cursor", "next", "_next", "after", "page"],
        "nextcursor": ["cursor", "start_cursor"],
        "nextpage": ["page", "cursor"],
        "nextpagecursor": ["cursor"],
        "nexttoken": ["pagination_token"],
        "nextforwardtoken": ["nextToken"],
        "endcursor": ["after", "cursor"],
        "aftercursor": ["after", "cursor"],
        "after": ["after"],
        "nextbatch": ["since", "from"],
        "nextpagestart": ["start"],
        "scrollid": ["scroll_id"],
        "lastevaluatedkey": ["ExclusiveStartKey"],
    ]

    private static let rareNames: [String: [String]] = [
        "next": ["until", "offset", "start"],
        "continuationtoken": ["continuationToken", "continuation_token"],
        "nextcontinuationtoken": ["continuation-token"],
    ]

    /// `nextPageToken` gives `pageToken`, `NextMarker` gives `Marker`, and `next_offset` gives `offset`.
    private static func withoutNext(_ name: String) -> String {
        guard name.lowercased().hasPrefix("next") else { return name }
        let rest = name.dropFirst(4).drop { $0 == "_" || $0 == "-" }
        return name.hasPrefix("N") ? String(rest) : rest.prefix(1).lowercased() + rest.dropFirst()
    }

    /// The names in each `after: $name` of a GraphQL query.
    private static func afterVariables(in query: String) -> [String] {
        let pieces = query.pieces(between: "$")
        return zip(pieces, pieces.dropFirst()).compactMap { before, after in
            guard String(before.filter { !$0.isWhitespace }.suffix(6)) == "after:" else { return nil }
            return String(after.prefix { $0.isLetter || $0.isNumber || $0 == "_" })
        }
    }
}
