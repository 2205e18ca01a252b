/// Recognizes a server that sends no marker, where the request, the response or the description names the way to count.
enum CountingRecognizers {
    /// A link names the last page, and none the next.
    static func lastLink(_ survey: Survey) -> Detection? {
        let page = survey.page
        guard let url = page.links.last.flatMap(page.url), !page.items.isEmpty else { return nil }
        let target = NetworkRequest(url: url)
        guard let parameter = target.parameters.first(where: \.isPageNumber),
            let end = parameter.value(in: target).flatMap({ Int($0) }), end > page.number(sentAs: parameter) ?? 1
        else { return nil }
        return Detection("The Link header names a later last page", survey.numberRules(parameter))
    }

    static func requestNumbering(_ survey: Survey) -> Detection? {
        guard let numbering = survey.page.numbering else { return nil }
        let rules = survey.places(numbering.parameter).flatMap { parameter in
            numbering.first.map { [.pageNumber(to: parameter, first: $0)] } ?? survey.numberRules(parameter)
        }
        return counting("The request numbers its pages", rules, survey)
    }

    static func sentOffset(_ survey: Survey) -> Detection? {
        let keys = offsetKeys(survey)
        let parameter = survey.sentNumbers.first { parameter in
            keys.contains(parameter.key) || parameter.isRange
                || (["first", "from"].contains(parameter.key) && survey.page.number(sentAs: parameter) == 0)
        }
        // Beside a page number, some servers mean the page's size by `offset`.
        let isSize = parameter.flatMap(survey.page.number(sentAs:)) == survey.page.items.count
        if isSize, survey.sentNumbers.contains(where: \.isPageNumber) { return nil }
        return parameter.flatMap { counting("The request sends \($0)", [.overlappingOffset(to: $0)], survey) }
    }

    static func sentPageNumber(_ survey: Survey) -> Detection? {
        guard let parameter = survey.sentNumbers.first(where: \.isPageNumber) else { return nil }
        return counting("The request sends \(parameter)", survey.numberRules(parameter), survey)
    }

    static func echoedPageNumber(_ survey: Survey) -> Detection? {
        let echo = survey.fields.pageNumber
        guard let field = echo ?? survey.fields.field(Vocabulary.pageCounts),
            echo != nil || survey.fields.pageCount ?? 0 > 1
        else { return nil }
        let evidence = "The response counts pages at \(field.source.name)"
        if let parameter = survey.known(Vocabulary.pageNumbers) {
            return counting(evidence, survey.numberRules(parameter), survey)
        }
        let rules = survey.places(forAny: ["page"] + (echo.flatMap(ownName) ?? [])).flatMap(survey.numberRules)
        // A name that is only echoed in the response may not be the one that the request takes.
        let others = (echo.map { survey.nested(["page"], like: $0) } ?? []) + Vocabulary.pageGuesses
        return counting(evidence, rules, fallbacks: survey.places(forAny: others).flatMap(survey.numberRules), survey)
    }

    static func echoedOffset(_ survey: Survey) -> Detection? {
        let keys = survey.fields.field(Vocabulary.sizes) == nil ? offsetKeys(survey) : Vocabulary.offsets
        let from = survey.fields.field(["from"]).flatMap { $0.value.quantity ?? 0 <= 1 ? $0 : nil }
        guard let field = survey.fields.field(keys) ?? from else { return nil }
        let evidence = "The response has an offset at \(field.source.name)"
        if let parameter = survey.known(Vocabulary.offsets) {
            return counting(evidence, [.overlappingOffset(to: parameter)], survey)
        }
        let names = (ownName(of: field) ?? ["offset"])
        let nested = survey.nested(names, like: field).flatMap(survey.places(_:))
        let rules = survey.places(forAny: names).map { PagingRule.overlappingOffset(to: $0) }
        let others = nested.map { .overlappingOffset(to: $0) } + GuessingRecognizers.usualCounters(survey)
        return counting(evidence, rules, fallbacks: others, survey)
    }

    /// `Content-Range: 0-999/*` says where the page lies, though not where the list ends.
    static func contentRange(_ survey: Survey) -> Detection? {
        guard survey.fields.field(["rangestart"]) != nil else { return nil }
        let rules = survey.places("offset").prefix(1).map { PagingRule.overlappingOffset(to: $0) }
        return counting(
            "The response has a Content-Range", rules, fallbacks: [.overlappingOffset(to: .header("Range"))], survey)
    }

    static func sentID(_ survey: Survey) -> Detection? {
        let isFlagged = survey.page.moreFlag?.isSet ?? false
        guard let parameter = survey.sentID ?? (isFlagged ? survey.known(Vocabulary.idParameters) : nil) else {
            return nil
        }
        return counting("The endpoint takes \(parameter)", survey.idRules, survey)
    }

    static func describedCounter(_ survey: Survey) -> Detection? {
        if let offset = survey.known(offsetKeys(survey)), offset.value(in: survey.page.request) == nil {
            return counting("The endpoint takes \(offset)", [.overlappingOffset(to: offset)], survey)
        }
        guard let number = survey.known(Vocabulary.pageNumbers) else { return nil }
        return counting("The endpoint takes \(number)", survey.numberRules(number), survey)
    }

    /// `before` and `after` are also the names of filters, so they count only beside a size, or as GraphQL's `afterId`.
    static func describedID(_ survey: Survey) -> Detection? {
        guard let parameter = survey.known(Vocabulary.idParameters),
            survey.known(Vocabulary.askedSizes) != nil || (survey.page.isGraphQL && parameter.key.hasSuffix("id")),
            survey.page.promise != .noMore
        else { return nil }
        return counting("The endpoint takes \(parameter)", survey.idRules, survey)
    }

    /// The name may be a filter, or only an echo. So the usual ones follow it, as far as the description allows.
    private static func counting(
        _ evidence: String, _ rules: [PagingRule], fallbacks: [PagingRule] = [], _ survey: Survey
    ) -> Detection? {
        guard !rules.isEmpty else { return nil }
        let page = survey.page
        if page.totalMayBeLength { return Detection(evidence, rules, .probe) }
        if page.promise == .more || page.hasLaterPages(under: nil) {
            return Detection(evidence, rules, fallbacks: fallbacks + GuessingRecognizers.usualCounters(survey))
        }
        let guesses = survey.hints.parameters == nil && page.request.method.isSafe ? fallbacks : []
        return Detection(evidence, rules, fallbacks: guesses + GuessingRecognizers.probes(survey))
    }

    /// A bare `start` may be a year, unless there is a size or a total too, or a GraphQL query declares it for paging.
    private static func offsetKeys(_ survey: Survey) -> [String] {
        let hasSize = survey.known(Vocabulary.sizes + ["rows", "count"]) != nil || survey.page.statedTotal != nil
        let isDeclared = survey.page.isGraphQL && survey.hints.parameters != nil
        return Vocabulary.offsets.filter { hasSize || isDeclared || !["start", "startat"].contains($0) }
    }

    /// A header's own name is no guide to a parameter's.
    private static func ownName(of field: PageFields.Field) -> [String]? {
        field.source.place == .body || field.source.name.holds(".") ? [field.name] : nil
    }
}
