import Foundation
import LibrettoCore
import TestSupport
import Testing

struct HTTPValueTests {
    @Test func receivedHeadersBehaveAsWrittenOnes() {
        let bytes = Array("Link:a: b\nEmpty:\nlink:é\nOld:".utf8) + [0xE9, 0x0A]
        let written: HTTPHeaders = ["Link": "a: b", "Empty": "", "link": "é", "Old": "é"]
        let received = HTTPHeaders(lines: bytes)
        #expect(received["LINK"] == "a: b, é" && received.values(for: "old") == ["é"])
        #expect(received["Empty"] == "" && received["Lin"] == nil)
        #expect(received == written && received.hashValue == written.hashValue)
        var changed = received
        changed["link"] = nil
        changed.add(name: "New", value: "1")
        #expect(changed == ["Empty": "", "Old": "é", "New": "1"] && changed["Link"] == nil && received == written)
    }

    @Test func headersKeepOrderAndRepeatsAndIgnoreCase() {
        var headers: HTTPHeaders = ["Link": "a", "Content-Type": "Text/HTML ; Charset=\"UTF-8\"", "link": "b"]
        #expect(headers["LINK"] == "a, b" && headers.values(for: "Link") == ["a", "b"])
        #expect(headers.mediaType == "text/html" && headers.charset == "utf-8")
        headers["link"] = "c"
        #expect(headers.map(\.name) == ["link", "Content-Type"] && headers["Link"] == "c")
        headers["LINK"] = nil
        #expect(headers.count == 1)
    }

    @Test(arguments: [("A", "hunter2\r\nB: 1"), ("A", "hunter2\n"), ("A", "hunter2\0"), ("A: hunter2", "1"), ("", "1")])
    func aBrokenHeaderIsRefusedWithoutQuotingIt(name: String, value: String) {
        let reason = refusal { try NetworkRequest(url: base, headers: [name: value]).validate() }
        #expect(reason.contains("header") && !reason.contains("hunter2"))
    }

    @Test func aBrokenMethodOrAddressIsRefused() {
        #expect(refusal { try NetworkRequest(method: "GET /", url: base).validate() }.contains("method"))
        #expect(refusal { try NetworkRequest(url: URL(filePath: "/a")).validate() }.contains("http://"))
    }

    @Test func editingOneQueryItemKeepsTheSpellingOfTheRest() {
        var request = NetworkRequest(url: URL(string: "https://api.test/?s=a%2fb+c&page=1&flag&page=2")!)
        #expect(request[query: "s"] == "a/b c" && request[query: "flag"] == "")
        request[query: "page"] = "x&y"
        #expect(request.target == "/?s=a%2fb+c&page=x%26y&flag")
        request[query: "s"] = nil
        #expect(request.target == "/?page=x%26y&flag")
    }

    @Test(arguments: [
        (" https://api.test/a b/%2F?f[x]=%3D#top\n", "/a%20b/%2F?f%5Bx%5D=%3D"), ("?page=2", "/v1/items?page=2"),
        ("../other", "/other"), ("/é", "/%C3%A9"),
    ])
    func anAddressKeepsItsEscapes(text: String, expected: String) {
        let url = URL(address: text, relativeTo: URL(string: "https://api.test/v1/items?page=1"))
        #expect(url?.absoluteString == "https://api.test" + expected)
    }

    @Test(arguments: ["Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994"])
    func theThreeDateFormsAreRead(text: String) {
        #expect(HTTPDate.parse(text) == Date(timeIntervalSince1970: 784_111_777))
    }

    @Test(arguments: ["", "0", "2m30s", "Mon, 29 Feb 2100 00:00:00 GMT", "Sun, 06 Nov 1994 24:00:00 GMT"])
    func whatIsNoDateIsNotRead(text: String) { #expect(HTTPDate.parse(text) == nil) }

    @Test func anyDateThatTheCLibraryWritesIsRead() {
        var random = SeededGenerator(seed: 5)
        for _ in 0..<1000 {
            var seconds = Int.random(in: 0...10_000_000_000, using: &random)
            var text = [CChar](repeating: 0, count: 32)
            var time = tm()
            gmtime_r(&seconds, &time)
            asctime_r(&time, &text)
            let written = String(decoding: text.prefix(24).map(UInt8.init), as: UTF8.self)
            #expect(HTTPDate.parse(written) == Date(timeIntervalSince1970: Double(seconds)))
        }
    }

    @Test func anyJSONPathComesBackFromItsDescription() {
        #expect(JSONPath("data.items.0").components == ["data", "items", "0"])
        #expect(JSONPath("/@odata.nextLink/a~1b~01").components == ["@odata.nextLink", "a/b~1"])
        var random = SeededGenerator(seed: 6)
        for _ in 0..<1000 {
            let keys = (0..<Int.random(in: 0...3, using: &random)).map { _ in random.awkwardText(length: 3) }
            #expect(JSONPath(JSONPath(components: keys).description).components == keys)
        }
    }

    @Test func anyQueryValueComesBack() {
        var random = SeededGenerator(seed: 7)
        for _ in 0..<500 {
            let (name, value) = ("n" + random.awkwardText(), random.awkwardText())
            var request = NetworkRequest(url: URL(string: "https://api.test/?a=1")!)
            request[query: name] = value
            #expect(request[query: name] == value && request[query: "a"] == "1")
        }
    }

    @Test func progressIsAFractionOnlyWhenTheTotalIsKnown() {
        let reports = [(1, 4), (1, nil), (0, 0), (9, 4)].map { TransferProgress(completed: $0, total: $1) }
        #expect(reports.map(\.fractionCompleted) == [0.25, 0, 1, 1])
    }
}
