import Libretto
import LibrettoTesting

struct Post: Codable, Equatable, Sendable {
    let id: Int
    let title: String
}

struct GetPost: GetRoute {
    typealias Output = Post
    let id: Int
    var path: RoutePath { "posts/\(id)" }
}

struct Failure: Error, Equatable {}

/// What the handlers saw, in order.
@MainActor
final class Events {
    private(set) var all: [String] = []

    func add(_ event: String) { all.append(event) }

    func add(_ error: any Error) {
        let status = (error as? NetworkError)?.statusCode
        add(status.map { "status \($0)" } ?? "\(type(of: error))")
    }
}

extension ResponseFuture {
    @MainActor
    func recorded(in events: Events) -> ResponseFuture {
        response { events.add("\($0)") }.error { events.add($0) }.completion { events.add("completion") }
    }
}

/// Post 404 is missing, post 0 never comes, and `/feed` holds two posts in an envelope.
func blog() -> (client: NetworkClient, transport: MockTransport) {
    let transport = MockTransport { request in
        guard let id = Int(request.url.lastPathComponent) else {
            let posts = [Post(id: 1, title: "Post 1"), Post(id: 2, title: "Post 2")]
            return try NetworkResponse(status: 200, encoding: ["data": posts])
        }
        if id == 0 { try await Task.sleep(for: .seconds(600)) }
        return try NetworkResponse(status: id == 404 ? 404 : 200, encoding: Post(id: id, title: "Post \(id)"))
    }
    return (NetworkClient(baseURL: URL(string: "http://127.0.0.1"), transport: transport), transport)
}
