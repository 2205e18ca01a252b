import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct BrokenReplyTests {
    @Test(
        arguments: Wire.allCases,
        [
            ("/short-body", NetworkError.Kind.connectionLost), ("/cut-chunked", .connectionLost),
            ("/reset-before-headers", .connectionLost), ("/reset-after-headers", .connectionLost),
            ("/gzip/corrupt", .invalidResponse),
        ])
    func aBrokenTransferIsAnErrorOfItsOwnKind(wire: Wire, row: (String, NetworkError.Kind)) async throws {
        let url = try await FaultServer.shared[row.0]
        let buffered = try await failure { try await wire.transport().get(url) }
        #expect(buffered.kind == row.1, "\(buffered)")
        #expect(buffered.request?.url == url)
        let streamed = try await failure { try await wire.transport().stream(url).collect() }
        #expect(streamed.kind == row.1, "\(streamed)")
    }

    @Test(arguments: Wire.allCases) func halfAGzipStreamIsAnError(wire: Wire) async throws {
        let url = try await FaultServer.shared["/gzip/truncated"]
        try await wire.knownToFailOnURLSession("Foundation inflates by itself and never checks the stream's end.") {
            let buffered = try await failure { try await wire.transport().get(url) }
            let streamed = try await failure { try await wire.transport().stream(url).collect() }
            #expect([buffered.kind, streamed.kind] == [.invalidResponse, .invalidResponse])
        }
    }

    /// Foundation runs all sessions on one queue, so an endless body at full speed would starve the other tests.
    @Test(arguments: Wire.allCases, ["/gzip/large?mib=16", "/endless?interval=0.01", "/drip?bytes=999999"])
    func aBodyStopsAtTheSizeLimit(wire: Wire, target: String) async throws {
        let url = try await FaultServer.shared[target]
        let error = try await failure {
            try await wire.transport().get(url, limits: CallLimits(maxBodySize: 512 << 10))
        }
        #expect(error.kind == .tooLarge)
        #expect(error.reason.contains("512 KB"))
    }

    @Test(arguments: Wire.allCases, ["/ok", "/gzip"]) func theSizeLimitIsExact(wire: Wire, target: String) async throws
    {
        let (url, transport) = (try await FaultServer.shared[target], wire.transport())
        #expect(try await transport.get(url, limits: CallLimits(maxBodySize: 11)).bodyText == okBody)
        #expect(
            try await failure { try await transport.get(url, limits: CallLimits(maxBodySize: 10)) }.kind == .tooLarge)
    }

    @Test(arguments: Wire.allCases, ["/stall?seconds=60", "/drip?bytes=600&interval=0.1"])
    func theDeadlineHoldsForTheWholeCall(wire: Wire, target: String) async throws {
        let url = try await FaultServer.shared[target]
        let start = ContinuousClock.now
        let error = try await failure {
            try await wire.transport().get(url, limits: CallLimits(timeout: .milliseconds(500)))
        }
        #expect(ContinuousClock.now - start >= .milliseconds(500))
        #expect(error.kind == .timeout)
        #expect(error.reason.contains("0.5 s"))
    }

    @Test(arguments: Wire.allCases) func nothingIsSentPastTheDeadline(wire: Wire) async throws {
        let (server, key) = (try await FaultServer.shared, newKey())
        let error = try await failure {
            try await wire.transport().get(server["/count?key=\(key)"], limits: CallLimits(timeout: .zero))
        }
        #expect(error.kind == .timeout)
        #expect(try await server.counts(key: key).isEmpty)
    }

    @Test(arguments: Wire.allCases) func aClosedPortIsRefused(wire: Wire) async throws {
        #expect(try await failure { try await wire.transport().get(WireServer.shared.closed) }.kind == .refused)
    }

    @Test(arguments: [
        ("SSH-2.0-OpenSSH_9.2\r\n", NetworkError.Kind.invalidResponse),
        ("HTTP/1.1 200 OK\r\nContent-Length: 2\r\nContent-Length: 3\r\n\r\nabc", .invalidResponse),
        ("HTTP/1.1 200 OK\r\nContent-Length: -1\r\n\r\nabc", .invalidResponse),
        ("HTTP/1.1 200 OK\r\nContent-Length: 99999999999999999999999\r\n\r\nabc", .invalidResponse),
        ("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\nabc\r\n0\r\n\r\n", .invalidResponse),
        ("HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip, chunked\r\n\r\n1\r\na\r\n0\r\n\r\n", .invalidResponse),
        ("HTTP/1.1 200 OK\r\nContent-Length : 50\r\n\r\nabc", .invalidResponse),
        ("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n 0\r\n\r\n0123456789", .invalidResponse),
        ("HTTP/1.1 200 OK\r\nTransfer-Encoding : chunked\r\n\r\n1\r\na\r\n0\r\n\r\n", .invalidResponse),
        ("HTTP/1.1 200 OK\r\nTransfer-Encoding: identity\r\n ,chunked\r\n\r\n1\r\na\r\n0\r\n\r\n", .invalidResponse),
        ("HTTP/1.1 200 OK\r\nTransfer-Encoding: identity\r\nContent-Length: 50\r\n\r\nabc", .connectionLost),
        ("HTTP/1.1 200 OK\r\nContent-Encoding: br\r\nContent-Length: 3\r\n\r\nabc", .invalidResponse),
        ("HTTP/1.1 200 OK\r\nContent-Type: text/pl", .connectionLost),
        ("HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n", .connectionLost),
        ("HTTP/1.1 100 Continue\r\n\r\n", .connectionLost),
        ("", .connectionLost),
    ])
    func malformedHTTPIsAnError(reply: String, kind: NetworkError.Kind) async throws {
        let error = try await failure { try await HTTPTransport().get(WireServer.shared.saying(reply)) }
        #expect(error.kind == kind, "\(error.reason)")
    }

    @Test(arguments: [(1, 150_000), (400, 1000)]) func hugeHeadersAreTooLarge(count: Int, size: Int) async throws {
        let url = try await WireServer.shared["/headers/\(count)x\(size)"]
        #expect(try await failure { try await HTTPTransport().get(url) }.kind == .tooLarge)
    }

    @Test(arguments: [" A: b\r\n", "\rA: b\r\n c\r\n"]) func aFoldWithNothingBeforeItNeverJoinsAnEarlierReply(
        lines: String
    )
        async throws
    {
        let (server, transport) = (try await WireServer.shared, HTTPTransport())
        let end = "Connection: close\r\nContent-Length: 0\r\n\r\n"
        #expect(try await transport.get(server.saying("HTTP/1.1 200 OK\r\n" + end)).status == 200)
        do {
            // Later versions of libcurl join the line to the status line.
            let response = try await transport.get(server.saying("HTTP/1.1 200 OK\r\n" + lines + end))
            #expect(response.headers.map(\.value) == ["close", "0"])
        } catch let error as NetworkError {
            #expect([.invalidResponse, .connectionLost].contains(error.kind))
        }
    }

    @Test func aMutatedReplyEndsInAResponseOrAnError() async throws {
        let (server, transport) = (try await WireServer.shared, HTTPTransport(cookies: CookieJar()))
        let reply =
            "HTTP/1.1 200 OK\r\nSet-Cookie: a=1; Max-Age=9\r\nConnection: close\r\nContent-Length: 5\r\n\r\nhello"
        var generator = SeededGenerator(seed: 6)
        var (answered, failed) = (0, 0)
        for _ in 1...300 {
            var bytes = Data(reply.utf8)
            for _ in 1...2 {
                let pool: [UInt8] = [0, 9, 10, 13, 32, 44, 48, 57, 58, 59, 255]
                bytes[.random(in: bytes.indices, using: &generator)] = pool.randomElement(using: &generator)!
            }
            do {
                _ = try await transport.get(server.saying("", bytes))
                answered += 1
            } catch let error as NetworkError {
                #expect([.invalidResponse, .connectionLost].contains(error.kind), "\(error.reason)")
                failed += 1
            }
        }
        #expect(answered > 0 && failed > 0)
    }
}
