import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct LifetimeTests {
    @Test(arguments: Wire.allCases) func cancellingClosesTheConnection(wire: Wire) async throws {
        let (server, key, transport) = (try await FaultServer.shared, newKey(), wire.transport())
        let call = Task { try await transport.get(server["/stall?seconds=60&key=\(key)"]) }
        #expect(try await eventually { try await server.counts(key: key)["GET /stall"] == 1 })
        call.cancel()
        await #expect(throws: CancellationError.self) { try await call.value }
        #expect(try await eventually { try await server.counts(key: key)["client left"] == 1 })
        #expect(try await transport.get(server["/ok"]).bodyText == okBody)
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
        #expect(try await wire.transport().get(server["/hold/\(key)"]).bodyText == "1")
        #expect(try await eventually { try await server.figure(key) == 0 })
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
