/// A path that picks among a list's items, or from inside them, as `$.items[?@.open]` does.
///
/// Paging goes by the whole list, since offsets, totals and ends count what the server sent.
struct ItemQuery {
    private let path: JSONPath

    /// `nil` for a path that simply says where the items are.
    init?(_ path: JSONPath?, in body: JSON) {
        guard let path else { return nil }
        let selectsMany = path.needsQuery || path.steps.count(where: { $0 == .wildcard }) > 1
        guard selectsMany || Self.picksOneItem(path, in: body) else { return nil }
        self.path = path
    }

    /// Whether it leads by an index to what is no list, as `$.items[-1]` and `$.items[0].id` do.
    private static func picksOneItem(_ path: JSONPath, in body: JSON) -> Bool {
        guard path.isSingular, path.steps.contains(where: { $0.index != nil }) else { return false }
        let value = body[path: path]
        guard value.exists, !value.isNull else { return path.steps.last?.index != nil }
        return value.kind != .array
    }

    /// The path of the whole list, or `nil` if that has to be detected.
    func listPath(in body: JSON) -> JSONPath? {
        if path.isSingular { return JSONPath(steps: Array(path.steps.prefix { $0.index == nil })) }
        let lead = JSONPath(steps: Array(path.steps.prefix(while: \.isSingular)))
        guard body[path: lead].kind == .object else { return lead }
        let descends = path.steps[lead.steps.count].segment?.descends ?? false
        return descends ? nil : JSONPath(steps: lead.steps + [.wildcard])
    }

    /// What it selects in a page, less what lies in the items that an earlier page had.
    func selection(in page: FetchedPage, body: JSON) -> [JSON] {
        let list = JSONPath(steps: Array(page.itemsPath?.steps.prefix { $0 != .wildcard } ?? []))
        let items = body[path: list].values
        let repeated = items.indices.filter { page.strays.contains($0) }
        let overlapping = items.indices.filter { !page.strays.contains($0) }.prefix(page.overlap)
        let old = (repeated + overlapping).map { items[$0] }.flatMap { [$0] + $0.values(at: .descendants) }
        let identities = Set(old.map(\.identity))
        return body.values(at: path).filter { !identities.contains($0.identity) }
    }
}

extension JSONPath {
    fileprivate static let descendants: JSONPath = JSONPath(steps: [
        .segment(QuerySegment([.step(.wildcard)], descends: true), written: "..*")
    ])
}
