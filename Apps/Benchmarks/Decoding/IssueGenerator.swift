import LibrettoCore

/// Makes the same issues on every run.
struct IssueGenerator {
    private static let words: [String] = [
        "the", "request", "fails", "when", "a", "token", "expires", "during", "upload", "and", "retry", "never",
        "finishes", "on", "Linux", "with", "large", "replies", "after", "update", "cache", "is", "empty", "timeout",
    ]
    private static let rareWords: [String] = ["\"quoted\"", "café", "日本語", "🎉", "line\nbreak", "C:\\temp"]

    private var state: UInt64 = 1

    /// Keys are sorted, so they come in another order than the models' properties.
    static func body(count: Int, keys: JSONEncoder.KeyEncodingStrategy = .useDefaultKeys) throws -> Data {
        var generator = IssueGenerator()
        let encoder = JSONEncoder.sorted
        encoder.keyEncodingStrategy = keys
        let items = (0..<count).map { generator.issue(number: $0 + 1) }
        return try encoder.encode(IssuePage(totalCount: count, incompleteResults: false, items: items))
    }

    private mutating func issue(number: Int) -> Issue {
        let isOpen = next(below: 3) > 0
        return Issue(
            id: next(below: 2_000_000_000), number: number, htmlUrl: "https://example.com/team/app/issues/\(number)",
            title: text(words: 4 + next(below: 6)), state: isOpen ? .open : .closed, isLocked: next(below: 10) == 0,
            author: account(), assignee: next(below: 2) == 0 ? nil : account(),
            labels: (0..<next(below: 4)).map { _ in label() }, commentCount: next(below: 200),
            score: Double(next(below: 100_000)) / 1000, createdAt: timestamp(), closedAt: isOpen ? nil : timestamp(),
            body: text(words: 5 + next(below: 50)))
    }

    private mutating func account() -> Account {
        let id = next(below: 90_000_000)
        return Account(
            id: id, login: "user\(id)", avatarUrl: "https://example.com/avatars/\(id)?v=4",
            followerCount: next(below: 5000), isSiteAdmin: next(below: 50) == 0)
    }

    private mutating func label() -> Label {
        Label(
            id: next(below: 1_000_000), name: text(words: 1), color: color(), isDefault: next(below: 2) == 0)
    }

    mutating func color() -> String { String(next(below: 1 << 24), radix: 16) }

    mutating func timestamp() -> String {
        "2024-0\(1 + next(below: 9))-\(10 + next(below: 18))T\(10 + next(below: 14)):\(10 + next(below: 50)):00Z"
    }

    private mutating func text(words count: Int) -> String {
        (0..<count).map { _ in
            let pool = next(below: 25) == 0 ? Self.rareWords : Self.words
            return pool[next(below: pool.count)]
        }.joined(separator: " ")
    }

    mutating func next(below limit: Int) -> Int {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return Int(state >> 33) % limit
    }
}
