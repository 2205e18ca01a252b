/// A response. A handler throws one to stop early.
struct DemoResponse: Error {
    var status: Int = 200
    var headers: [DemoRequest.Pair] = []
    var body: [UInt8] = []
    var delay: Duration?
    /// Takes the place of `body`.
    var feed: DemoFeed?

    static func json(_ value: JSONValue, status: Int = 200) -> DemoResponse {
        DemoResponse(status: status, headers: [("Content-Type", "application/json")], body: Array(value.text.utf8))
    }

    static func failure(_ status: Int, _ message: String) -> DemoResponse {
        json(["message": .string(message)], status: status)
    }

    static func malformed(_ part: String) -> DemoResponse { failure(400, "The request's \(part) is malformed.") }

    static func invalid(_ problems: [DemoRequest.Pair]) -> DemoResponse {
        let errors: [JSONValue] = problems.map { ["field": .string($0.name), "message": .string($0.value)] }
        return json(["message": "Some values are not valid.", "errors": .array(errors)], status: 422)
    }

    static func unauthorized(_ message: String) -> DemoResponse {
        failure(401, message).adding("WWW-Authenticate", "Bearer realm=\"demo\"")
    }

    func adding(_ name: String, _ value: String) -> DemoResponse {
        var reply = self
        reply.headers.append((name, value))
        return reply
    }

    func bytes(closing: Bool, headOnly: Bool) -> [UInt8] {
        var head = "HTTP/1.1 \(status) \(Self.reason(status))\r\n"
        for (name, value) in headers { head += "\(name): \(value)\r\n" }
        if feed != nil {
            if !closing { head += "Transfer-Encoding: chunked\r\n" }
        } else if ![101, 204, 304].contains(status) {
            head += "Content-Length: \(body.count)\r\n"
        }
        head += closing ? "Connection: close\r\n\r\n" : "\r\n"
        return Array(head.utf8) + (headOnly ? [] : body)
    }

    static func reason(_ status: Int) -> String {
        switch status {
        case 101: "Switching Protocols"
        case 200: "OK"
        case 201: "Created"
        case 204: "No Content"
        case 302: "Found"
        case 304: "Not Modified"
        case 400: "Bad Request"
        case 401: "Unauthorized"
        case 404: "Not Found"
        case 405: "Method Not Allowed"
        case 409: "Conflict"
        case 412: "Precondition Failed"
        case 413: "Content Too Large"
        case 422: "Unprocessable Content"
        case 426: "Upgrade Required"
        case 429: "Too Many Requests"
        case 431: "Request Header Fields Too Large"
        default: "Internal Server Error"
        }
    }
}
