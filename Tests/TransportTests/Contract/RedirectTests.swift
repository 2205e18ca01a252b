import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct RedirectTests {
    struct Seen: Decodable {
        let method: String, bytes: Int, type: String?, authorization: Bool, cookie: Bool, key: Bool

        enum CodingKeys: String, CodingKey {
            case method, bytes, type, authorization, cookie
            case key = "x-api-key"
        }

        init(of response: NetworkResponse) throws { self = try JSONDecoder().decode(Seen.self, from: response.body) }
    }

    @Test(
        arguments: Wire.allCases,
        [
            (HTTPMethod.post, 307, "POST"), (.post, 308, "POST"), (.post, 301, "GET"), (.post, 302, "GET"),
            (.post, 303, "GET"), (.put, 301, "PUT"), (.put, 303, "GET"),
        ])
    func theBodyIsKeptExactlyWhenTheMethodIs(wire: Wire, row: (HTTPMethod, Int, String)) async throws {
        let (url, folder) = (try await FaultServer.shared["/redirect?status=\(row.1)"], try ScratchFolder())
        for body in [RequestBody.text("hello"), try .file(folder.write("hello", to: "body"))] {
            let request = NetworkRequest(method: row.0, url: url, headers: ["Content-Type": "text/plain"], body: body)
            let seen = try Seen(of: await wire.transport().send(request))
            #expect(seen.method == row.2)
            #expect(seen.bytes == (row.2 == "GET" ? 0 : 5))
            #expect(seen.type == (row.2 == "GET" ? nil : "text/plain"))
        }
    }

    @Test(arguments: Wire.allCases) func aBodyThatCannotBeReplayedFailsAtOnce(wire: Wire) async throws {
        let url = try await FaultServer.shared["/redirect?status=307"]
        let request = NetworkRequest(method: .post, url: url, body: .stream(.of([noise(5)])))
        let error = try await failure { try await wire.transport().send(request) }
        #expect(error.kind == .redirect)
        #expect(error.statusCode == 307)
    }

    @Test(arguments: Wire.allCases, [("/redirect", true), ("/redirect/other-origin", false)])
    func credentialsStayWithinTheirOrigin(wire: Wire, row: (String, Bool)) async throws {
        let headers: HTTPHeaders = ["Authorization": "Bearer a", "Cookie": "b=1", "X-API-Key": "c"]
        let seen = try Seen(of: await wire.transport().get(FaultServer.shared[row.0], headers: headers))
        #expect([seen.authorization, seen.cookie, seen.key] == [row.1, row.1, row.1])
    }

    @Test(arguments: [("/redirect", true), ("/redirect/other-origin", false)])
    func aPasswordInTheAddressStaysWithinItsOrigin(target: String, isKept: Bool) async throws {
        let text = try await FaultServer.shared[target].absoluteString.replacing("//", with: "//ada:secret@")
        #expect(try Seen(of: await HTTPTransport().get(#require(URL(string: text)))).authorization == isKept)
    }

    @Test(arguments: Wire.allCases) func escapesAreKept(wire: Wire) async throws {
        let server = try await FaultServer.shared
        let response = try await wire.transport().get(server["/redirect/escaped"])
        #expect(response.bodyText.hasPrefix("GET /echo/a%2Fb?sig=x%2By%3D HTTP/1.1"))
        #expect(response.url == server["/echo/a%2Fb?sig=x%2By%3D"])
    }

    @Test(arguments: Wire.allCases) func aLoopEndsAtTheLimit(wire: Wire) async throws {
        let (server, key) = (try await FaultServer.shared, newKey())
        let error = try await failure { try await wire.transport().get(server["/redirect/loop?key=\(key)"]) }
        #expect(error.kind == .redirect)
        #expect(error.reason.contains("limit of 20"))
        #expect(try await server.counts(key: key) == ["GET /redirect/loop": 21])
    }

    @Test(arguments: Wire.allCases) func onlyHTTPIsFollowed(wire: Wire) async throws {
        let error = try await failure { try await wire.transport().get(FaultServer.shared["/redirect/file"]) }
        #expect(error.kind == .redirect)
    }

    @Test func httpsIsNeverLeftForHTTP() async throws {
        let nginx = try await Nginx.shared
        let transport = HTTPTransport(options: ConnectionOptions(caFile: nginx.certificates["ca.pem"]))
        let error = try await failure { try await transport.get(nginx[.http2, "/down"]) }
        #expect(error.kind == .redirect)
        #expect(error.reason.contains("from https to http"))
        let upgrade = try await WireServer.shared.redirecting(to: nginx[.http2, "/about"].absoluteString)
        #expect(try await transport.get(upgrade).bodyText.hasPrefix("HTTP/2"))
    }

    @Test(arguments: Wire.allCases) func atALimitOfZeroTheRedirectIsTheResponse(wire: Wire) async throws {
        let response = try await wire.transport().get(
            FaultServer.shared["/redirect"], limits: CallLimits(maxRedirects: 0))
        #expect(response.status == 302)
        #expect(response.headers["Location"] == "/seen")
    }

    @Test(arguments: Wire.allCases) func theTraceHasEachAttemptAndRedirect(wire: Wire) async throws {
        let (server, context) = (try await FaultServer.shared, RequestContext())
        _ = try await wire.transport().send(NetworkRequest(url: server["/redirect"]), context: context)
        let events = context.trace.events
        #expect(events.map(\.kind) == [.attempt, .redirect, .attempt])
        #expect(events.map(\.status) == [302, 302, 200])
        #expect(events.last?.url == server["/seen"])
        let timings = try #require(events.first?.timings)
        #expect(timings.firstByte > .zero && timings.total >= timings.firstByte)
    }

    @Test(arguments: [
        ("/a/../echo/./b", "/echo/b"), ("/../echo/b/..", "/echo/"), ("/echo//%2E%2E/c?../d", "/echo//%2E%2E/c?../d"),
    ])
    func dotsInALocationWithAHostAreResolved(path: String, sent: String) async throws {
        let origin = try await FaultServer.shared.url.absoluteString
        for root in [origin, String(origin.dropFirst("http:".count))] {
            let response = try await HTTPTransport().get(WireServer.shared.redirecting(to: root + path))
            #expect(response.bodyText.hasPrefix("GET \(sent) "))
        }
    }
}
