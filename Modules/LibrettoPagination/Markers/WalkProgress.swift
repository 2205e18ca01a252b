/// What a walk has learned from its pages so far.
struct WalkProgress: Sendable {
    /// A marker that was made by hand may lead anywhere in the list.
    var start: ListStart = .chosen
    /// How many items the walk had before this page.
    var itemsBefore: Int = 0
    var largestTotal: Int?
    /// Zero does not count, since servers send it for "not counted".
    var smallestTotal: Int?
    /// Whether the style has brought new items, or a new marker, after the first page.
    var hasMoved: Bool = false
    /// Whether a probe found the style, so that nothing says how the server answers past the end.
    var isProbed: Bool = false
    /// Whether a page said that the server left items out.
    var isCutShort: Bool = false
    /// Whether items on one page shared the key that a last-item style sends.
    var hasTiedKeys: Bool = false
    /// How many pages in a row were empty or equal to an earlier one.
    var idlePages: Int = 0

    mutating func note(_ page: FetchedPage) {
        if let total = page.statedTotal {
            largestTotal = max(total, largestTotal ?? 0)
            if total > 0 { smallestTotal = min(total, smallestTotal ?? .max) }
        }
        if page.fields.flag(["incompleteresults", "timedout"])?.isSet ?? false { isCutShort = true }
    }
}
