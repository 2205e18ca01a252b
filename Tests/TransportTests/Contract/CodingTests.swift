import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct CodingTests {
    func reply(_ coding: String, _ body: Data) async throws -> URL {
        try await WireServer.shared.saying("HTTP/1.1 200 OK\r\nContent-Encoding: \(coding)\r\n\r\n", body)
    }

    func packed(_ expression: String) async throws -> Data {
        let program = "import gzip, sys, zlib; text = b'ab' * 200000; sys.stdout.buffer.write(\(expression))"
        return try await run([Project.pythonTools + "/python", "-c", program]).data
    }

    @Test(arguments: ["lz4", "snappy", "gzip, lz4"]) func anUnknownCodingIsAnErrorUnlessAskedFor(coding: String)
        async throws
    {
        let url = try await reply(coding, Data("abc".utf8))
        #expect(try await failure { try await HTTPTransport().get(url) }.kind == .invalidResponse)
        #expect(try await failure { try await HTTPTransport().stream(url) }.kind == .invalidResponse)
        #expect(try await HTTPTransport().get(url, headers: ["Accept-Encoding": coding + ";q=1"]).bodyText == "abc")
    }

    @Test(arguments: ["none", "UTF-8", "aws-chunked", ""]) func aWordThatIsNoCodingIsPassedOver(word: String)
        async throws
    {
        #expect(try await HTTPTransport().get(reply(word, Data("abc".utf8))).bodyText == "abc")
    }

    @Test(arguments: [("gzip, gzip", "gzip.compress(text)"), ("deflate, gzip", "zlib.compress(text)")])
    func eachLayerIsUndoneAndChecked(coding: String, inner: String) async throws {
        let transport = HTTPTransport()
        let text = Data(String(repeating: "ab", count: 200_000).utf8)
        let url = try await reply(coding, packed("gzip.compress(\(inner))"))
        #expect(try await same(transport.get(url).body, text))
        #expect(try await same(transport.stream(url).collect(), text))
        let limits = CallLimits(maxBodySize: 100_000)
        #expect(try await failure { try await transport.get(url, limits: limits) }.kind == .tooLarge)
        let cut = try await reply(coding, packed("gzip.compress(\(inner)[:-5])"))
        #expect(try await failure { try await transport.get(cut) }.kind == .invalidResponse)
        #expect(try await failure { try await transport.stream(cut).collect() }.kind == .invalidResponse)
    }

    @Test(arguments: ["br", "lz4"]) func aRedirectIsFollowedWhateverItsCodingIs(coding: String) async throws {
        let target = try await FaultServer.shared["/ok"]
        let url = try await WireServer.shared.saying(
            "HTTP/1.1 302 Go\r\nLocation: \(target)\r\nContent-Encoding: \(coding)\r\nContent-Length: 3\r\n\r\nabc")
        #expect(try await HTTPTransport().get(url).bodyText == okBody)
        let limits = CallLimits(maxRedirects: 0)
        #expect(try await failure { try await HTTPTransport().get(url, limits: limits) }.kind == .invalidResponse)
    }
}
