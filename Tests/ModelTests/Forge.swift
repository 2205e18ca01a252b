import Libretto
import LibrettoTesting

/// A small API in the shape of a code forge, whose replies are given by method and path.
enum Forge {
    static let root = "http://127.0.0.1:1/v1"
    static let paths = """
        {"/user/repos": {"get": {}},
         "/users/{username}": {"get": {}},
         "/packages/{owner}": {"get": {}},
         "/repos/{owner}/{repo}": {"get": {}, "delete": {}},
         "/repos/{owner}/{repo}/issue_config": {"get": {}},
         "/repos/{owner}/{repo}/hooks/{id}": {"get": {}},
         "/repos/{owner}/{repo}/issues": {"get": {}},
         "/repos/{owner}/{repo}/issues/comments": {"get": {}},
         "/repos/{owner}/{repo}/issues/comments/{id}": {"get": {}, "put": {"requestBody": {"content": {"application/json": {}}}}},
         "/repos/{owner}/{repo}/issues/{index}/comments": {"get": {}},
         "/repos/{owner}/{repo}/issues/{index}": {"get": {}, "patch": {"requestBody": {"content": {"application/json": {"schema":
            {"properties": {"title": {"type": "string"}, "body": {"type": "string"}, "due": {"type": "string", "format": "date"}}}}}}}}}
        """
    static let issue = """
        {"id": 901, "url": "\(root)/repos/ann/parts/issues/7", "number": 7, "title": "Crash", "body": "Text", "due": null,
         "state": "open", "user": {"id": 4, "login": "dev"}, "mirror_url": "http://127.0.0.1:2/mirror{/sha}"}
        """
    static let replies = [
        "/user/repos": #"[{"id": 1, "name": "first"}, {"id": 55, "name": "parts", "url": "\#(root)/repos/ann/parts"}]"#,
        "/repos/ann/parts/issues": "[\(issue)]",
        "/repos/ann/parts/issues/7": issue,
        "/repos/ann/parts/issues/7/comments": #"[{"id": 31, "body": "Me too"}]"#,
        "/repos/ann/parts/issues/comments/31": #"{"id": 31, "body": "Me too", "pinned": true}"#,
    ]

    static func transport(_ replies: [String: String] = replies) -> MockTransport {
        MockTransport { request in
            reply(replies[String(request.url.path.dropFirst("/v1".count))] ?? "{}")
        }
    }

    static func reply(_ body: String, status: Int = 200, headers: HTTPHeaders = [:]) -> NetworkResponse {
        NetworkResponse(status: status, headers: headers, body: Data(body.utf8))
    }
}

extension MockTransport {
    /// Such as `GET /user/repos`.
    var calls: [String] { requests.map { "\($0.method) \($0.url.absoluteString.replacing(Forge.root, with: ""))" } }

    var lastBody: JSON? { requests.last?.body?.data.flatMap { try? JSON(parsing: $0) } }
}
