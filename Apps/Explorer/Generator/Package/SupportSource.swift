/// The files that every package has, whatever its API. A new top-level name in them goes in `packageTypes` too.
enum SupportSource {
    /// The texts by the names of their files.
    static let files: [String: String] = [
        "ObjectCoding": objectCoding, "UnionCoding": unionCoding, "Times": times, "UploadContent": uploads,
        "Routing": routing, "OAuthScheme": signIn,
    ]
}
