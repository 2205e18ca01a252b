import LibrettoDecoding

/// A timeline of a social network: a generated payload that is mostly strings, many of them not ASCII.
struct Timeline: Model, Encodable {
    let posts: [Post]

    static func decode(_ json: JSON) throws -> Timeline { try Timeline(posts: json.get("posts")) }
}

struct Post: Model, Encodable {
    let createdAt: String, id: Int, idText: String, text: String, source: String
    let replyTo: String?, author: Poster, tags: [String], shareCount: Int, isPinned: Bool, language: String

    static func decode(_ json: JSON) throws -> Post {
        try Post(
            createdAt: json.get("createdAt"), id: json.get("id"), idText: json.get("idText"), text: json.get("text"),
            source: json.get("source"), replyTo: json.get("replyTo"), author: json.get("author"),
            tags: json.get("tags"), shareCount: json.get("shareCount"), isPinned: json.get("isPinned"),
            language: json.get("language"))
    }
}

struct Poster: Model, Encodable {
    let id: Int, idText: String, name: String, handle: String, location: String, biography: String
    let website: String?, followerCount: Int, createdAt: String, timeZone: String?, isVerified: Bool
    let avatarUrl: String, bannerUrl: String, backgroundUrl: String
    let backgroundColor: String, linkColor: String, textColor: String

    static func decode(_ json: JSON) throws -> Poster {
        try Poster(
            id: json.get("id"), idText: json.get("idText"), name: json.get("name"), handle: json.get("handle"),
            location: json.get("location"), biography: json.get("biography"), website: json.get("website"),
            followerCount: json.get("followerCount"), createdAt: json.get("createdAt"), timeZone: json.get("timeZone"),
            isVerified: json.get("isVerified"), avatarUrl: json.get("avatarUrl"), bannerUrl: json.get("bannerUrl"),
            backgroundUrl: json.get("backgroundUrl"), backgroundColor: json.get("backgroundColor"),
            linkColor: json.get("linkColor"), textColor: json.get("textColor"))
    }
}
