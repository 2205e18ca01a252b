/// Works out the paging style of a first page. Markers that the server sent come before anything that is counted.
struct StyleDetector {
    let page: FetchedPage
    let hints: DetectionHints
    /// The parameters that the request sends, and then those that the endpoint is known to take.
    let known: [PageParameter]

    init(page: FetchedPage, hints: DetectionHints) {
        (self.page, self.hints) = (page, hints)
        known = page.request.parameters + hints.parameters
    }

    func detect() -> Detection {
        if let path = hints.next { return detect(next: path) }
        if let name = hints.cursorParameter { return detect(parameter: name) }
        let links = LinkHeader(page.response.headers)
        if links.target(["next"]) != nil { return Detection(certain: .linkHeader) }
        let named = markerFields(where: Vocabulary.namesNext)
        if let found = follow(named) { return found }
        if let found = counting(towards: links.target(["last"])) { return found }
        if page.fields.hasMore != true {
            if links.target(["prev", "previous", "first", "last"]) != nil { return Detection(certain: .linkHeader) }
            if let ended = named.first(where: { $0.value.kind != .array }) { return endedStyle(of: ended) }
        }
        let plain = markerFields(where: Vocabulary.namesCursor).filter { $0.isAboutPage || $0.key != "after" }
        let opaqueOffset = page.fields.all.filter {
            ($0.key == "offset" || $0.key == "position" && $0.isAboutPage) && $0.value.string != nil
                && $0.value.quantity == nil
        }
        if let found = follow(plain + opaqueOffset) { return found }
        if page.fields.hasMore != true, let ended = plain.first, page.promisesMore != true {
            return endedStyle(of: ended)
        }
        guard var counting = evidentCounting() else { return unknownMarker() ?? guessedCounting() }
        counting.isProbe = page.totalMayBeLength
        return counting
    }

    /// A field whose name is not known, but suggests a way to more. It is not trusted to lead to another origin.
    private func unknownMarker() -> Detection? {
        let fields = page.fields.all.filter { field in
            let isOpaque =
                field.value.quantity == nil
                && field.value.string.map { !PageLink.isAddress($0, key: field.key, near: page.request.url) } == true
            let isToken =
                (["token", "key"].contains(field.key) || (field.key == "last" && isOpaque))
                && field.parent?.lowercased().hasPrefix("pag") == true
            let isSentence =
                field.value.string?.contains(" ") == true && !Vocabulary.namesToken(field.key)
                && !field.key.holds("next")
            return !isSentence && field.isAboutPage && [.string, .object].contains(field.value.kind)
                && (isToken || Vocabulary.hintsAtMore(field.key))
        }
        let found = follow(fields)
        guard case .link(let source) = found?.rules.first, let link = PageLink.text(of: page.value(at: source)),
            page.url(for: link)?.origin != page.request.url.origin
        else { return found }
        return Detection(problem: "\(source.name) may lead to more, but it is on another server.")
    }

    private func markerFields(where isNamed: (String) -> Bool) -> [PageFields.Field] {
        page.fields.all.filter { field in
            if field.value.bool != nil { return false }
            if field.key.hasSuffix("links") || field.key == "link", field.value.kind == .array, isNamed("next") {
                return field.value.elements.contains { ($0["rel"].string ?? $0["relation"].string) == "next" }
            }
            guard field.isInsideNext else { return isNamed(field.key) && (field.isAboutPage || field.key != "next") }
            return isNamed("next")
                && (Vocabulary.isAboutPaging(field.key) && !Vocabulary.sizes.contains(field.key)
                    || field.key == "token" || field.key == "startingafter")
        }
    }

    /// An address among `fields`, or else a cursor.
    private func follow(_ fields: [PageFields.Field]) -> Detection? {
        let live = fields.filter(\.isLive)
        for field in live {
            guard let text = PageLink.text(of: field.value),
                field.value.kind == .object || PageLink.isAddress(text, key: field.key, near: page.request.url)
            else { continue }
            return keepingFilters(despite: text) ?? Detection(certain: .link(from: field.source))
        }
        // A scalar inside `next` is the cursor. Only when there is none is the object itself sent back.
        let scalars = live.filter { $0.value.markerText != nil }
        // A page number beside a cursor only counts the pages.
        guard let field = scalars.first(where: { !$0.isInsideNext || $0.key != "page" }) ?? scalars.first ?? live.first
        else { return nil }
        let (likely, rare) = parameters(for: field)
        return Detection(cursor(from: field, to: likely).rules, fallbacks: cursor(from: field, to: rare).rules)
    }

    private func cursor(from field: PageFields.Field, to parameters: [PageParameter]) -> Detection {
        // A log's forward token is never withdrawn: the end is when it comes back unchanged.
        let repeats = field.key.holds("forward") && field.source.place == .body
        return Detection(parameters.map { .cursor(from: field.source, to: $0, endsWhenRepeated: repeats) })
    }

    /// The style of a list whose only page has an empty marker.
    private func endedStyle(of field: PageFields.Field) -> Detection {
        Detection(certain: Vocabulary.namesAddress(field.key) ? .link(from: field.source) : .single)
    }

    /// Some servers number their pages and write links with nothing but the number, so the second page is unfiltered.
    private func keepingFilters(despite link: String) -> Detection? {
        guard page.fields.field(["currentpage"]) != nil, let url = page.url(for: link),
            URLParts(url).path == URLParts(page.request.url).path
        else { return nil }
        let linked = NetworkRequest(url: url).queryItems
        guard linked.count == 1, Int(linked[0].value) == page.fields.quantity(["currentpage"]).map({ $0 + 1 }),
            page.request.queryItems.contains(where: { $0.name != linked[0].name })
        else { return nil }
        return Detection(certain: .pageNumber(to: .query(linked[0].name), first: 1))
    }

    private func detect(next path: JSONPath) -> Detection {
        let sources = [PageParameter.body(path), .header(path.description)]
        guard let source = sources.first(where: { page.value(at: $0).exists }) else {
            if page.items.last?[path: path].markerText != nil {
                let names = hints.cursorParameter.map(places) ?? idParameters(by: path)
                return Detection(names.map { .lastItem(key: path.description, to: $0) })
            }
            // On a list's only page the marker may be left out, so a wrong path shows by the other signs of more.
            let plain = StyleDetector(page: page, hints: DetectionHints()).detect()
            guard let marker = try? plain.next(after: page), !marker.isTentative else { return Detection([]) }
            return Detection(problem: "The response has nothing at \(path), but it shows that there is more.")
        }
        let field = PageFields.Field(key: source.key, value: page.value(at: source), source: source)
        if let name = hints.cursorParameter { return cursor(from: field, to: places(name)) }
        return follow([field]) ?? endedStyle(of: field)
    }

    private func detect(parameter name: String) -> Detection {
        let targets = places(name)
        let markers = [Vocabulary.namesNext, Vocabulary.namesCursor, Vocabulary.hintsAtMore]
            .flatMap(markerFields).filter { field in
                field.value.string.map { !PageLink.isAddress($0, key: field.key, near: page.request.url) } ?? true
            }
        if let field = markers.first(where: { $0.isLive && $0.value.markerText != nil }) {
            return cursor(from: field, to: targets)
        }
        let key = PageParameter.query(name).key
        let isNumber = Vocabulary.pageNumbers.contains(key) || key == "p" || page.fields.pageNumber != nil
        if Vocabulary.offsets.contains(key) { return Detection(targets.map { .offset(to: $0) }) }
        if isNumber { return Detection(targets.flatMap(numberRules)) }
        if page.fields.field(Vocabulary.offsets) != nil { return Detection(targets.map { .offset(to: $0) }) }
        if !markers.isEmpty, !markers.contains(where: \.isLive), page.promisesMore != true { return Detection([]) }
        return Detection(targets.map { .lastItem(key: idKey ?? "id", to: $0) })
    }
}
