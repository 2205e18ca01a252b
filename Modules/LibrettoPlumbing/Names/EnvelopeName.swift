/// What APIs call the members of an object that only wraps a list, as bare words.
public enum EnvelopeName {
    /// The list. `items` is not among them, since an order has those too.
    public static let lists: Set<String> = [
        "data", "result", "results", "rows", "records", "value", "values", "hits", "nodes", "list",
    ]

    /// What stands beside the list, and says nothing about it.
    public static let trimmings: Set<String> = [
        "kind", "etag", "ok", "success", "status", "object", "apiversion", "requestid",
    ]
}
