import Foundation
import LibrettoClient
import LibrettoTesting
import LibrettoTransport
import TestSupport
import Testing

extension User {
    fileprivate struct Rename: PatchRoute {
        var id: String
        var parameters: [String: String]
        var path: RoutePath { "users/\(id)" }
    }
}

private protocol TodoRoute: Route { var token: String { get } }

extension TodoRoute {
    var apiVersion: Int { 3 }
    var headers: [String: String] { ["X-Auth": token] }
}

/// Each way to describe a request, checked by the bytes that a real server received.
struct WireTests {
    @Test func aRouteIsAValueThatCanBeStoredAndCopied() async throws {
        let first = User.Rename(id: "a/b é", parameters: ["name": "Ada"])
        var copy = first
        copy.id = "2"
        let wire = try await Wire(first)
        #expect(wire.line == "PATCH /echo/users/a%2Fb%20%C3%A9")
        #expect(wire.body == #"{"name":"Ada"}"# && wire.headers.contains("Content-Type: application/json"))
        #expect(try await Wire(copy).line == "PATCH /echo/users/2")
    }

    @Test func anEnumHoldsSeveralEndpoints() async throws {
        enum Users: Route {
            case search(String)
            case create(User)
            case clear

            var path: String { "users" }
            var method: HTTPMethod {
                switch self {
                case .search: .get
                case .create: .post
                case .clear: .delete
                }
            }
            var parameters: Any? {
                switch self {
                case .search(let text): ["q": text, "exact": true]
                case .create(let user): user
                case .clear: nil
                }
            }
        }
        #expect(try await Wire(Users.search("a+b&c=d")).line == "GET /echo/users?exact=true&q=a%2Bb%26c%3Dd")
        #expect(try await Wire(Users.create(User())).body == User.json)
        let clear = try await Wire(Users.clear)
        #expect(clear.line == "DELETE /echo/users" && clear.body.isEmpty)
    }

    @Test func aSubProtocolSuppliesDefaults() async throws {
        struct List: TodoRoute, GetRoute { let path = "/todos/", token: String }
        let wire = try await Wire(List(token: "abc"))
        #expect(wire.line == "GET /echo/v3/todos/" && wire.headers.contains("X-Auth: abc"))
    }

    @Test func eachMethodProtocolSendsItsMethod() async throws {
        struct Get: GetRoute { let path: String }
        struct Head: HeadRoute { let path: String }
        struct Post: PostRoute { let path: String }
        struct Put: PutRoute { let path: String }
        struct Patch: PatchRoute { let path: String }
        struct Delete: DeleteRoute { let path: String }
        struct Options: OptionsRoute { let path: String }
        struct Trace: TraceRoute { let path: String }
        struct Connect: ConnectRoute { let path: String }
        let (key, client) = try await (UUID().uuidString, NetworkClient.live())
        let path = "ok?key=\(key)"
        let routes: [any Route] = [
            Get(path: path), Head(path: path), Post(path: path), Put(path: path), Patch(path: path), Delete(path: path),
            Options(path: path), Trace(path: path), Connect(path: path),
        ]
        for route in routes { #expect(try await client.response(for: route).status == 200) }
        let methods = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "CONNECT"]
        let expected = Dictionary(uniqueKeysWithValues: methods.map { ("\($0) /ok", 1) })
        #expect(try await FaultServer.shared.counts(key: key) == expected)
    }

    @Test func anAdHocRequestTakesAnyBody() async throws {
        var request = BasicRequest(method: .post, path: "files/a%20b?k=1", parameters: Data("raw".utf8))
        request.queryParameters = ["n": 2]
        let raw = try await Wire(request)
        #expect(raw.line == "POST /echo/files/a%20b?k=1&n=2" && raw.body == "raw")
        #expect(raw.headers.contains("Content-Type: application/octet-stream"))

        try request.setJSONBody(["id": 1, "name": nil] as [String: Any?])
        let json = try await Wire(request)
        #expect(json.body == #"{"id":1,"name":null}"# && json.headers.contains("Content-Type: application/json"))

        request.parameters = "[1, 2]"
        #expect(try await Wire(request).body == "[1, 2]")
        (request.parameters, request.encoding) = (["a": "b c"], .form)
        #expect(try await Wire(request).body == "a=b%20c")
    }

    @Test func theClientsEncodingsApplyUnlessARouteHasItsOwn() async throws {
        var client = try await NetworkClient.live("/echo")
        client.queryEncoding = QueryEncoding(style: QueryStyle(arrays: .joined(), booleans: .numbers))
        client.bodyEncoding = .form
        var request = BasicRequest(path: "x", parameters: ["on": [true, false]])
        #expect(try await Wire(request, through: client).line == "GET /echo/x?on=1%2C0")
        request.method = .post
        #expect(try await Wire(request, through: client).body == "on=true&on=false")
        request.encoding = .json
        #expect(try await Wire(request, through: client).body == #"{"on":[true,false]}"#)
    }

    @Test func anOwnEncodingSeesTheEditedParameters() async throws {
        struct Lines: ParameterEncoding {
            func encode(_ parameters: RouteParameters, into request: inout NetworkRequest) throws {
                request.body = .text(try QueryStyle().pairs(of: parameters).map { "\($0): \($1)\n" }.joined())
                request.headers["Content-Type"] = "text/plain"
            }
        }
        struct Save: PostRoute {
            let path = "x", parameters = User(), encoding = Lines()

            func edit(parameters: inout RouteParameters) { parameters["sum"] = (parameters["id"] as? Int ?? 0) + 1 }
        }
        #expect(try await Wire(Save()).body == "id: 1\nname: Ada\nsum: 2\n")
    }

    @Test func theBaseURLIsReadOnEveryCallAndARoutesOwnWins() async throws {
        struct Environment: ServerProvider {
            let choices = Record<URL>()
            var baseURL: URL { get throws { try #require(choices.values.last) } }
        }
        let (server, environment) = try await (FaultServer.shared, Environment())
        let client = NetworkClient(serverProvider: environment, transport: HTTPTransport())
        for name in ["staging", "live"] {
            environment.choices.add(server["/echo/\(name)"])
            #expect(try await Wire(BasicRequest(path: "x"), through: client).line == "GET /echo/\(name)/x")
        }
        #expect(try await Wire(BasicRequest(url: server["/echo/own"]), through: client).line == "GET /echo/own")

        let parts = ServerAddress(scheme: "http", host: "127.0.0.1", port: server.url.port, path: "echo")
        let fromParts = NetworkClient(serverProvider: parts, transport: HTTPTransport())
        #expect(try await Wire(BasicRequest(path: "x"), through: fromParts).line == "GET /echo/x")
    }

    @Test func aRequestCanBeBuiltWithoutBeingSent() throws {
        let transport = MockTransport(status: 200)
        let request = try NetworkClient.mocked(transport).request(for: User.Rename(id: "1", parameters: [:]))
        #expect(request.method == .patch && request.url.absoluteString == "https://api.test/users/1")
        #expect(transport.requests.isEmpty)
    }

    @Test func whatCannotBeBuiltIsNeverSent() async throws {
        struct Opaque {}
        let transport = MockTransport(status: 200)
        let cases = [
            (BasicRequest(path: "x", headers: ["A": "1\r\nB: 2"]), "line break"),
            (BasicRequest(path: "users/\("..")"), "another resource"),
            (BasicRequest(method: .post, path: "x", parameters: ["a": Opaque()]), "Opaque"),
            (BasicRequest(method: .post, path: "x", parameters: ["a": Double.nan]), "nan"),
        ]
        for (request, words) in cases {
            let error = try await failure { try await NetworkClient.mocked(transport).send(request) }
            #expect(error.kind == .encoding && error.reason.contains(words), "\(error)")
        }
        let homeless = try await failure { try await NetworkClient(transport: transport).send(BasicRequest(path: "x")) }
        #expect(homeless.reason.contains("no base URL"))
        #expect(transport.requests.isEmpty)
    }
}
