import Foundation
import LibrettoCore
import LibrettoCurl
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct SlowReaderTests {
    static let framings = ["length", "chunks", "close"]

    /// The server has sent everything, and closed, while the reader is still behind.
    @Test(arguments: framings, [false, true]) func everyByteComes(framing: String, isSecure: Bool) async throws {
        let secure = isSecure ? try await ConnectionServer("http1") : nil
        let base = try await WireServer.shared.url
        let url = (secure?.url ?? base).appending(path: "framed/\(framing)/\(newKey())/2")
        let expected = Data((0..<32).map { Data(repeating: $0, count: 65536) }.joined())
        var body = Data()
        let stream = try await (secure?.transport ?? HTTPTransport()).stream(url)
        try await Task.sleep(for: .milliseconds(300))
        for try await chunk in stream {
            body += chunk
            try await Task.sleep(for: .milliseconds(10))
        }
        #expect(same(body, expected), "\(body.count) bytes came.")
        withExtendedLifetime(secure) {}
    }

    @Test(arguments: framings, [false, true]) func theServerIsHeldBack(framing: String, isSecure: Bool) async throws {
        let secure = isSecure ? try await ConnectionServer("http1") : nil
        let base = try await WireServer.shared.url
        let transport = secure?.transport ?? HTTPTransport()
        let key = newKey()
        let stream = try await transport.stream((secure?.url ?? base).appending(path: "framed/\(framing)/\(key)/120"))
        var figures: [Int] = []
        _ = try await eventually {
            try await Task.sleep(for: .milliseconds(100))
            let figure = try await transport.get((secure?.url ?? base).appending(path: "figure/" + key)).bodyText
            figures.append(try #require(Int(figure)))
            return figures.count >= 4 && Set(figures.suffix(4)).count == 1
        }
        #expect(figures.allSatisfy { $0 < 48 << 20 })
        #expect(try await stream.reduce(0) { $0 + $1.count } == 120 << 20)
        withExtendedLifetime(secure) {}
    }
}
