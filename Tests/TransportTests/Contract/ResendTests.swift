import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct ResendTests {
    @Test(arguments: Wire.allCases) func aGetOnADeadConnectionIsSentAgainUnseen(wire: Wire) async throws {
        let (server, key, transport) = (try await FaultServer.shared, newKey(), wire.transport())
        _ = try await transport.get(server["/stale-keep-alive"])
        #expect(try await transport.get(server["/ok?key=\(key)"]).bodyText == okBody)
        #expect(try await server.counts(key: key) == ["GET /ok": 2])
    }

    @Test(arguments: Wire.allCases, [10, 200_000])
    func aPutOnADeadConnectionArrivesWhole(wire: Wire, size: Int) async throws {
        let (server, transport, folder) = (try await FaultServer.shared, wire.transport(), try ScratchFolder())
        let data = noise(size)
        for body in [RequestBody.data(data), try .file(folder.write(data, to: "body"))] {
            _ = try await transport.get(server["/stale-keep-alive"])
            let echo = try await transport.send(NetworkRequest(method: .put, url: server["/echo"], body: body))
            #expect(same(echo.body.suffix(size + 4), Data("\r\n\r\n".utf8) + data))
            _ = try await transport.get(server["/ok"])
        }
    }

    @Test(arguments: Wire.allCases, [(HTTPMethod.post, 0), (.post, 5), (.post, 100_000), (.patch, 0), (.patch, 5)])
    func anUnsafeRequestIsNeverSentTwice(wire: Wire, row: (HTTPMethod, Int)) async throws {
        let (server, transport) = (try await FaultServer.shared, wire.transport())
        func request(_ target: String) -> NetworkRequest {
            // Not noise: an error reads the body as text, and Swift Testing takes a backtrace at each invalid byte.
            let body = RequestBody.data(Data(repeating: 0x61, count: row.1))
            return NetworkRequest(method: row.0, url: server[target], body: row.1 == 0 ? nil : body)
        }
        let (dropped, stale) = (newKey(), newKey())
        _ = try await transport.get(server["/ok"])
        let error = try await failure { try await transport.send(request("/count?drop=1&key=\(dropped)")) }
        #expect(error.kind == .connectionLost)
        #expect(try await server.counts(key: dropped)["applied"] == 1)

        _ = try await transport.get(server["/stale-keep-alive"])
        if wire == .curl {
            #expect(try await failure { try await transport.send(request("/ok?key=\(stale)")) }.kind == .connectionLost)
        } else {
            // This engine gives it a new connection, so it never meets the dead one.
            #expect(try await transport.send(request("/ok?key=\(stale)")).status == 200)
        }
        #expect(try await server.counts(key: stale) == ["\(row.0) /ok": 1])
    }

    @Test func aPostThatIsDeclaredRepeatableIsSentAgain() async throws {
        let (server, transport) = (try await FaultServer.shared, HTTPTransport())
        var request = NetworkRequest(method: .post, url: server["/echo"], body: .text("again"))
        request.isRepeatable = true
        _ = try await transport.get(server["/stale-keep-alive"])
        #expect(try await transport.send(request).bodyText.hasSuffix("\r\n\r\nagain"))
    }

    @Test(arguments: [HTTPMethod.put, .post]) func aRefusedExpectationIsTheAnswer(method: HTTPMethod) async throws {
        let url = try await WireServer.shared.saying("HTTP/1.1 417 No\r\nContent-Length: 2\r\n\r\nno")
        let request = NetworkRequest(
            method: method, url: url, headers: ["Expect": "100-continue"],
            body: .data(noise(100_000)))
        let response = try await HTTPTransport().send(request)
        // libcurl drops the first reply's body, so any body here would be that of a second send.
        #expect(response.status == 417 && response.body.isEmpty)
    }

    @Test func aStreamIsNotSentAgainEvenWithPut() async throws {
        let (server, key, transport) = (try await FaultServer.shared, newKey(), HTTPTransport())
        let request = NetworkRequest(method: .put, url: server["/ok?key=\(key)"], body: .stream(.of([noise(9)])))
        _ = try await transport.get(server["/stale-keep-alive"])
        #expect(try await failure { try await transport.send(request) }.kind == .connectionLost)
        #expect(try await server.counts(key: key) == ["PUT /ok": 1])
    }
}
