extension StyleDetector {
    /// The rules for a server that sends no marker. They are evident when a field or a parameter names them, and
    /// otherwise they are tried only if something shows that there is more.
    func countingRules() -> (rules: [PagingRule], isEvident: Bool) {
        let evident = evidentRules()
        if !evident.isEmpty { return (evident, true) }
        guard page.promisesMore ?? isFull else { return ([], false) }
        let size = known(Vocabulary.sizes)?.key ?? page.fields.field(Vocabulary.sizes)?.key ?? ""
        let offsets = places(forAny: size == "top" ? ["$skip"] : ["offset", "skip", "start"]).map {
            PagingRule.offset(to: $0)
        }
        let numbers = places("page").flatMap(numberRules)
        let counted = size.holds("page") || size == "size" ? numbers + offsets : offsets.prefix(1) + numbers + offsets
        let ids = idRules().prefix(3)
        return (page.fields.hasMore == true && page.total == nil ? ids + counted : counted + ids, false)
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

    /// Whether the page holds exactly as many items as were asked for, or as the server allows.
    private var isFull: Bool {
        let asked = page.request.parameters.filter { Vocabulary.sizes.contains($0.key) }
        let sizes =
            asked.compactMap { $0.value(in: page.request).flatMap { Int($0) } } + [
                page.fields.quantity(Vocabulary.sizes.filter { $0 != "size" })
            ]
        return !page.items.isEmpty && sizes.contains(page.items.count)
    }

    private func name(of field: PageFields.Field) -> String? {
        field.source.place == .body ? JSONPath(field.source.name).components.last : nil
    }
}
