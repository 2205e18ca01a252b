import Foundation
import LibrettoClient
import LibrettoTesting
import Testing

private struct Purge: DeleteRoute { let path = "v2/logs", query = ["olderThan": 2] }
private struct PurgeByText: DeleteRoute { let path = "logs", query = "olderThan=2020" }
private struct PurgeByItems: DeleteRoute { let path = "logs", queryItems = [URLQueryItem(name: "a", value: "b")] }
private struct Create: PostRoute { let path = "users", body = User() }
private struct CreateMany: PostRoute { let path = "users", body = [User()] }
private struct Upload: PutRoute { let path = "files", body = Data([1]) }
private struct Both: PostRoute { let path = "users", parameters = ["dry": true], body = User(id: 7) }
private struct Params: GetRoute { let path = "users", params = ["role": "admin"] }
private struct Header: GetRoute { let path = "users", header = ["X-Team": "blue"] }
private struct Base: GetRoute { let path = "users", baseUrl = "https://other.test" }
private struct Host: GetRoute { let path = "users", host = "other.test" }

private struct Versioned: GetRoute { let path = "logs", baseUrl = "https://api.test/v2" }
private struct Filtered: DeleteRoute { let path = "logs", filter = ["type": "old"] }

private struct Update: PutRoute {
    let body = User()
    var path: RoutePath { "users/\(body.id)" }
}

private struct Expire: DeleteRoute {
    let id = 30, query = ["olderThanDays": 30]
    var path: RoutePath { "users/\(id)/logs" }
}

private struct Listed: GetRoute {
    let path = "servers", host = "db1.test", query = ["a": "b"]
    func process(response: String) -> Bool { response.contains(host) }
}

private struct Shelf: GetRoute {
    struct Choice: Encodable { let isArchived = false }
    let params = Choice(), query = "a=b"
    var path: String { params.isArchived ? "archive" : "items" }
}

// Invariant of these two: they hold only constants.
private class Parent: GetRoute, @unchecked Sendable { let path = "users" }
private final class Child: Parent, @unchecked Sendable { let headers = ["X-Team": "blue"] }

private struct Search: GetRoute {
    let path = "search", query = "Swift on Linux"
    var parameters: [String: Int] { ["hash": query.count] }
}

private struct Comment: PostRoute {
    let path = "comments", body = "Hello, \"you\""
    func edit(parameters: inout RouteParameters) { parameters["text"] = body }
}

private struct Ping: GetRoute {
    let host = "db1.test"
    var path: RoutePath { "hosts/\(host)" }
}

private struct Titled: GetRoute { let path = "users", header = "All users", query = "ada", host = "db1", body = "x" }
private struct Unfiltered: DeleteRoute { let path = "logs", query: [String: String] = [:], body: User? = nil }

struct UnsentPropertyTests {
    @Test func aMisspelledPropertyIsRefusedWithTheRightSpelling() async throws {
        let routes: [(any Route, String)] = [
            (Purge(), "Purge.query would not be sent. Name it queryParameters."), (PurgeByText(), "queryParameters"),
            (PurgeByItems(), "queryParameters"), (Create(), "Name it parameters."), (CreateMany(), "parameters"),
            (Upload(), "parameters"), (Both(), "Both.body"), (Params(), "Name it parameters."),
            (Header(), "Name it headers."), (Base(), "Name it baseURL, as a whole address."),
            (Host(), "Name it baseURL, as a whole address."),
            (Versioned(), "baseURL"), (Filtered(), "queryParameters"), (Update(), "Update.body"),
            (Expire(), "Expire.query"),
            (Child(), "Declare it in the class that conforms"),
        ]
        let transport = MockTransport(status: 204)
        let client = NetworkClient.mocked(transport)
        for (route, advice) in routes {
            let error = try await failure { try await client.response(for: route) }
            #expect(error.kind == .encoding && error.reason.contains(advice), "\(error.reason)")
            #expect(throws: NetworkError.self) { try client.request(for: route) }
        }
        #expect(transport.requests.isEmpty)
    }

    @Test func aMisspelledHostExplainsTheMissingBaseURL() async throws {
        let client = NetworkClient(transport: MockTransport(status: 204))
        #expect(try await failure { try await client.send(Host()) }.reason.contains("Name it baseURL"))
    }

    @Test func aRouteMayUseSuchANameForItsOwnData() async throws {
        let routes: [any Route] = [Search(), Comment(), Ping(), Titled(), Unfiltered(), Parent(), Listed(), Shelf()]
        for route in routes { #expect(try await NetworkClient.answering("").response(for: route).status == 200) }
    }

    @Test func anInterceptorMaySendThePropertyItself() async throws {
        struct Sender: Interceptor {
            func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws
                -> NetworkResponse
            {
                var request = request
                for (name, value) in (context.route as? Params)?.params ?? [:] { request[query: name] = value }
                return try await next(request, context: context)
            }
        }
        var client = NetworkClient.answering("")
        client.interceptors = [Sender()]
        #expect(try await client.response(for: Params()).url?.query() == "role=admin")
    }
}
