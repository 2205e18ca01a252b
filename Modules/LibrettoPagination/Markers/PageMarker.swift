/// A place in a list. Its `description` is text that can be saved, and read back by any later release.
///
/// It holds the server's cursor and the count of items so far, and none of the request's credentials.
public struct PageMarker: Sendable {
    var step: Step
    var number: Int = 1
    /// How many items of the list come before this page. It is unknown when the walk began in the middle.
    var itemsBefore: Int?
    /// How many of this page's items were already delivered.
    var skip: Int = 0
    /// The largest total stated so far.
    var total: Int?
    /// What was detected on the first page, so that later pages are read the same way.
    var rule: PagingRule?
    var itemsPath: JSONPath?
    /// Nothing promised this page, so a 404 is the end of the list.
    var isTentative: Bool = false
    /// An earlier page said that the server left items out.
    var isCutShort: Bool = false
    var guess: Guess?
    /// Thrown when this marker is fetched, so that the page which showed the problem is still delivered.
    var problem: PagingError?
    var emptyPages: Int = 0
    var trail: Trail = Trail()

    init(_ step: Step) { self.step = step }

    /// The page at an address, which is used as given. Credentials are left out if it has another origin.
    public init(url: URL) { self.init(.link(url.absoluteString, secrets: [])) }

    /// The page that the list's own request fetches when these values are set in it.
    public init(parameters: [PageParameter: JSON]) {
        let settings = parameters.map { Step.Setting(parameter: $0, json: $1.text()) }
        self.init(.set(settings.sorted { $0.parameter.description < $1.parameter.description }))
    }

    init(problem: PagingError) {
        self.init(.first)
        self.problem = problem
    }
}

extension PageMarker: Hashable {
    /// Markers are equal when they lead to the same place, however they were reached.
    public static func == (left: Self, right: Self) -> Bool {
        left.step == right.step && left.skip == right.skip && left.problem == right.problem
    }

    public func hash(into hasher: inout Hasher) { hasher.combine(step) }
}

/// A way to the second page that only the server's answer can confirm.
struct Guess: Sendable {
    struct Attempt: Sendable {
        let step: Step
        let rule: PagingRule
    }

    /// Recognizes the first page, which is what a server sends when it ignores the parameter.
    let firstPage: PageLikeness
    /// More items were promised, so an empty page means that the parameter was misread.
    var needsItems: Bool
    /// Nothing showed that there is more, so the list is whole if every attempt fails.
    var isProbe: Bool = false
    var others: [Attempt]

    func isWrong(given items: [JSON]) -> Bool { firstPage.matches(items) || (needsItems && items.isEmpty) }
}

extension PageMarker {
    /// The same place by the next way to try, if one is left.
    var nextGuess: PageMarker? {
        guard let attempt = guess?.others.first else { return nil }
        var marker = self
        marker.guess?.others.removeFirst()
        if attempt.rule.parameter != rule?.parameter, !isTentative, !attempt.rule.isCursor {
            marker.guess?.needsItems = true
        }
        marker.step = attempt.step
        marker.rule = attempt.rule
        return marker
    }
}
