import LibrettoPlumbing

/// The words that APIs use for paging. All are keys: lower case, letters and digits only.
enum Vocabulary {
    static func key(_ name: String) -> String {
        let bytes = name.utf8.prefix(80).compactMap { byte -> UInt8? in
            (0x61...0x7A).contains(byte | 0x20) ? byte | 0x20 : (0x30...0x39).contains(byte) ? byte : nil
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    static let lists: Set<String> = EnvelopeName.lists.union([
        "items", "entries", "content", "edges", "elements", "objects", "resources", "children", "docs", "hydramember",
        "member", "features", "entry", "collection", "ordereditems",
    ])
    static let notLists: Set = [
        "error", "errors", "warnings", "included", "includes", "links", "link", "columns", "primarykeys", "facets",
        "sort",
        "suggestedfacets", "expandedcolumns", "aggregations", "schemas", "curies", "context", "facetstimedout",
    ]
    /// Keys that a page with no items can consist of, beside the paging words.
    static let trimmings: Set<String> = EnvelopeName.trimmings.union([
        "odatacontext", "url", "uri", "self", "embedded", "nextsynctoken", "odatadeltalink", "scannedcount",
    ])

    /// In order of trust.
    static let totals: [String] = [
        "totalcount", "total", "totalitems", "totalresults", "totalelements", "totalentries", "totalrecords",
        "totalrows", "totalsize", "totalhits", "totaldocs", "totalobjects", "totalrecordcount", "totalitemcount",
        "odatacount", "hydratotalitems", "numfound", "nbhits", "numbermatched", "recordsfiltered", "recordstotal",
        "filteredtablerowscount",
    ]
    static let pageCounts: [String] = [
        "totalpages", "pages", "pagecount", "lastpage", "nbpages", "numpages", "totalpagecount",
    ]
    static let pageNumbers: [String] = ["page", "currentpage", "pagenumber", "pageno", "pagenum", "pageindex"]
    static let offsets: [String] = [
        "offset", "startat", "skip", "startindex", "start", "pageoffset", "resultoffset", "startposition",
    ]
    static let sizes: [String] = [
        "limit", "perpage", "pagesize", "size", "maxresults", "itemsperpage", "top", "take", "hitsperpage", "pagelen",
    ]
    /// In a request these are sizes too. In a response they count or hold the items.
    static let askedSizes: [String] = sizes + ["count", "rows", "max", "maxitems", "maxrecords"]
    static let remainders: [String] = ["remaining", "remainingcount", "remainingitems", "remainingitemcount"]
    static let moreFlags: [String] = [
        "hasmore", "hasnextpage", "hasnext", "more", "moreresults", "moreavailable", "hasmoreitems", "hasmoreresults",
        "hasmorepages", "hasmoredata", "morerecords", "moreitemsincollection", "istruncated", "ismore",
        "exceededtransferlimit",
    ]
    static let lastFlags: [String] = ["islast", "last", "islastpage", "lastpage", "done", "isdone", "endofstream"]
    static let previousFlags: [String] = ["hasprevious", "hasprev", "haspreviouspage", "hasprevpage"]
    /// These may be about a job and not its list, so only `false` is believed.
    static let wholeFlags: [String] = ["iscomplete", "listcomplete", "isend", "endoflist", "endofresults", "exhausted"]

    /// Cursors that do not say "next". Some servers use these names to echo the cursor that they were sent.
    static let plainCursors: Set = [
        "cursor", "endcursor", "aftercursor", "afterurl", "after", "continue", "continuation", "continuationtoken",
        "scrollid", "lastevaluatedkey", "pagetoken", "paginationtoken", "marker", "bookmark", "resumptiontoken",
        "pagekey", "lastseq",
    ]
    static let idParameters: [String] = [
        "startingafter", "after", "afterid", "sinceid", "startafter", "lastid", "before", "beforeid", "endingbefore",
    ]

    /// What servers call the parameter when nothing shows its name, likeliest first.
    static let offsetGuesses: [String] = ["offset", "skip", "start", "from", "startIndex", "resultOffset"]
    static let pageGuesses: [String] = ["page", "pageNumber", "page_number", "pageNum", "p", "current", "page[number]"]
    /// Names that are tried last, in groups, and in each of their `spellings`.
    static let rareOffsetGuesses: [String] = [
        "offset", "skip", "from", "$skip", "$offset", "_start", "_offset", "first", "first_result", "start_at",
        "start_index",
        "start_position", "start_row",
    ]
    static let rarePageGuesses: [String] = [
        "page", "page_number", "page_num", "page_no", "page_index", "current_page", "p", "current", "_page",
        "page[number]",
    ]
    static let rareIDGuesses: [String] = [
        "starting_after", "after", "after_id", "since_id", "since", "marker", "max_id", "cursor",
    ]
    static let rareCursorGuesses: [String] = [
        "cursor", "after", "page_token", "next_token", "pagination_token", "continuation_token", "token", "marker",
        "offset", "start", "from", "since", "starting_after", "page",
    ]

    /// `page_number` and `pageNumber`, and `PageNumber` for a server whose own names begin with capitals.
    static func spellings(of name: String, capitalized: Bool) -> [String] {
        let words = name.pieces(between: "_")
        guard !words[0].isEmpty else { return [name] }
        let capitals = words.map { $0.prefix(1).uppercased() + $0.dropFirst() }
        let camel = words.count > 1 ? [words[0] + capitals.dropFirst().joined()] : []
        return (capitalized ? [capitals.joined()] : []) + [name] + camel
    }

    static func namesCursor(_ key: String) -> Bool { plainCursors.contains(key) || key.hasSuffix("continue") }

    /// `nextPageToken`, `@odata.nextLink` and `next`, but not `next_invoice_date` or `nextSyncToken`.
    static func namesNext(_ key: String) -> Bool { key.holds("next") && isMade(of: nextWords, key[...]) }

    static func namesPrevious(_ key: String) -> Bool {
        (key.holds("prev") || key.holds("backward"))
            && isMade(of: nextWords + ["previous", "prev", "backward"], key[...])
    }

    /// Whether a marker of this name leads towards the start of the list.
    static func pointsBack(_ key: String) -> Bool {
        namesPrevious(key) || ["startcursor", "beforecursor", "before"].contains(key)
    }

    /// Whether detection has a use for a field of this name.
    static func isPagingWord(_ key: String) -> Bool {
        namesNext(key) || pointsBack(key) || namesCursor(key) || pagingWords.contains(key)
    }

    /// Whether a field of this name says nothing about further pages, whatever it holds.
    static func isHarmless(_ key: String) -> Bool {
        harmlessWords.contains(key) || trimmings.contains(key) || harmlessParts.contains(where: key.holds)
    }

    /// A link to the page itself or to an end of the list.
    static func namesOwnAddress(_ key: String) -> Bool {
        ["self", "first", "last", "current", "canonical"].contains(where: key.holds)
            || ["url", "uri", "href", "path", "id"].contains(key)
    }

    /// A header of HTTP itself, or of the servers and proxies on the way.
    static func isOrdinary(header name: String) -> Bool {
        let name = name.lowercased()
        return SecretRule.isHarmless(header: name) || ordinaryHeaderParts.contains(where: name.holds)
    }

    /// A name that is not known, but may well be a way to more.
    static func hintsAtMore(_ key: String) -> Bool {
        let others = [
            "sync", "delta", "back", "prev", "start", "before", "current", "nextjs", "cache", "learn", "date",
            "refresh",
        ]
        guard !others.contains(where: key.holds) else { return false }
        return ["next", "cursor", "continu", "resume", "more"].contains(where: key.holds)
            || ["lastevaluated", "scroll"].contains(where: key.hasPrefix)
            || ["lastkey", "searchafter", "pagingstate", "forward", "older"].contains(key)
            || (key.hasSuffix("token") && ["paging", "after", "offset"].contains(where: key.hasPrefix))
    }

    static func namesAddress(_ key: String) -> Bool { ["url", "uri", "link", "href"].contains(where: key.hasSuffix) }

    static func namesToken(_ key: String) -> Bool {
        ["token", "cursor", "marker", "key", "continu"].contains(where: key.holds)
    }

    static func isCursorParameter(_ key: String) -> Bool {
        plainCursors.contains(key) || namesNext(key) || key.holds("cursor")
            || ["pageinfo", "skiptoken", "exclusivestartkey", "searchafter", "startkey"].contains(key)
    }

    /// An object that is about the page, and not about the things listed.
    static func namesMetadata(_ key: String) -> Bool {
        ["meta", "pag", "link", "cursor", "next", "nav"].contains(where: key.holds)
            || ["info", "resultinfo", "resultset", "hydraview", "view", "additionaldata", "summary", "total"].contains(
                key)
    }

    /// Whether an object, whatever its name, states both a place in a list and an extent.
    static func describesPage(_ object: JSON) -> Bool {
        let keys = object.members.prefix(20).filter { $0.value.quantity != nil }.map { key($0.key) }
        return keys.contains { $0 != "start" && (pageNumbers.contains($0) || offsets.contains($0)) }
            && keys.contains { totals.contains($0) || pageCounts.contains($0) }
    }

    static func isAboutPaging(_ key: String) -> Bool {
        namesMetadata(key) || namesPrevious(key) || plainCursors.contains(key) || key == "count" || key == "first"
            || [totals, offsets, sizes, moreFlags, lastFlags].contains { $0.contains(key) }
    }

    private static let pagingWords: Set<String> = Set(
        [
            totals, pageCounts, pageNumbers, offsets, askedSizes, remainders, moreFlags, lastFlags, wholeFlags,
            previousFlags,
        ]
        .joined()
    ).union([
        "first", "firstpage", "number", "numberofelements", "rangestart", "truncated",
        "incompleteresults", "timedout",
    ])

    private static let harmlessWords: Set<String> = [
        "id", "name", "title", "type", "code", "message", "msg", "description", "query", "q", "sort", "order", "sortby",
        "orderby", "direction", "filter", "took", "currency", "locale", "language", "lang", "region", "format",
        "schema",
        "context", "database", "table", "expand", "warning", "error", "source", "provider", "author", "owner", "empty",
        "sorted", "unsorted", "paged", "unpaged", "relation", "state", "result", "stat", "mode", "method", "href",
        "help", "dist",
    ]
    private static let harmlessParts: [String] = [
        "version", "requestid", "traceid", "correlation", "time", "date", "duration", "elapsed", "latency", "generated",
        "created", "updated", "copyright", "license", "attribution", "cache", "quota", "ratelimit", "synctoken",
        "delta",
        "success", "status", "estimated", "fieldname",
    ]
    private static let ordinaryHeaderParts: [String] = [
        "request", "trace", "correlation", "time", "timing", "version", "cache", "policy", "options", "protection",
        "security", "cookie", "powered", "served", "server", "authenticate", "oauth", "limit", "keep-alive", "alt-svc",
        "report", "robots", "media-type", "upgrade", "cf-", "x-amz", "x-envoy", "x-goog", "x-fastly", "x-vercel", "nel",
    ]

    private static let nextWords: [String] = [
        "next", "page", "url", "uri", "link", "href", "token", "cursor", "marker", "key", "id", "offset", "start", "at",
        "forward", "continuation", "records", "results", "odata", "hydra", "path", "number", "num", "batch", "after",
        "max", "pagination", "paging", "index", "since", "mark", "str",
    ]

    static func isMade(of words: [String], _ key: Substring) -> Bool {
        key.isEmpty || words.contains { key.utf8.starts(with: $0.utf8) && isMade(of: words, key.dropFirst($0.count)) }
    }
}

extension String {
    /// `contains` for short ASCII keys, without the general string search.
    func holds(_ word: String) -> Bool {
        var rest = utf8[...]
        while rest.count >= word.utf8.count {
            if rest.starts(with: word.utf8) { return true }
            rest = rest.dropFirst()
        }
        return false
    }
}
