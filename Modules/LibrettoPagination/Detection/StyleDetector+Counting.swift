extension StyleDetector {
    /// The style of a server that sends no marker, where a field or a parameter names it.
    func evidentCounting() -> Detection? {
        let rules = evidentRules()
        guard let first = rules.first else { return nil }
        // A name that is only echoed in the response may not be the one that the request takes.
        guard page.numbering == nil, !known.contains(where: { $0 == first.parameter }) else { return Detection(rules) }
        switch first {
        case .offset:
            return Detection(rules, fallbacks: places(forAny: Vocabulary.offsetGuesses).map { .offset(to: $0) })
        case .pageNumber:
            let names = (page.fields.pageNumber.map { nested(["page"], like: $0) } ?? []) + Vocabulary.pageGuesses
            return Detection(rules, fallbacks: places(forAny: names).flatMap(numberRules))
        default: return Detection(rules)
        }
    }

    /// Counts pages where a link names the last one, and none the next.
    func counting(towards last: String?) -> Detection? {
        guard let url = last.flatMap(page.url) else { return nil }
        let target = NetworkRequest(url: url)
        guard let parameter = target.parameters.first(where: { Vocabulary.pageNumbers.contains($0.key) }),
            let end = parameter.value(in: target).flatMap({ Int($0) }), !page.items.isEmpty,
            end > parameter.value(in: page.request).flatMap({ Int($0) }) ?? 1
        else { return nil }
        return Detection(numberRules(parameter))
    }

    /// The usual ways to count, which are tried only if something shows that there is more.
    func guessedCounting() -> Detection {
        let isShown = page.promisesMore ?? (page.isFull && !page.totalMayBeLength)
        guard isShown || (page.promisesMore == nil && mayHaveMore) else { return Detection([]) }
        let size = known(Vocabulary.sizes)?.key ?? page.fields.field(Vocabulary.sizes)?.key ?? ""
        let offsets = places(forAny: size == "top" ? ["$skip"] : Vocabulary.offsetGuesses).map {
            PagingRule.offset(to: $0)
        }
        let numbers = places(forAny: ["page"]).flatMap(numberRules)
        let counted = size.holds("page") || size == "size" ? numbers + offsets : offsets.prefix(1) + numbers + offsets
        guard isShown else {
            var probe = Detection(Array(counted.prefix(4)))
            probe.isProbe = true
            return probe
        }
        let ids = idRules().prefix(3)
        return Detection(
            page.fields.hasMore == true && page.total == nil ? ids + counted : counted + ids,
            fallbacks: idKey.map { key in places("marker").map { .lastItem(key: key, to: $0) } } ?? [])
    }

    private func evidentRules() -> [PagingRule] {
        if let numbering = page.numbering {
            return places(numbering.parameter).flatMap { parameter in
                numbering.first.map { [.pageNumber(to: parameter, first: $0)] } ?? numberRules(parameter)
            }
        }
        let sent = page.request.parameters.filter { $0.value(in: page.request).flatMap { Int($0) } != nil }
        // A bare `start` may be a year or a timestamp.
        let hasSize = known(Vocabulary.sizes + ["rows", "count"]) != nil || page.total != nil
        let offsetKeys = Vocabulary.offsets.filter { hasSize || !["start", "startat"].contains($0) }
        if let offset = sent.first(where: { offsetKeys.contains($0.key) }) { return [.offset(to: offset)] }
        if let offset = sent.first(where: { $0.key == "first" && $0.value(in: page.request) == "0" }) {
            return [.offset(to: offset)]
        }
        if let number = sent.first(where: { Vocabulary.pageNumbers.contains($0.key) }) { return numberRules(number) }
        if page.fields.pageNumber != nil || page.fields.pageCount ?? 0 > 1 {
            let echoed = page.fields.pageNumber.flatMap(name)
            let parameters =
                known(Vocabulary.pageNumbers).map { [$0] } ?? places(forAny: ["page"] + [echoed].compactMap { $0 })
            return parameters.flatMap(numberRules)
        }
        if let field = page.fields.field(
            hasSize || page.fields.field(Vocabulary.sizes) != nil ? Vocabulary.offsets : offsetKeys)
        {
            return (known(Vocabulary.offsets).map { [$0] } ?? places(name(of: field) ?? "offset")).map {
                .offset(to: $0)
            }
        }
        let takesID = known(Vocabulary.idParameters) != nil && idKey != nil
        let sendsID = page.request.parameters.contains { parameter in
            // `after` is also a common name for a date filter.
            Vocabulary.idParameters.contains(parameter.key) && looksLikeID(parameter.value(in: page.request) ?? "")
        }
        if takesID, sendsID || page.fields.hasMore == true { return idRules() }
        if let offset = known(offsetKeys) { return [.offset(to: offset)] }
        if let number = known(Vocabulary.pageNumbers) { return numberRules(number) }
        let isDescribed = hints.parameters.contains { Vocabulary.idParameters.contains($0.key) }
        return takesID && isDescribed && hasSize && !sendsOtherFilter ? idRules() : []
    }

    /// The numbering that the first page shows, and then the other one in case its echo counts differently.
    func numberRules(_ parameter: PageParameter) -> [PagingRule] {
        if let sent = parameter.value(in: page.request) {
            let isFromZero = sent == "0" || (sent == "1" && page.fields.hasPrevious)
            return [.pageNumber(to: parameter, first: isFromZero ? 0 : nil)]
        }
        guard let echo = page.fields.pageNumber?.value.quantity else { return [.pageNumber(to: parameter, first: nil)] }
        return (echo == 0 ? [0, 1] : [echo]).map { .pageNumber(to: parameter, first: $0) }
    }

    var idKey: String? { ["id", "_id", "uuid", "ID", "Id"].first { page.items.last?[$0].markerText != nil } }

    private func idRules() -> [PagingRule] {
        idKey.map { key in idParameters(by: JSONPath(key)).map { .lastItem(key: key, to: $0) } } ?? []
    }

    private var sendsOtherFilter: Bool {
        page.request.parameters.contains { Vocabulary.idParameters.contains($0.key) }
    }

    private func looksLikeID(_ text: String) -> Bool {
        let isDate = text.count >= 7 && WholeID(String(text.prefix(4))) != nil && text.dropFirst(4).first == "-"
        return !text.isEmpty && !isDate
    }

    /// Servers cap the page size silently, and at a round number.
    private var mayHaveMore: Bool {
        guard page.request.method == .get, !page.items.isEmpty else { return false }
        let isRound = page.items.count.isMultiple(of: 10) || page.items.count.isMultiple(of: 25)
        let size = page.askedSize ?? page.fields.quantity(Vocabulary.sizes)
        return page.totalMayBeLength || (isRound && size ?? 0 > page.items.count)
            || page.fields.quantity(Vocabulary.remainders) ?? 0 > 0
    }

    private func name(of field: PageFields.Field) -> String? {
        field.source.place == .body ? JSONPath(field.source.name).components.last : nil
    }
}
