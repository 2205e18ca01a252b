import Foundation
import LibrettoClient
import LibrettoTesting
import TestSupport
import Testing

struct UpdatesTests {
    /// Delivers each of `bodies` early, and then lets the call go on.
    private struct Early: Interceptor {
        let bodies: [String]

        func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
            for body in bodies { await context.deliverEarly?(NetworkResponse(status: 200, body: Data(body.utf8))) }
            return try await next(request, context: context)
        }
    }

    private let key = UUID().uuidString

    private func client(early bodies: String...) async throws -> NetworkClient {
        var client = try await NetworkClient.live()
        client.interceptors = [Early(bodies: bodies)]
        return client
    }

    @Test func earlyValuesComeFirstAndEachIterationMakesItsOwnCall() async throws {
        let client = try await client(early: #"{"count":0}"#, "damaged")
        let updates = client.updates(Fetch<Int>(path: "count?key=\(key)", keyPath: "count"))
        #expect(try await updates.reduce(into: []) { $0.append($1) } == [0, 1])
        #expect(try await updates.reduce(into: []) { $0.append($1) } == [0, 2])
    }

    @Test func aFailureComesAfterTheEarlyValue() async throws {
        let (client, values) = try await (client(early: "7"), Record<Int>())
        let error = try await failure {
            for try await value in client.updates(Fetch<Int>(path: "html-502")) { values.add(value) }
        }
        #expect(values.values == [7] && error.kind == .badGateway)
    }

    @Test func leavingTheLoopEndsTheTransfer() async throws {
        let updates = try await client(early: "7").updates(Fetch<Int>(path: "stall?key=\(key)"))
        for try await _ in updates {
            #expect(try await serverSees("GET /stall", key: key))
            break
        }
        #expect(try await serverSees("client left", key: key))
    }

    @Test func cancellingTheReaderThrowsAndEndsTheTransfer() async throws {
        let updates = try await client().updates(Fetch<Int>(path: "stall?key=\(key)"))
        let task = Task { try await updates.reduce(0, +) }
        #expect(try await serverSees("GET /stall", key: key))
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(try await serverSees("client left", key: key))
    }
}
