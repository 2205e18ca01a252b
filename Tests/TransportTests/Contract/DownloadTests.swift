import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct DownloadTests {
    @Test(arguments: Wire.allCases) func bytesArriveBeforeTheBodyEnds(wire: Wire) async throws {
        let stream = try await wire.transport().stream(FaultServer.shared["/drip?bytes=999&interval=50"])
        #expect(try await stream.first { _ in true } == Data(".".utf8))
    }

    @Test(arguments: Wire.allCases) func aSlowReaderHoldsTheServerBack(wire: Wire) async throws {
        let (server, key) = (try await WireServer.shared, newKey())
        let stream = try await wire.transport().stream(server["/flood/\(key)"])
        var (sent, calm) = (0, 0)
        _ = try await eventually {
            try await Task.sleep(for: .milliseconds(100))
            let now = try await server.figure(key)
            (sent, calm) = (now, now == sent && now > 0 ? calm + 1 : 0)
            return calm == 3
        }
        withKnownIssue("A suspended task starts again from its first byte.", isIntermittent: true) {
            #expect(sent < 48 << 20)
        } when: {
            wire == .urlSession
        }
        var (count, isInOrder) = (0, true)
        for try await chunk in stream {
            isInOrder = isInOrder && chunk.first == UInt8(count >> 16 & 255)
            count += chunk.count
            isInOrder = isInOrder && chunk.last == UInt8((count - 1) >> 16 & 255)
        }
        #expect(count == 64 << 20 && isInOrder)
    }

    @Test(arguments: Wire.allCases) func aStreamThatStopsMovingEndsAtTheIdleLimit(wire: Wire) async throws {
        let (server, limits) = (try await FaultServer.shared, CallLimits(idleTimeout: .milliseconds(300)))
        for target in ["/stall?seconds=60", "/drip?bytes=9&interval=50"] {
            let error = try await failure {
                try await wire.transport().stream(server[target], limits: limits).collect()
            }
            #expect(error.kind == .timeout)
            #expect(error.reason.contains("idle limit of 0.3 s"))
        }
    }

    @Test(arguments: Wire.allCases) func aDeadlineCoversTheReadingOfAStream(wire: Wire) async throws {
        let url = try await FaultServer.shared["/drip?bytes=999&interval=0.05"]
        let error = try await failure {
            try await wire.transport().stream(url, limits: CallLimits(timeout: .milliseconds(400))).collect()
        }
        #expect(error.reason.contains("limit of 0.4 s"))
    }

    @Test func aStreamIsNotBoundByTheSizeLimitAndInflatesInSmallPieces() async throws {
        let url = try await FaultServer.shared["/gzip/large?mib=16"]
        let sizes = try await HTTPTransport().stream(url, limits: CallLimits(maxBodySize: 100)).reduce([]) {
            $0 + [$1.count]
        }
        #expect(sizes.reduce(0, +) == 16 << 20)
        #expect(sizes.allSatisfy { $0 <= 1 << 20 })
    }

    @Test(arguments: Wire.allCases, ["/endless?interval=0.01", "/gzip/large?mib=16"])
    func aCancelledStreamNeverLooksComplete(wire: Wire, target: String) async throws {
        let stream = try await wire.transport().stream(FaultServer.shared[target])
        var chunks = stream.makeAsyncIterator()
        _ = try await chunks.next()
        stream.cancel()
        var count = 0
        do {
            while let chunk = try await chunks.next() { count += chunk.count }
            #expect(wire == .urlSession && count == 0, "Only a body that had been read whole may end quietly.")
        } catch is CancellationError {}
    }

    @Test(arguments: Wire.allCases) func releasingAStreamFreesItsConnection(wire: Wire) async throws {
        let (server, transport) = (
            try await FaultServer.shared, wire.transport(ConnectionOptions(maxConnectionsPerHost: 1))
        )
        _ = try await transport.stream(server["/drip?bytes=999&interval=50"])
        #expect(try await transport.get(server["/ok"], limits: CallLimits(timeout: .seconds(40))).bodyText == okBody)
    }

    @Test(arguments: Wire.allCases) func aFailureStatusIsBufferedEvenWhenStreaming(wire: Wire) async throws {
        let request = NetworkRequest(url: try await FaultServer.shared["/html-502"])
        let response = try await wire.transport().send(request, context: RequestContext(isStreaming: true))
        #expect(response.stream == nil)
        #expect(response.bodyText.contains("Bad Gateway"))
    }

    @Test(arguments: Wire.allCases, [false, true]) func progressRisesToTheTotal(wire: Wire, isStreaming: Bool)
        async throws
    {
        let (nginx, name, reports) = (try await Nginx.shared, newKey(), Recorded<TransferProgress>())
        let data = noise(2 << 20)
        try nginx.folder.write(data, to: name)
        var context = RequestContext(isStreaming: isStreaming)
        context.downloadProgress = reports.add
        let url = try await WireServer.shared.redirecting(to: nginx[.plain, "/\(name)"].absoluteString)
        let response = try await wire.transport().send(NetworkRequest(url: url), context: context)
        #expect(try await same(response.stream?.collect() ?? response.body, data))
        let counts = reports.values.map(\.completed)
        #expect(counts.count > 1 && counts == counts.sorted() && counts.last == 2 << 20)
        #expect(reports.values.allSatisfy { $0.total == 2 << 20 })
    }
}
