/// An id made of digits, of any length, ordered as a number.
struct WholeID: Comparable {
    private let digits: Substring

    init?(_ text: String) {
        guard !text.isEmpty, text.utf8.allSatisfy({ (0x30...0x39).contains($0) }) else { return nil }
        digits = text.drop { $0 == "0" }
    }

    /// The ids of `items`, if every one has such an id.
    static func all(in items: [JSON], at key: JSONPath) -> [WholeID]? {
        let ids = items.compactMap { $0[path: key].markerText.flatMap(WholeID.init) }
        return ids.count == items.count ? ids : nil
    }

    static func < (left: Self, right: Self) -> Bool {
        (left.digits.utf8.count, left.digits) < (right.digits.utf8.count, right.digits)
    }
}
