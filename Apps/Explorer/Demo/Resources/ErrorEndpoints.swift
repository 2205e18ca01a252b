/// Calls that always fail, one for each kind of error.
enum ErrorEndpoints {
    static var tag: Tag {
        func failing(_ id: String, _ summary: String, parameters: [SchemaField] = [], with reply: DemoResponse)
            -> DemoEndpoint
        {
            DemoEndpoint(
                method: "GET", path: "/errors/\(reply.status)", id: id, summary: summary,
                about: "This always fails with \(reply.status).", parameters: parameters, status: reply.status,
                failures: [reply.status]
            ) { _ in reply }
        }
        return Tag(
            name: "Errors", about: "Calls that fail on purpose.",
            endpoints: [
                failing("failUnauthorized", "Fail: not signed in", with: .unauthorized("The token has expired.")),
                failing("failNotFound", "Fail: not found", with: .failure(404, "This station was dismantled.")),
                failing(
                    "failInvalid", "Fail: invalid values",
                    parameters: ["from", "to"].map { SchemaField($0, .text(format: "date")) },
                    with: .invalid([("from", "There are no records this old."), ("to", "This must come after from.")])),
                failing(
                    "failRateLimited", "Fail: too many requests",
                    with: DemoResponse.failure(429, "Too many requests. Try again in a second.").adding(
                        "Retry-After", "1")),
                failing("failServer", "Fail: server error", with: .failure(500, "The forecast model has crashed.")),
            ])
    }
}
