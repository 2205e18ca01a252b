import LibrettoCore

extension IssueGenerator {
    private static let phrases: [String] = [
        "今日は", "いい天気", "ですね。", "新しい本を", "読みました", "駅の前で", "ありがとう", "😊", "@friend ", "#news ", "Tokyo ", "、",
    ]

    /// Keys are sorted, as in `body(count:keys:)`.
    static func timeline(count: Int) throws -> Data {
        var generator = IssueGenerator()
        return try JSONEncoder.sorted.encode(Timeline(posts: (0..<count).map { _ in generator.post() }))
    }

    private mutating func post() -> Post {
        let id = next(below: 2_000_000_000) << 28
        return Post(
            createdAt: timestamp(), id: id, idText: String(id), text: prose(phrases: 5 + next(below: 30)),
            source: "<a href=\"https://example.com/apps/\(next(below: 90))\" rel=\"nofollow\">Phone</a>",
            replyTo: next(below: 4) == 0 ? String(id - 1) : nil, author: poster(),
            tags: (0..<next(below: 3)).map { _ in prose(phrases: 2) }, shareCount: next(below: 3000),
            isPinned: next(below: 20) == 0, language: "ja")
    }

    private mutating func poster() -> Poster {
        let id = next(below: 2_000_000_000)
        let pictures = "https://example.com/pictures/\(id)/\(next(below: 1 << 30))"
        return Poster(
            id: id, idText: String(id), name: prose(phrases: 2), handle: "user\(id)", location: prose(phrases: 1),
            biography: prose(phrases: 3 + next(below: 30)), website: next(below: 3) == 0 ? pictures : nil,
            followerCount: next(below: 5000), createdAt: timestamp(), timeZone: next(below: 2) == 0 ? "Tokyo" : nil,
            isVerified: next(below: 50) == 0, avatarUrl: pictures + "/avatar.jpeg", bannerUrl: pictures + "/banner.png",
            backgroundUrl: pictures + "/background.png", backgroundColor: color(), linkColor: color(),
            textColor: color())
    }

    private mutating func prose(phrases count: Int) -> String {
        (0..<count).map { _ in next(below: 30) == 0 ? "\n" : Self.phrases[next(below: Self.phrases.count)] }.joined()
    }
}
