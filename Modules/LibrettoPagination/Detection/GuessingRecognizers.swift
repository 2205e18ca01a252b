/// Tries the usual names, where nothing names the style.
enum GuessingRecognizers {
    /// A flag or a total says that there is more, so it is an error if no guess finds it.
    static func promisedMore(_ survey: Survey) -> Detection? {
        let page = survey.page
        guard page.promise == .more || page.promiseOfTotal == .more, !page.isGraphQL else { return nil }
        let counters = usualCounters(survey)
        let ids = survey.idRules.prefix(survey.fields.all.contains { $0.key == "lastid" } ? 3 : 2)
        let isByID = page.statedTotal == nil && page.moreFlag?.field.key == "hasmore"
        let guesses = describedCounters(survey) + (isByID ? ids + counters : counters + ids)
        let evidence = page.moreFlag.map { "\($0.name) says that there is more" } ?? "The total says that there is more"
        return Detection(evidence, links(survey) + guesses, .guessed)
    }

    /// Nothing proves the end, so a safe request is sent again with whatever might show more.
    static func probe(_ survey: Survey) -> Detection? {
        let page = survey.page
        guard page.promise == .unknown, !page.isCutShort, page.fields.pageCount != 1 else { return nil }
        // A few plain values beside other fields are a part of one thing, such as an account's scopes.
        let isList =
            page.items.first?.count ?? 0 > 0 || page.body.kind == .array || page.mayBeFull
            || page.fields.all.allSatisfy { Vocabulary.isPagingWord($0.key) || Vocabulary.trimmings.contains($0.key) }
        let rules = links(survey) + (page.moreFlag == nil ? probes(survey) : [])
        return isList && !rules.isEmpty ? Detection("The page may not be the whole list", rules, .probe) : nil
    }

    /// An offset, a page number from 0 and from 1, a last id if ids fall or else a second offset, and a larger size. A
    /// description's parameters take their place. No server has pages of more than 10,000.
    static func probes(_ survey: Survey) -> [PagingRule] {
        let page = survey.page
        // A GraphQL query is a POST that only reads, and only the variables that were named are tried.
        let isQuery = page.isGraphQL && page.request.isRepeatable && survey.hints.parameters != nil
        guard page.request.method.isSafe || isQuery, (1...10_000).contains(page.items.count) else { return [] }
        let echoed = survey.fields.field(Vocabulary.sizes).flatMap { $0.source.place == .body ? $0.name : nil }
        let size = page.request.sizeParameter ?? survey.known(Vocabulary.askedSizes) ?? .query(echoed ?? "limit")
        let limit: [PagingRule] = page.request.askedSize ?? 0 > page.items.count ? [] : [.largerLimit(to: size)]
        guard survey.hints.parameters != nil else {
            let counters = usualCounters(survey)
            let before = survey.idRules.filter { $0.parameter?.key == "before" }
            return (counters.prefix(2) + before + counters.dropFirst(2)).prefix(4 - limit.count) + limit
        }
        let rules = describedCounters(survey) + usualCounters(survey) + limit
        return rules.filter { $0.parameter.map(survey.known.contains) ?? false }
    }

    /// Offsets and page numbers under their usual names, in the order that the rest of the page suggests.
    static func usualCounters(_ survey: Survey) -> [PagingRule] {
        let size = survey.known(Vocabulary.sizes)?.key ?? survey.fields.field(Vocabulary.sizes)?.key ?? ""
        var names = Vocabulary.offsetGuesses
        if size == "top" { names.insert("$skip", at: 0) }
        if survey.page.itemsPath == "hits.hits" { names.insert("from", at: 0) }
        if survey.page.moreFlag?.field.key == "exceededtransferlimit" { names.insert("resultOffset", at: 0) }
        let offsets = survey.places(forAny: names).map { PagingRule.overlappingOffset(to: $0) }
        let numbers = survey.places(forAny: ["page"]).prefix(1).flatMap(survey.numberRules)
        return size.holds("page") || size == "size"
            ? numbers + offsets : offsets.prefix(1) + numbers + offsets.dropFirst()
    }

    private static func links(_ survey: Survey) -> [PagingRule] {
        guard survey.page.request.method.isSafe else { return [] }
        return FieldAccount(of: survey.page).links.prefix(2).map { .link(from: $0.source) }
    }

    /// A known parameter whose name only resembles a position may be an offset or a page number.
    private static func describedCounters(_ survey: Survey) -> [PagingRule] {
        guard survey.page.request.method.isSafe else { return [] }
        let odd = survey.known.filter { parameter in
            !["size", "per", "token", "cursor", "limit"].contains(where: parameter.key.holds)
                && (["p", "pg"].contains(parameter.key)
                    || ["pag", "offset", "skip", "index"].contains(where: parameter.key.holds))
        }
        return odd.prefix(1).flatMap { [.overlappingOffset(to: $0, mayBeID: true)] + survey.numberRules($0) }
    }
}
