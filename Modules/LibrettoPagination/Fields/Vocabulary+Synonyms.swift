extension Vocabulary {
    /// The usual spelling of a flag or an amount that a server has put in words of its own: `hasMoreRows: 1` is
    /// `hasmore: true`, `max_page` is `totalpages`, and beside a list of `users`, `user_count` is `count`.
    static func usual(_ key: String, _ value: JSON, list: String = "") -> (key: String, value: JSON) {
        guard value.kind != .object, value.kind != .array else { return (key, value) }
        let nouns =
            (list.isEmpty ? [] : [list]) + (list.count > 1 && list.hasSuffix("s") ? [String(list.dropLast())] : [])
        if let flag = flag(value, key: key) {
            if moreFlags.contains(key) || lastFlags.contains(key) { return (key, JSON(flag)) }
            let isMore = (key.holds("more") || key.holds("next")) && isMade(of: flagWords + units + nouns, key[...])
            return isMore ? ("hasmore", JSON(flag)) : (key, value)
        }
        guard value.quantity != nil, !isAboutList(key), !key.hasSuffix("number"), !key.hasSuffix("num") else {
            return (key, value)
        }
        if nouns.contains(where: { key == $0 + "offset" }) { return ("offset", value) }
        guard amounts.contains(where: key.holds) || key.hasPrefix("maxpage") else { return (key, value) }
        if key.holds("page"), isMade(of: amounts + ["of", "max", "page", "pages"], key[...]) {
            return ("totalpages", value)
        }
        guard isMade(of: amounts + ["of"] + units + nouns, key[...]) else { return (key, value) }
        return (key.holds("total") ? "total" : "count", value)
    }

    private static let amounts: [String] = ["total", "count", "num", "number", "found"]
    private static let flagWords: [String] = ["has", "is", "more", "next", "page", "pages", "exists", "available"]
    private static let units: [String] = [
        "item", "items", "result", "results", "record", "records", "row", "rows", "entries", "elements", "hits",
        "matches", "data", "available",
    ]

    private static func isAboutList(_ key: String) -> Bool {
        [totals, pageCounts, pageNumbers, offsets, sizes].contains { $0.contains(key) }
    }

    /// A bare `next` or `last` of 1 is a page number, so only a name that asks a question may have a digit for a flag.
    private static func flag(_ value: JSON, key: String) -> Bool? {
        if let flag = value.bool ?? value.string.flatMap({ Bool($0.lowercased()) }) { return flag }
        let isQuestion = key.hasPrefix("has") || key.hasPrefix("is") || key.holds("more")
        return isQuestion ? value.quantity.flatMap { $0 > 1 ? nil : $0 == 1 } : nil
    }
}
