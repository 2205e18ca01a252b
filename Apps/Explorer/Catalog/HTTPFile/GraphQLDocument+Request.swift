import LibrettoPlumbing

extension GraphQLDocument {
    /// What the JSON of a request asks for. It is `nil` unless that is one operation beyond doubt.
    static func kind(ofRequest body: Data?) -> GraphQLOperation.Kind? {
        guard let json = body.flatMap({ try? JSON(parsing: $0) }), json.members.count(where: { $0.key == "query" }) == 1
        else { return nil }
        return try? GraphQLDocument(json["query"].string ?? "").kind
    }
}
