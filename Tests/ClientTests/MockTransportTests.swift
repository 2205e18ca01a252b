import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTesting
import TestSupport
import Testing

struct MockTransportTests {
    @Test func aMockAnswersAndRecordsWhatTheInterceptorsLeft() async throws {
        let transport = try MockTransport(status: 200, encoding: User())
        var client = NetworkClient.mocked(transport)
        client.interceptors = [HeaderAdapter(["X-Team": "a"])]
        #expect(try await client.send(Fetch<User>(path: "one")) == User())
        #expect(try await client.response(for: Fetch<User>(path: "two")).headers.mediaType == "application/json")
        #expect(transport.requests.map(\.url.path) == ["/one", "/two"])
        #expect(transport.requests.map { $0.headers["X-Team"] } == ["a", "a"])
    }

    @Test func aScriptIsPlayedInOrderAndThenFails() async throws {
        let client = NetworkClient.mocked(MockTransport(responses: [503, 200].map { NetworkResponse(status: $0) }))
        #expect(try await client.response(for: Fetch<Data>()).status == 503)
        #expect(try await client.response(for: Fetch<Data>()).status == 200)
        #expect(try await failure { try await client.send(Fetch<Data>()) }.reason.contains("all of its 2"))
    }

    @Test func aMockFailsWithTheKindAskedFor() async throws {
        let error = try await failure {
            try await NetworkClient.mocked(MockTransport(failingWith: .offline)).send(Fetch<User>())
        }
        #expect(error.kind == .offline && error.request?.url.path == "/x")
    }

    @Test func aDelayIsWaitedForAndCanTimeOutOrBeCancelled() async throws {
        let brief = NetworkClient.mocked(MockTransport(status: 200, delay: .milliseconds(50)))
        #expect(try await ContinuousClock().measure { try await brief.send(Fetch<Data>()) } >= .milliseconds(50))

        let transport = MockTransport(status: 200, delay: .seconds(600))
        let task = Task { try await NetworkClient.mocked(transport).send(Fetch<Data>()) }
        #expect(await eventually { !transport.requests.isEmpty })
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }

        var hasty = NetworkClient.mocked(transport)
        hasty.limits.timeout = .milliseconds(10)
        #expect(try await failure { try await hasty.send(Fetch<Data>()) }.kind == .timeout)
    }

    @Test func aMockedBodyCanBeStreamedAndAMockedStreamBuffered() async throws {
        let streaming = NetworkClient.mocked(
            MockTransport { _ in
                var response = NetworkResponse(status: 200)
                response.stream = BodyStream(Data("abc".utf8))
                return response
            })
        for var client in [streaming, .answering("abc")] {
            #expect(try await client.send(Fetch<String>()) == "abc")
            client.limits.maxBodySize = 2
            #expect(try await client.stream(Fetch<Data>()).body.collect() == Data("abc".utf8))
            #expect(try await failure { try await client.send(Fetch<Data>()) }.kind == .tooLarge)
        }
    }

    @Test func sampleDataAnswersItsOwnRouteOnly() async throws {
        struct GetUser: GetRoute, SampleRoute {
            typealias Output = User
            let path = "user", sampleData = Data(User.json.utf8)
        }
        let transport = SampleDataTransport()
        let client = NetworkClient.mocked(transport)
        #expect(try await client.send(GetUser()) == User())
        #expect(try await failure { try await client.send(Fetch<User>()) }.reason.contains("has no sample data"))
        #expect(transport.requests.map(\.url.path) == ["/user", "/x"])
        let failing = NetworkClient.mocked(SampleDataTransport(status: 500))
        #expect(try await failure { try await failing.send(GetUser()) }.kind == .internalServerError)
    }
}
