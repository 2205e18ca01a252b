/// Judges a page at which a walk stops. Only what is listed in `proof` makes an end proven.
struct EndEvidence {
    let page: FetchedPage
    /// The standard style in use. It is `nil` for a style of the caller's own.
    let rule: PagingRule?
    /// Whether a style of the caller's own vouches for the end.
    var isVouchedFor: Bool = false

    /// Throws if the list is known to be short.
    func ending() throws(PagingError) -> ListEnding {
        if let shortfall { throw shortfall }
        let total = totalReached
        if case .inDoubt(let field) = page.progress.start, total == nil {
            let side = page.isBackwards ? "after" : "before"
            return ListEnding(.startInDoubt, "\(field) shows items \(side) the first page.", fields: [field])
        }
        return total ?? doubt ?? proof ?? assumption
    }

    /// What keeps a walk from being whole, however it ends.
    private var doubt: ListEnding? {
        if page.progress.hasTiedKeys {
            return ListEnding(
                .tiedKeys, "Items share the value that was paged by, so some may have been skipped between pages.")
        }
        guard !page.isBackwards, page.fields.previousFlag == nil, page.asksForTail else { return nil }
        return ListEnding(.startInDoubt, "The query asks for the last items, and does not select hasPreviousPage.")
    }

    private var shortfall: PagingError? {
        let count = page.itemsSoFar
        // Rows that come or go do not move a cursor, so it is held only to the smallest total. They do shift pages.
        let total = page.isCounted(by: rule) ? page.progress.largestTotal : page.progress.smallestTotal
        if page.progress.start == .beginning, let total, count < total {
            return PagingError(
                .incomplete, "The list ended after \(count) of the \(total) items that the server stated.")
        }
        if let flag = page.moreFlag, flag.isSet {
            return PagingError(.unknownStyle, "\(flag.name) says that there is more, but not how to ask for it.")
        }
        guard page.isCutShort else { return nil }
        return PagingError(.incomplete, "The server says that it cut the list short.")
    }

    private var totalReached: ListEnding? {
        guard page.progress.start != .chosen, page.itemsSoFar == page.progress.largestTotal else { return nil }
        return ListEnding(.totalReached, "All \(page.itemsSoFar) items that the server stated came.")
    }

    private var proof: ListEnding? {
        if isVouchedFor { return ListEnding(.markerWithdrawn, "The style found the server's sign of the end.") }
        let isEmpty = page.newItemCount == 0
        // A parameter that the server misreads can bring an empty page, complete with the signs of a last one.
        if isEmpty, !page.isFirst, !page.progress.hasMoved, !(rule?.followsLinks ?? false) { return nil }
        if remainingMarker == nil, let stated = flag ?? withdrawnMarker ?? lastPageReached { return stated }
        guard isEmpty, page.progress.hasMoved, cap == nil else { return nil }
        return ListEnding(.emptyPage, "The page after the last item was empty.")
    }

    private var flag: ListEnding? {
        guard let flag = page.moreFlag, !flag.isSet, !page.hasLaterPages(under: rule) else { return nil }
        // `done` may be about something else, so it does not outweigh a field that could be a cursor.
        if flag.isVague, page.isFirst, FieldAccount(of: page).unexplained.contains(where: \.couldBeMarker) {
            return nil
        }
        return ListEnding(.flag, "\(flag.name) says that there is no more.")
    }

    /// A marker that is merely absent from the first page may have another name, so there it has to be empty.
    private var withdrawnMarker: ListEnding? {
        let name: String
        if page.links.hasSpentNext, !page.isBackwards {
            name = "Link"
        } else if let rule, let source = rule.source, !rule.hasMarker(on: page), !page.isFirst {
            name = source.name
        } else if page.isFirst, rivalMarker != nil {
            return nil
        } else if let field = page.onwardMarkers.first(where: \.isEmpty) {
            name = field.source.name
        } else if let source = rule?.source, rule != .linkHeader, page.hasEmptyValue(at: source) {
            name = source.name
        } else {
            return nil
        }
        return ListEnding(.markerWithdrawn, "\(name) names no further page.")
    }

    /// A field that was not followed, and is named like a way to more, as `scroll_token` is.
    private var rivalMarker: PageFields.Field? {
        MarkerRecognizers.suggestiveFields(on: page).first {
            $0.isLive && Vocabulary.namesToken($0.key) && !Vocabulary.isPagingWord($0.key)
        }
    }

    private var lastPageReached: ListEnding? {
        guard !page.isBackwards else { return nil }
        if page.isFirst, page.progress.start == .beginning, let last = page.links.last, last == page.links.first {
            return ListEnding(.totalReached, "The first page is also the last.")
        }
        guard let count = page.fields.pageCount, let seen = page.pagesSeen(under: rule), seen >= count,
            !page.pageCountMayBeLength
        else { return nil }
        return ListEnding(.totalReached, "All \(count) pages that the server stated came.")
    }

    /// A link or cursor that says "next" and has not been seen to lead nowhere.
    private var remainingMarker: String? {
        if let rule, case .cursor(let source, _, endsWhenRepeated: true) = rule.base, !rule.hasMarker(on: page) {
            return page.onwardMarkers.first { $0.isLive && $0.source != source }?.source.name
        }
        if (page.isBackwards ? page.links.previous : page.links.next) != nil { return "Link" }
        if let field = page.onwardMarkers.first(where: \.isLive) { return field.source.name }
        guard let rule, rule.hasMarker(on: page), !rule.markerOutlastsList(on: page) else { return nil }
        return rule.source?.name
    }

    /// A search engine that stops at a round number of hits says only that its total is not exact.
    private var cap: ListEnding? {
        guard page.fields.hasEstimate, page.itemsSoFar > 0, page.itemsSoFar.isMultiple(of: 1000) else { return nil }
        return ListEnding(
            .likelyCapped, "The items stopped at exactly \(page.itemsSoFar), and the total is an estimate.")
    }

    private var assumption: ListEnding {
        if let cap { return cap }
        if let name = remainingMarker {
            let flag = page.moreFlag.map { ", although \($0.name) says that there is none" } ?? ""
            return ListEnding(.markerRemains, "\(name) may lead to more\(flag).", fields: [name])
        }
        if page.isGraphQL, page.moreFlag == nil,
            page.itemsPath?.components.contains(where: ["edges", "nodes"].contains) ?? false
        {
            return ListEnding(.missingPageInfo, "The query does not ask whether there is more.")
        }
        let account = FieldAccount(of: page)
        var unused = (page.onwardMarkers + page.fields.plainCursors).filter(\.isLive) + account.unexplained
        if let rival = rivalMarker, !unused.contains(where: { $0.source == rival.source }) {
            unused.insert(rival, at: 0)
        }
        let names = Array(unused.map(\.source.name).prefix(3))
        var reason = "Nothing shows whether there is more."
        if let source = rule?.source, page.isFirst, !page.value(at: source).exists {
            reason = "The response has nothing at \(source.name)."
        }
        if !names.isEmpty { reason += " Not understood: \(names.joined(separator: ", "))." }
        return ListEnding(.noEvidence, reason, fields: names)
    }
}
