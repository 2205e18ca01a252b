import TestSupport
import Testing

@testable import ExplorerDemo

struct RequestReaderTests {
    static let pair =
        "POST /echo?a=%41+b HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1;x\r\nc\r\n0\r\nT: 1\r\n\r\n"
        + "PATCH /stations/7 HTTP/1.1\r\nContent-Length: 12\r\n\r\n{\"name\":\"x\"}"

    @Test(arguments: [1, 2, 7, 500]) func requestsAreReadHoweverTheyAreSplit(size: Int) {
        var reader = RequestReader()
        var bodies: [String] = []
        var rest = ArraySlice(Self.pair.utf8)
        while !rest.isEmpty {
            reader.append(rest.prefix(size))
            rest = rest.dropFirst(size)
            while case .request(let request) = reader.next() { bodies.append(request.body[...].text) }
        }
        #expect(bodies == ["abc", #"{"name":"x"}"#])
    }

    @Test(arguments: [
        ("nonsense\r\n\r\n", 400), ("GET / HTTP/1.1\r\nno colon\r\n\r\n", 400),
        ("POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n", 400),
        ("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n", 413),
        ("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nFFFFFFFF\r\n", 413),
    ])
    func badRequestsAreRefused(text: String, status: Int) { #expect(refusal(of: text) == status) }

    @Test func endlessHeadersAreRefused() { #expect(refusal(of: String(repeating: "a", count: 70_000)) == 431) }

    @Test func damagedRequestsNeverFailTheServer() {
        var random = SeededGenerator(seed: 1)
        let api = WeatherAPI(origin: "http://127.0.0.1:1")
        for _ in 0..<500 {
            var bytes = Array(Self.pair.utf8)
            var reader = RequestReader()
            bytes[.random(in: bytes.indices, using: &random)] = .random(in: 0...255, using: &random)
            reader.append(bytes)
            while case .request(let request) = reader.next() { #expect(api.answer(request).status < 500) }
        }
    }

    private func refusal(of text: String) -> Int? {
        var reader = RequestReader()
        reader.append(text.utf8)
        return if case .refused(let reply) = reader.next() { reply.status } else { nil }
    }
}
