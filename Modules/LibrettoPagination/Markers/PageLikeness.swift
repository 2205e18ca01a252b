/// Recognizes a page when it comes again, even if it has gained items or changed a timestamp in between.
/// Saved markers spell its three names.
struct PageLikeness: Sendable, Codable {
    private let whole: UInt64?
    private let firstID: UInt64?
    private let lastID: UInt64?

    /// With `forbidsOverlap`, a page that begins with this one's last item matches too: its offset counts from 1.
    init(_ items: [JSON], forbidsOverlap: Bool = false) {
        whole = Self.fingerprint(items)
        let ids = Self.distinctIDs(of: items) ?? []
        (firstID, lastID) = (
            Self.fingerprint(Array(ids.prefix(1))), forbidsOverlap ? Self.fingerprint(ids.suffix(1)) : nil
        )
    }

    func matches(_ items: [JSON]) -> Bool {
        if whole != nil, whole == Self.fingerprint(items) { return true }
        if lastID != nil, lastID == items.first.flatMap({ Self.fingerprint([$0["id"]]) }) { return true }
        return firstID != nil && Self.distinctIDs(of: items)?.contains { Self.fingerprint([$0]) == firstID } == true
    }

    /// What no two pages of a list share. Where items have ids that is the last one, which shows up a random order too.
    static func signature(_ items: [JSON]) -> UInt64? {
        guard let first = items.first?["id"].markerText, let last = items.last?["id"].markerText, first != last else {
            return fingerprint(items)
        }
        return fingerprint(items.suffix(1))
    }

    /// A hash of the items' text. An empty page has none.
    private static func fingerprint(_ items: [JSON]) -> UInt64? {
        guard !items.isEmpty else { return nil }
        var hash = FNV1a()
        for item in items {
            hash.add(item.data)
            hash.add(0)
        }
        return hash.value
    }

    private static func distinctIDs(of items: [JSON]) -> [JSON]? {
        let ids = items.map { $0["id"] }
        return Set(ids.compactMap(\.markerText)).count == items.count ? ids : nil
    }
}
