import LibrettoDecoding

/// A page of an issue tracker's API: the generated, API-like payload.
struct IssuePage: Model, Encodable {
    let totalCount: Int
    let incompleteResults: Bool
    let items: [Issue]

    static func decode(_ json: JSON) throws -> IssuePage {
        try IssuePage(
            totalCount: json.get("totalCount"), incompleteResults: json.get("incompleteResults"),
            items: json.get("items"))
    }
}

struct Issue: Model, Encodable {
    enum State: String, Model, Encodable { case open, closed }

    let id: Int, number: Int
    let htmlUrl: String, title: String
    let state: State
    let isLocked: Bool
    let author: Account
    let assignee: Account?
    let labels: [Label]
    let commentCount: Int
    let score: Double
    // Strings, because `JSONDecoder`'s slow date parsing would flatter the comparison.
    let createdAt: String, closedAt: String?
    let body: String

    static func decode(_ json: JSON) throws -> Issue {
        try Issue(
            id: json.get("id"), number: json.get("number"), htmlUrl: json.get("htmlUrl"), title: json.get("title"),
            state: json.get("state"), isLocked: json.get("isLocked"), author: json.get("author"),
            assignee: json.get("assignee"), labels: json.get("labels"), commentCount: json.get("commentCount"),
            score: json.get("score"), createdAt: json.get("createdAt"), closedAt: json.get("closedAt"),
            body: json.get("body"))
    }
}

struct Account: Model, Encodable {
    let id: Int
    let login: String, avatarUrl: String
    let followerCount: Int
    let isSiteAdmin: Bool

    static func decode(_ json: JSON) throws -> Account {
        try Account(
            id: json.get("id"), login: json.get("login"), avatarUrl: json.get("avatarUrl"),
            followerCount: json.get("followerCount"), isSiteAdmin: json.get("isSiteAdmin"))
    }
}

struct Label: Model, Encodable {
    let id: Int
    let name: String, color: String
    let isDefault: Bool

    static func decode(_ json: JSON) throws -> Label {
        try Label(
            id: json.get("id"), name: json.get("name"), color: json.get("color"), isDefault: json.get("isDefault"))
    }
}
