import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing
import LibrettoTransport
import TestSupport
import Testing

@Suite struct MessageTests {
    @Test(arguments: Wire.allCases) func repeatedFieldsAreAllKeptInOrder(wire: Wire) async throws {
        let headers = try await wire.transport().get(FaultServer.shared["/headers/repeated?mixed=1"]).headers
        #expect(
            headers.values(for: "Set-Cookie") == ["a=1; Path=/; Expires=Fri, 01 Jan 2100 00:00:00 GMT", "b=2; Path=/"])
        try await wire.knownToFailOnURLSession("Foundation hands headers over as a dictionary.") {
            #expect(
                headers.values(for: "Link") == [#"</ok?ids=1,2&page=2>; rel="next""#, #"</ok?page=9>; rel="last""#])
            #expect(
                headers.map(\.name) == ["Content-Type", "Set-Cookie", "Set-Cookie", "Link", "link", "Content-Length"])
        }
    }

    /// Where libcurl allows it, a handle serves several calls.
    @Test func aCallSendsNothingOfTheOneBefore() async throws {
        let (server, transport) = (try await FaultServer.shared, HTTPTransport())
        let requests = [
            NetworkRequest(url: server["/echo"]),
            NetworkRequest(url: server["/echo/a?b=c"], headers: ["Authorization": "Bearer x", "Range": "bytes=0-"]),
            NetworkRequest(method: .post, url: server["/echo"], body: .text("small")),
            NetworkRequest(method: .put, url: server["/echo"], body: .data(Data(repeating: 0x61, count: 20_000))),
            NetworkRequest(method: .head, url: server["/bodyless?status=200"]),
            NetworkRequest(method: .delete, url: server["/echo"]),
        ]
        var alone: [String] = []
        for request in requests { alone.append(try await HTTPTransport().send(request).bodyText) }
        var random = SeededGenerator(seed: 22)
        for round in 0..<60 {
            let index = round % 3 == 2 ? Int.random(in: requests.indices, using: &random) : round % 3
            #expect(try await transport.send(requests[index]).bodyText == alone[index], "round \(round)")
            guard round % 10 == 0 else { continue }
            let error = try await failure { try await transport.get(server["/ok"], limits: CallLimits(maxBodySize: 1)) }
            #expect(error.kind == .tooLarge)
        }
    }

    @Test(arguments: Wire.allCases) func aValueThatIsNotUTF8IsReadAsLatin1(wire: Wire) async throws {
        let url = try await FaultServer.shared["/headers/non-utf8"]
        try await wire.knownToFailOnURLSession("Foundation fails the call.") {
            let headers = try await wire.transport().get(url).headers
            #expect([headers["X-Name"], headers["X-After"]] == ["café", "yes"])
        }
    }

    @Test(arguments: Wire.allCases, [(HTTPMethod.get, 204), (.get, 304), (.head, 200)])
    func aReplyWithoutABodyIsEmpty(wire: Wire, row: (HTTPMethod, Int)) async throws {
        let (server, transport) = (try await FaultServer.shared, wire.transport())
        let request = NetworkRequest(method: row.0, url: server["/bodyless?status=\(row.1)"])
        let response = try await transport.send(request, limits: CallLimits(maxBodySize: 1))
        #expect(response.status == row.1)
        #expect(response.body.isEmpty)
        #expect(try await transport.get(server["/ok"]).bodyText == okBody)
    }

    @Test(arguments: [HTTPHeaders(), ["Content-Length": "0"], ["Transfer-Encoding": "chunked"]], [nil, Data()])
    func aHeadRequestNeverWaitsForABody(headers: HTTPHeaders, body: Data?) async throws {
        let url = try await FaultServer.shared["/bodyless?status=200"]
        let request = NetworkRequest(method: .head, url: url, headers: headers, body: body.map { .data($0) })
        let response = try await HTTPTransport().send(request)
        #expect(response.status == 200 && response.body.isEmpty)
    }

    @Test(arguments: Wire.allCases, [100, 103]) func onlyTheFinalHeadersCount(wire: Wire, status: Int) async throws {
        let response = try await wire.transport().get(FaultServer.shared["/interim?status=\(status)"])
        #expect(response.status == 200)
        #expect(response.headers["X-Interim"] == nil)
        #expect(response.bodyText == okBody)
    }

    @Test(arguments: Wire.allCases, ["basic", "basic&empty=1", "bearer", "none"])
    func theCallerGetsA401(wire: Wire, challenge: String) async throws {
        let (server, key) = (try await FaultServer.shared, newKey())
        let response = try await wire.transport().get(server["/auth/resource?key=\(key)&challenge=\(challenge)"])
        #expect(response.status == 401)
        #expect(response.bodyText == (challenge.contains("empty") ? "" : #"{"error": "invalid_token"}"#))
        #expect(try await server.counts(key: key)["unauthorized"] == 1)
    }

    @Test(arguments: Wire.allCases, [HTTPMethod.get, .post, .put, .patch, .delete, .options, .trace, "PROPFIND"])
    func theRequestGoesAsGiven(wire: Wire, method: HTTPMethod) async throws {
        let url = try await FaultServer.shared["/echo/a%2Fb?q=%2B"]
        let request = NetworkRequest(method: method, url: url, headers: ["X-Empty": "", "X-Name": "a b"])
        let response = try await wire.transport().send(request)
        let lines = response.bodyText.split(separator: "\r\n")
        #expect(lines.first == "\(method) /echo/a%2Fb?q=%2B HTTP/1.1")
        #expect(Set(lines).isSuperset(of: ["X-Name: a b", "X-Empty:", "User-Agent: Libretto/\(Release.version)"]))
        #expect(response.request?.method == method)
    }

    @Test func nothingOfOneCallLingersInTheNext() async throws {
        let (url, transport) = (try await FaultServer.shared["/echo"], HTTPTransport())
        let plain =
            "GET /echo HTTP/1.1\r\nHost: 127.0.0.1:\(url.port!)\r\n"
            + "User-Agent: Libretto/\(Release.version)\r\nAccept-Encoding: gzip, deflate\r\n\r\n"
        let others = [
            NetworkRequest(url: url, headers: ["Authorization": "secret"]), NetworkRequest(method: .head, url: url),
            NetworkRequest(method: .post, url: url, body: .text("a")), NetworkRequest(url: url, body: .text("a")),
            NetworkRequest(method: .put, url: url, body: .data(noise(50_000))),
            NetworkRequest(method: .delete, url: url),
            NetworkRequest(url: URL(string: url.absoluteString.replacing("//", with: "//ada:secret@"))!),
        ]
        for other in others {
            _ = try await transport.send(other)
            #expect(try await transport.get(url).bodyText == plain)
        }
    }

    @Test(
        arguments: Wire.allCases,
        [
            ["X-A": "a\r\nX-B: b"], ["X A": "a"], ["Content-Length": "4"], ["Transfer-Encoding": "gzip"],
        ] as [HTTPHeaders])
    func headersThatWouldBreakTheMessageAreRefusedUnsent(wire: Wire, headers: HTTPHeaders) async throws {
        let (server, key) = (try await FaultServer.shared, newKey())
        let request = NetworkRequest(
            method: .post, url: server["/count?key=\(key)"], headers: headers, body: .text("hello"))
        #expect(try await failure { try await wire.transport().send(request) }.kind == .encoding)
        #expect(try await server.counts(key: key).isEmpty)
    }

    @Test(arguments: [
        "HTTP/1.0 200 OK\r\nX-A: one two\r\n\r\nhello", "HTTP/1.1 200\nX-A:one two  \nContent-Length: 5\n\nhello",
        "HTTP/1.1 200 OK\r\nX-A: one\r\n two\r\nContent-Length: 5\r\nContent-Length: 5\r\n\r\nhello",
        "HTTP/1.1 200 OK\r\nX-A: one two\r\nTransfer-Encoding: chunked\r\n\r\n5;x=1\r\nhello\r\n0\r\nX-A: late\r\n\r\n",
        "HTTP/1.1 200 OK\r\nX-A: one two\r\nContent-Encoding: identity\r\nContent-Length: 5\r\n\r\nhello",
    ])
    func unusualButValidRepliesAreRead(reply: String) async throws {
        let response = try await HTTPTransport().get(WireServer.shared.saying(reply))
        #expect(response.headers["X-A"] == "one two")
        #expect(response.bodyText == "hello")
    }

    @Test(arguments: [
        ("gzip", "gzip.compress(text)"), ("gzip", "gzip.compress(text[:9]) + gzip.compress(text[9:]) + bytes(3)"),
        ("deflate", "zlib.compress(text)"), ("Deflate", "zlib.compress(text)[2:-4]"),
    ])
    func compressedBodiesAreInflatedAndCutOnesRefused(coding: String, packing: String) async throws {
        let program = "import gzip, sys, zlib; text = b'0123456789' * 100000; sys.stdout.buffer.write(\(packing))"
        let packed = try await run([Project.pythonTools + "/python", "-c", program]).data
        let (server, transport) = (try await WireServer.shared, HTTPTransport())
        let head = "HTTP/1.1 200 OK\r\nContent-Encoding: \(coding)\r\nConnection: close\r\n\r\n"
        let text = Data(String(repeating: "0123456789", count: 100_000).utf8)
        #expect(try await same(transport.get(server.saying(head, packed)).body, text))
        #expect(try await same(transport.stream(server.saying(head, packed)).collect(), text))
        for cut in [4, 9, packed.count / 2, packed.count - 1] {
            let url = server.saying(head, packed.dropLast(cut))
            #expect(try await failure { try await transport.get(url) }.kind == .invalidResponse)
            #expect(try await failure { try await transport.stream(url).collect() }.kind == .invalidResponse)
        }
    }
}
