/// Recognizes a page when it comes again, even if it has gained items or changed a timestamp in between.
/// Saved markers spell its two names.
struct PageLikeness: Sendable, Codable {
    private let whole: UInt64?
    private let firstID: UInt64?

    init(_ items: [JSON]) {
        whole = Self.fingerprint(items)
        firstID = Self.distinctIDs(of: items)?.first.flatMap { Self.fingerprint([$0]) }
    }

    func matches(_ items: [JSON]) -> Bool {
        if whole != nil, whole == Self.fingerprint(items) { return true }
        return firstID != nil && Self.distinctIDs(of: items)?.contains { Self.fingerprint([$0]) == firstID } == true
    }

    /// FNV-1a of the items' text, which is the same in every process. An empty page has none.
    static func fingerprint(_ items: [JSON]) -> UInt64? {
        guard !items.isEmpty else { return nil }
        var hash: UInt64 = 0xCBF2_9CE4_8422_2325
        for item in items {
            for byte in [UInt8](item.data) { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01B3 }
            hash = hash &* 0x100_0000_01B3
        }
        return hash
    }

    private static func distinctIDs(of items: [JSON]) -> [JSON]? {
        let ids = items.map { $0["id"] }
        return Set(ids.compactMap(\.markerText)).count == items.count ? ids : nil
    }
}
