import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

/// Closing is checked in a process of its own, since a server that another test starts inherits URLSession's sockets.
@Suite struct LifetimeTests {
    @Test(arguments: Wire.allCases) func cancellingClosesTheConnection(wire: Wire) async throws {
        let (server, key) = (try await FaultServer.shared, newKey())
        let urls = ["/stall?seconds=60&key=\(key)", "/stats?key=\(key)", "/ok"].map { server[$0] }
        await #expect(processExitsWith: .success) { [wire = wire as Wire, urls = urls as [URL]] in
            func serverSees(_ event: String) async throws -> Bool {
                try await eventually { try await HTTPTransport().get(urls[1]).bodyText.contains(event) }
            }
            let transport = wire.transport()
            let call = Task { try await transport.get(urls[0]) }
            let hasArrived = try await serverSees("GET /stall")
            call.cancel()
            await #expect(throws: CancellationError.self) { try await call.value }
            let hasLeft = try await serverSees("client left")
            let next = try await transport.get(urls[2]).bodyText
            #expect(hasArrived && hasLeft && next == okBody)
        }
    }

    @Test(arguments: Wire.allCases) func eachOfAThousandCancelledCallsHasOneOutcome(wire: Wire) async throws {
        let (nginx, transport) = (try await Nginx.shared, wire.transport())
        var outcomes = 0
        for round in 0..<20 {
            let url = nginx[.plain, round.isMultiple(of: 2) ? "/about" : "/moved"]
            let calls = (0..<50).map { _ in Task { try await transport.get(url) } }
            // The first answer shows that the others are arriving.
            #expect(try await calls[0].value.status == 200)
            for call in calls { call.cancel() }
            for call in calls {
                do { #expect(try await call.value.bodyText.hasPrefix("HTTP/1.1 ")) } catch is CancellationError {}
                outcomes += 1
            }
        }
        #expect(outcomes == 1000)
        #expect(try await transport.get(nginx[.plain, "/about"]).status == 200)
    }

    @Test(arguments: Wire.allCases) func aCancelledTaskSendsNothing(wire: Wire) async throws {
        let (server, key) = (try await FaultServer.shared, newKey())
        let call = Task {
            withUnsafeCurrentTask { $0?.cancel() }
            return try await wire.transport().get(server["/count?key=\(key)"])
        }
        await #expect(throws: CancellationError.self) { try await call.value }
        #expect(try await server.counts(key: key).isEmpty)
    }

    @Test(arguments: Wire.allCases) func aReleasedTransportFinishesItsCallAndClosesItsSockets(wire: Wire) async throws {
        let (server, key) = (try await WireServer.shared, newKey())
        let (hold, figure) = (server["/hold/\(key)"], server["/figure/\(key)"])
        await #expect(processExitsWith: .success) { [wire = wire as Wire, hold = hold as URL, figure = figure as URL] in
            let open = try await wire.transport().get(hold).bodyText
            let isClosed = try await eventually { try await HTTPTransport().get(figure).bodyText == "0" }
            #expect(open == "1" && isClosed)
        }
    }

    @Test(arguments: Wire.allCases) func aStreamOutlivesItsTransport(wire: Wire) async throws {
        let stream = try await wire.transport().stream(FaultServer.shared["/drip?bytes=5&interval=0.05"])
        #expect(try await stream.collect() == Data(".....".utf8))
    }

    @Test(arguments: Wire.allCases, [HTTPMethod.get, .post])
    func callsToOneHostKeepToItsLimit(wire: Wire, method: HTTPMethod) async throws {
        let (server, key) = (try await WireServer.shared, newKey())
        let transport = wire.transport(ConnectionOptions(maxConnectionsPerHost: 3))
        let request = NetworkRequest(method: method, url: server["/crowd/\(key)"])
        for call in (1...12).map({ _ in Task { try await transport.send(request) } }) {
            #expect(try await call.value.status == 200)
        }
        #expect((1...3).contains(try await server.figure(key)))
    }

    @Test(arguments: Wire.allCases) func aCallThatWaitsItsTurnKeepsItsDeadline(wire: Wire) async throws {
        let (server, key) = (try await FaultServer.shared, newKey())
        let transport = wire.transport(ConnectionOptions(maxConnectionsPerHost: 1))
        let first = Task { try await transport.get(server["/stall?seconds=60&key=\(key)"]) }
        #expect(try await eventually { try await server.counts(key: key)["GET /stall"] == 1 })
        let error = try await failure {
            try await transport.get(server["/ok?key=\(key)"], limits: CallLimits(timeout: .milliseconds(100)))
        }
        #expect(error.kind == .timeout)
        #expect(try await transport.get(server.otherOrigin.appending(path: "ok")).status == 200)
        first.cancel()
        #expect(try await transport.get(server["/ok"]).status == 200)
        #expect(try await server.counts(key: key)["GET /ok"] == nil)
    }
}
