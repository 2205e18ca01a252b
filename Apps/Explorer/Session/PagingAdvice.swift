import Libretto
import LibrettoPlumbing

extension ListEnding {
    /// What could find the rest of a list whose end is only assumed.
    public var flagAdvice: String {
        switch kind {
        case .startInDoubt: return "Ask for the list from one end, and add --backwards if that is its last page."
        case .missingPageInfo: return "Select pageInfo { hasNextPage endCursor }, and pass after: $after."
        case .markerRemains: return "If the API takes another parameter, name it with --cursor-param NAME."
        case .tiedKeys: return "If the API can, page by a value that is unique, with --next PATH."
        case .likelyCapped: return "Narrow the search, and fetch it in parts."
        default:
            guard let field = fields.first else {
                return "If the API has pages, name its parameter with --cursor-param NAME."
            }
            // The server chose the name, and the flag may be pasted into a shell.
            let isPlain = field.utf8.allSatisfy { $0.isAlphanumeric || "._-/@".utf8.contains($0) }
            return "If \(field) is a cursor, add --next \(isPlain ? field : "PATH") --cursor-param NAME; "
                + "for numbered pages, --cursor-param NAME alone."
        }
    }
}

extension PagingError {
    /// What to change in the command.
    var flagAdvice: String {
        if let ending { return ending.flagAdvice + " Without --strict, an assumed end is only announced." }
        let firstItems = "To take only the items so far, use --max-items N."
        switch kind {
        case .itemsNotFound: return "Say where the items are with --items PATH."
        case .notJSON:
            return "Ask for JSON with -H 'Accept: application/json', or leave out --all to print the body as it is."
        case .missingVariable: return firstItems
        case .incomplete:
            return
                "If the server caps its results, narrow the request. If it has another way to page, state it with --paging STYLE and --cursor-param NAME. "
                + firstItems
        default:
            return
                "If the API has another way to page, name its parameter with --cursor-param NAME, its cursor or link "
                + "with --next PATH, or its style with --paging STYLE. " + firstItems
        }
    }
}
