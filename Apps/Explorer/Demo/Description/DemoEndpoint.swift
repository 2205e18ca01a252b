/// One operation: how it is described, and how it answers.
struct DemoEndpoint {
    enum Scheme: String {
        case bearerAuth
        case apiKey
    }

    let method: String
    let path: String
    let id: String
    let summary: String
    var about: String?
    /// Those that `path` names are in the path, and the rest in the query.
    var parameters: [SchemaField] = []
    var body: SchemaField.Kind?
    var bodyTypes: [String] = ["application/json"]
    var security: Scheme?
    var status: Int = 200
    var returns: SchemaField.Kind?
    var replyType: String = "application/json"
    var failures: [Int] = []
    let answer: (ValidatedRequest) throws -> DemoResponse

    func isInPath(_ field: SchemaField) -> Bool { path.split(separator: "/").contains("{\(field.name)}") }

    /// The values of the path's placeholders, if `request` is for this path.
    func match(_ request: DemoRequest) -> [DemoRequest.Pair]? {
        let pattern = path.split(separator: "/")
        guard pattern.count == request.segments.count else { return nil }
        var values: [DemoRequest.Pair] = []
        for (expected, found) in zip(pattern, request.segments) {
            if expected.first == "{" {
                values.append((String(expected.dropFirst().dropLast()), found))
            } else if expected != found {
                return nil
            }
        }
        return values
    }
}

/// Endpoints that are listed together.
struct Tag {
    let name: String
    let about: String
    let endpoints: [DemoEndpoint]
}
