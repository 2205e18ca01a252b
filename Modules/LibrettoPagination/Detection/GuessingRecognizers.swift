/// Tries the unexplained fields and the usual names, where nothing names the style.
enum GuessingRecognizers {
    /// A flag or a total says that there is more, so it is an error if no guess finds it.
    static func promisedMore(_ survey: Survey) -> Detection? {
        let page = survey.page
        guard page.promise == .more || page.promiseOfTotal == .more, !survey.page.isGraphQL else { return nil }
        let counters = usualCounters(survey)
        let ids = survey.idRules.prefix(3)
        let unexplained = FieldAccount(of: page).unexplained
        let markers = page.request.method.isSafe ? markerRules(for: unexplained, survey) : []
        let evidence = page.moreFlag.map { "\($0.name) says that there is more" } ?? "The total says that there is more"
        return Detection(
            evidence, markers + (page.statedTotal == nil ? ids + counters : counters + ids),
            fallbacks: oddCounters(among: unexplained, survey) + rareCounters(survey), .guessed)
    }

    /// Nothing proves the end, so a safe request is sent again with whatever might show more.
    static func probe(_ survey: Survey) -> Detection? {
        let page = survey.page
        let isOpen = page.promise == .unknown || (page.moreFlag?.isVague ?? false && page.promiseOfTotal == .unknown)
        guard page.request.method.isSafe, !page.items.isEmpty, isOpen, !page.isCutShort, page.fields.pageCount != 1
        else { return nil }
        let unexplained = FieldAccount(of: page).unexplained
        let isSuspect = hasPageSize(page) || suggestsMore(unexplained, on: page)
        // A few plain values beside other fields are a part of one thing, such as an account's scopes.
        guard
            hasPageSize(page) || page.items[0].count > 0 || page.fields.quantity(Vocabulary.remainders) != nil
                || page.statedTotal != nil
        else { return nil }
        // Most unexplained headers are a proxy's, so they are tried only on a page that looks cut.
        var rules = markerRules(for: unexplained.filter { isSuspect || $0.source.place == .body }, survey)
        if page.moreFlag == nil, isSuspect {
            let echoes = suggestsMore(unexplained, on: page) ? unexplained : []
            rules += countingProbes(survey) + oddCounters(among: echoes, survey) + rareCounters(survey)
        }
        return rules.isEmpty ? nil : Detection("The page may not be the whole list", rules, .probe)
    }

    /// Whether a server could have cut the list at this many items: a round number, or about what was asked for.
    static func hasPageSize(_ page: FetchedPage) -> Bool {
        let count = page.items.count
        if let size = page.request.askedSize ?? page.fields.quantity(Vocabulary.sizes.filter { $0 != "size" }),
            count <= size, count >= size - size / 10
        {
            return count > 0
        }
        return (10...10_000).contains(count)
            && (count.isMultiple(of: 10) || count.isMultiple(of: 25) || count.nonzeroBitCount == 1
                || [12, 15, 24, 48].contains(count))
    }

    /// Offsets and page numbers under their usual names, in the order that the name of the size suggests.
    static func usualCounters(_ survey: Survey) -> [PagingRule] {
        let size = survey.known(Vocabulary.sizes)?.key ?? survey.fields.field(Vocabulary.sizes)?.key ?? ""
        let offsets = survey.places(forAny: size == "top" ? ["$skip"] : Vocabulary.offsetGuesses).map {
            PagingRule.offset(to: $0)
        }
        let numbers = survey.places(forAny: ["page"]).flatMap(survey.numberRules)
        let isByPage = size.holds("page") || size == "size"
        return isByPage ? numbers + offsets : offsets.prefix(1) + numbers + offsets.dropFirst()
    }

    /// Four requests: an offset, a page number from 0 and from 1, and a larger limit. The last also asks with all the
    /// names that come after it, which are looked into only if its reply is neither the same nor longer.
    private static func countingProbes(_ survey: Survey) -> [PagingRule] {
        let counters = usualCounters(survey)
        let offset = counters.first { if case .offset = $0 { true } else { false } }
        let number = counters.first { if case .pageNumber = $0 { true } else { false } }
        let first = counters.filter { $0 == offset || $0 == number }
        let echoed = survey.fields.field(Vocabulary.sizes)
        let size = survey.page.request.sizeParameter ?? survey.known(Vocabulary.sizes)
        let limit = size ?? .query(echoed.flatMap { $0.source.place == .body ? $0.name : nil } ?? "limit")
        return first + [.largerLimit(to: limit)] + counters.filter { !first.contains($0) } + survey.idRules.prefix(3)
    }

    /// Every other name that some API gives to an id, an offset or a page number.
    static func rareCounters(_ survey: Survey) -> [PagingRule] {
        let byID = survey.places(forRare: Vocabulary.rareIDGuesses).compactMap { parameter in
            survey.idKey.map { PagingRule.lastItem(key: $0, to: parameter) }
        }
        let offsetNames = survey.page.items.count < 3 ? [] : Vocabulary.rareOffsetGuesses
        let offsets = survey.places(forRare: offsetNames).map { PagingRule.overlappingOffset(to: $0) }
        let numbers = survey.places(forRare: Vocabulary.rarePageGuesses)
        return survey.idRules + byID + offsets + numbers.flatMap(survey.numberRules)
    }

    private static func suggestsMore(_ unexplained: [PageFields.Field], on page: FetchedPage) -> Bool {
        if page.fields.quantity(Vocabulary.remainders) ?? 0 > 0 { return true }
        // The walk began in the middle, or seems to have.
        if page.statedTotal ?? 0 > page.items.count { return true }
        return unexplained.contains { field in
            field.source.place == .body
                && (field.value.bool != nil || (!field.couldBeMarker && field.value.quantity ?? 0 > page.items.count))
        }
    }

    /// At most four ways to send an unexplained value back, or to follow an unexplained link.
    private static func markerRules(for unexplained: [PageFields.Field], _ survey: Survey) -> [PagingRule] {
        let page = survey.page
        let options = unexplained.filter(\.couldBeMarker).prefix(2).map { field -> [PagingRule] in
            if let text = field.value.string, PageLink.isAddress(text, key: field.key, near: page.request.url) {
                return [.link(from: field.source)]
            }
            let parameters = survey.parameters(for: field, backwards: false).likely
            var seen: Set<PageParameter> = []
            return MarkerRecognizers.cursors(from: field, to: parameters.filter { seen.insert($0).inserted })
        }
        return options.flatMap { $0.prefix(4 / options.count) }
    }

    /// A field that is 0 or 1 may be an echo of the position, and a parameter with "page" in its name may take one.
    private static func oddCounters(among unexplained: [PageFields.Field], _ survey: Survey) -> [PagingRule] {
        guard survey.page.request.method.isSafe else { return [] }
        let echoes = unexplained.filter { $0.source.place == .body && $0.value.quantity ?? 2 <= 1 }.map(\.name)
        let described = survey.known.filter { parameter in
            !Vocabulary.askedSizes.contains(parameter.key) && !parameter.key.holds("size")
                && !parameter.key.holds("per")
                && (["p", "pg"].contains(parameter.key)
                    || ["pag", "offset", "skip", "index"].contains(where: parameter.key.holds))
        }
        return (described + echoes.flatMap(survey.places(_:))).prefix(2).flatMap { parameter in
            [.overlappingOffset(to: parameter)] + survey.numberRules(parameter)
        }
    }
}
