/// What APIs call the member that tells one thing from another.
public enum IDName {
    /// As bare words.
    public static let words: Set<String> = ["id", "uuid", "uid", "guid", "pk", "gid", "sid"]

    /// The keys that are sure enough to page by, as they are spelled, the likeliest first.
    package static let keys: [String] = ["id", "_id", "uuid", "ID", "Id", "uid"]
}
