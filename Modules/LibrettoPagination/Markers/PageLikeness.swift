import LibrettoPlumbing

/// Recognizes a page when it comes again, even if it has gained items or changed a timestamp in between.
/// Saved markers spell its names.
struct PageLikeness: Sendable, Codable {
    private let whole: UInt64?
    private let firstID: UInt64?
    private let lastID: UInt64?
    /// The last item, for a style whose next page has it again.
    private let anchor: UInt64?

    /// With `forbidsOverlap`, a page that has this one's last item matches too: the parameter was misread.
    init(_ items: [JSON], forbidsOverlap: Bool = false) {
        whole = Self.fingerprint(items)
        let key = ItemIdentity.key(of: items)
        let isDistinct =
            key != nil || (forbidsOverlap && Set(items.filter { $0.count > 0 }.map(\.data)).count == items.count)
        let prints = Self.prints(of: items)
        firstID = isDistinct ? prints.first : nil
        lastID = isDistinct && forbidsOverlap ? prints.last : nil
        anchor = prints.last
    }

    func matches(_ items: [JSON]) -> Bool {
        if whole != nil, whole == Self.fingerprint(items) { return true }
        return firstID != nil && Self.prints(of: items).contains { $0 == firstID || $0 == lastID }
    }

    /// Whether `items` begin where this page began.
    func hasSameStart(as items: [JSON]) -> Bool {
        whole == Self.fingerprint(items) || (firstID != nil && Self.prints(of: items).contains { $0 == firstID })
    }

    /// Whether `items` are this page again, give or take a changed value.
    func isSame(as items: [JSON]) -> Bool {
        hasSameStart(as: items) && (firstID == nil || Self.prints(of: items).last == anchor)
    }

    /// How many of `items` lie up to and including this page's last item, which is not expected before `earliest`.
    func overlap(with items: [JSON], earliest: Int) -> Int? {
        Self.prints(of: items).dropFirst(max(earliest, 0)).firstIndex { $0 == anchor }.map { $0 + 1 }
    }

    /// What no two pages of a list share. Where items have ids that is the last one, which shows up a random order too.
    static func signature(_ items: [JSON]) -> UInt64? {
        guard let first = items.first?["id"].markerText, let last = items.last?["id"].markerText, first != last else {
            return fingerprint(items)
        }
        return fingerprint(items.suffix(1))
    }

    /// A hash of each item's id, or of the whole item if it has none.
    private static func prints(of items: [JSON]) -> [UInt64] {
        let key = ItemIdentity.key(of: items)
        return items.compactMap { item in fingerprint([key.map { item[$0] } ?? item]) }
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
}

/// Finds the member that tells items apart.
enum ItemIdentity {
    /// The usual name of an id under which every item has a value of its own.
    static func key(of items: [JSON]) -> String? {
        IDName.keys.first { key in
            items.first?[key].markerText != nil && Set(items.compactMap { $0[key].markerText }).count == items.count
        }
    }
}
