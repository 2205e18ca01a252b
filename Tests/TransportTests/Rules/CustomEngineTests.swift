import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct CustomEngineTests {
    struct Scripted: Transport {
        let answer: @Sendable (NetworkRequest) async throws -> NetworkResponse

        func send(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse {
            try await answer(request)
        }
    }

    let url = URL(string: "https://a.test/v1/one?q=1")!

    @Test func theLimitsHoldForAnEngineThatIgnoresThem() async throws {
        let deaf = Scripted { _ in
            await Task { try? await Task.sleep(for: .seconds(100)) }.value
            return NetworkResponse(status: 200)
        }
        let limits = CallLimits(timeout: .milliseconds(50))
        #expect(try await failure { try await HTTPTransport(engine: deaf).get(url, limits: limits) }.kind == .timeout)
        let large = HTTPTransport(engine: Scripted { _ in NetworkResponse(status: 200, body: noise(10)) })
        #expect(try await failure { try await large.get(url, limits: CallLimits(maxBodySize: 9)) }.kind == .tooLarge)
        #expect(try await large.stream(url).collect() == noise(10))
    }

    @Test(
        arguments: [
            ("two", "https://a.test/v1/two", true), ("?q=2", "https://a.test/v1/one?q=2", true),
            ("../a b%2F#part", "https://a.test/a%20b%2F", true), ("https://A.test:443/x", "https://A.test:443/x", true),
            ("//b.test/x", "https://b.test/x", false), ("https://a.test:444/", "https://a.test:444/", false),
            ("https://sub.a.test/", "https://sub.a.test/", false),
        ])
    func aLocationIsResolvedAgainstTheRequest(location: String, expected: String, keepsCredentials: Bool) async throws {
        let engine = Scripted { [url] in
            NetworkResponse(status: $0.url == url ? 302 : 200, headers: ["Location": location])
        }
        let response = try await HTTPTransport(engine: engine).get(url, headers: ["X-Secret": "s", "Accept": "a/b"])
        #expect(response.url?.absoluteString == expected)
        #expect((response.request?.headers["X-Secret"] != nil) == keepsCredentials)
        #expect(response.request?.headers["Accept"] == "a/b")
    }

    @Test func twoDifferentLocationsAreRefused() async throws {
        let engine = Scripted { _ in NetworkResponse(status: 302, headers: ["Location": "/a", "location": "/b"]) }
        #expect(try await failure { try await HTTPTransport(engine: engine).get(url) }.reason.contains("more than one"))
    }
}
