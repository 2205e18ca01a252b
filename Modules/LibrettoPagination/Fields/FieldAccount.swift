import LibrettoPlumbing

/// Sorts each field and header around the items into paging, harmless and unexplained.
///
/// A word that is missing from the vocabulary thus leaves a field unexplained, to be tried and then named.
struct FieldAccount {
    enum Role { case paging, harmless, unexplained }

    /// Likeliest to be a marker first.
    private(set) var unexplained: [PageFields.Field] = []

    private let page: FetchedPage
    /// What the request sends, which a server may repeat.
    private let sentValues: Set<String>

    init(of page: FetchedPage) {
        self.page = page
        sentValues = Set(page.request.parameters.prefix(100).compactMap { $0.value(in: page.request) })
        let found = (page.fields.all + page.fields.otherHeaders).filter { role(of: $0) == .unexplained }
        let markers = found.filter(\.couldBeMarker)
        unexplained =
            markers.filter(isInLastItem) + markers.filter { !isInLastItem($0) } + found.filter { !$0.couldBeMarker }
    }

    func role(of field: PageFields.Field) -> Role {
        let isPlaced = field.isAboutPage || field.key != "next"
        if isPlaced, Vocabulary.isPagingWord(field.key) { return .paging }
        if ["from", "to", "end"].contains(field.key), field.value.quantity != nil { return .paging }
        guard field.isLive, field.value.markerText != nil || field.value.bool != nil else { return .harmless }
        if let text = field.value.string, PageLink.isAddress(text, key: field.key, near: page.request.url) {
            return page.isOtherPage(at: text) && !Vocabulary.namesOwnAddress(field.key) ? .unexplained : .harmless
        }
        if isInLastItem(field), field.value.string != nil, !isShared(field) { return .unexplained }
        if Vocabulary.isHarmless(field.key) || isSecret(field) { return .harmless }
        guard field.isAboutPage || Vocabulary.hintsAtMore(field.key) else { return .harmless }
        if let flag = field.value.bool { return flag ? .unexplained : .harmless }
        let text = field.value.markerText ?? ""
        let isFraction = field.value.kind == .number && field.value.int == nil
        return isFraction || text.holds(" ") || sentValues.contains(text) ? .harmless : .unexplained
    }

    /// A cursor is often a value of the last item.
    private func isInLastItem(_ field: PageFields.Field) -> Bool {
        field.source.place == .body && page.items.last?.members.prefix(50).contains { $0.value == field.value } ?? false
    }

    /// Such as the name of the folder that all the items are in.
    private func isShared(_ field: PageFields.Field) -> Bool {
        page.items.first?.members.prefix(50).contains { $0.value == field.value } ?? false
    }

    /// Trying a field would put its value in an address.
    private func isSecret(_ field: PageFields.Field) -> Bool {
        !["token", "key"].contains(field.key) && SecretName(field.name) == .certain
    }
}

extension PageFields.Field {
    /// Text, or a number too large to be a count.
    var couldBeMarker: Bool { value.bool == nil && value.quantity.map { $0 > 100_000 } ?? true }
}

extension FetchedPage {
    /// Whether `link` is this same endpoint, asked in another way.
    func isOtherPage(at link: String) -> Bool {
        guard let url = url(for: link), url.origin == request.url.origin else { return false }
        let parts = URLParts(url)
        let own = URLParts(request.url)
        return parts.path == own.path && parts.query != nil && parts.query != own.query
    }
}
