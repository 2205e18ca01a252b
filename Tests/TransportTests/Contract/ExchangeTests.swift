import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct ExchangeTests {
    @Test func postFollowsA307AndGzipIsInflated() async throws {
        let server = try await FaultServer.shared
        let transport = HTTPTransport()
        let post = NetworkRequest(method: .post, url: server["/redirect?status=307"], body: .text("hello"))
        let seen = try await transport.send(post, context: RequestContext())
        #expect(String(decoding: seen.body, as: UTF8.self).contains(#""method": "POST", "bytes": 5"#))
        let zipped = NetworkRequest(url: server["/gzip"])
        #expect(try await transport.send(zipped, context: RequestContext()).body == Data(#"{"ok":true}"#.utf8))
        let streamed = try await transport.send(zipped, context: RequestContext(isStreaming: true))
        #expect(try await streamed.stream?.collect() == Data(#"{"ok":true}"#.utf8))
    }
}
