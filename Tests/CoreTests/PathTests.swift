import Foundation
import LibrettoCore
import TestSupport
import Testing

struct PathTests {
    private func target(_ path: RoutePath) throws -> String { try build(BasicRequest(path: path)).target }

    @Test(arguments: [("a/b", "a%2Fb"), ("a?b", "a%3Fb"), ("50%", "50%25"), ("é", "%C3%A9"), ("a#b c", "a%23b%20c")])
    func aValueIsOneEscapedSegment(value: String, escaped: String) throws {
        #expect(try target("files/\(value)/raw") == "/files/\(escaped)/raw")
    }

    @Test(arguments: ["", ".", ".."])
    func aValueThatWouldAddressAnotherResourceIsRefused(value: String) {
        #expect(refusal { try target("users/\(value)") }.contains("another resource"))
        #expect(refusal { try target("files/\(segments: "a/\(value)/b")") }.contains("another resource"))
        let inner: RoutePath = "users/\(value)"
        #expect(refusal { try target("\(inner)/posts") }.contains("another resource"))
    }

    @Test func literalTextKeepsItsEscapesAndItsQuery() throws {
        #expect(try target("/files/a%20b") == "/files/a%20b")
        #expect(try target("/find?k=1") == "/find?k=1")
        #expect(try target("a b/%2F/100%") == "/a%20b/%2F/100%25")
        #expect(try target("find?q=\("a&b=c")&empty=\("")") == "/find?q=a%26b%3Dc&empty=")
    }

    @Test func numbersEnumsDatesAndSegmentsHaveTheirOwnSpellings() throws {
        enum State: String { case inProgress = "in progress" }
        #expect(try target("\(7)/\(State.inProgress)/\(true)") == "/7/in%20progress/true")
        #expect(try target("since/\(Date(timeIntervalSince1970: 0))") == "/since/1970-01-01T00%3A00%3A00Z")
        #expect(try target("contents/\(segments: "docs/a b?.md")") == "/contents/docs/a%20b%3F.md")
    }

    @Test(arguments: ["/api/v2", "/api/v2/"], [("users", "users"), ("/users/", "users/"), ("//users", "users")])
    func theBaseAndThePathMeetAtOneSlash(prefix: String, path: (given: String, sent: String)) throws {
        let request = try build(BasicRequest(path: RoutePath(path.given)), at: "https://api.test" + prefix)
        #expect(request.target == "/api/v2/" + path.sent)
    }

    @Test func queriesOfTheBaseThePathAndTheParametersAreAllKept() throws {
        let route = BasicRequest(path: "find?b=%2F", parameters: ["c": 3])
        #expect(try build(route, at: "https://api.test/v1?a=1").target == "/v1/find?a=1&b=%2F&c=3")
    }

    @Test(arguments: ["https://other.test/x", "HTTP://other.test"])
    func aWholeAddressAsPathIsRefused(path: String) {
        #expect(refusal { try target(RoutePath(path)) }.contains("whole address"))
    }

    @Test func anyValueComesBackFromItsSegmentAndItsQuery() throws {
        var random = SeededGenerator(seed: 1)
        for _ in 0..<500 {
            let (segment, value) = (random.awkwardText() + "x", random.awkwardText())
            let url = try build(BasicRequest(path: "a/\(segment)/b?q=\(value)")).url
            let parts = try #require(URLComponents(url: url, resolvingAgainstBaseURL: false))
            let segments = parts.percentEncodedPath.split(separator: "/").map(\.removingPercentEncoding)
            #expect(segments == ["a", segment, "b"])
            #expect(parts.queryItems == [URLQueryItem(name: "q", value: value)])
        }
    }

    @Test func aServerAddressIsJoinedFromItsParts() throws {
        let local = ServerAddress(scheme: "http", host: "localhost", port: 8080, path: "api")
        #expect(try local.baseURL.absoluteString == "http://localhost:8080/api")
        #expect(try ServerAddress(host: "::1").baseURL.absoluteString == "https://[::1]/")
    }

    @Test(arguments: [
        ServerAddress(host: ""), ServerAddress(host: "a.test/path"), ServerAddress(host: "user@a.test"),
        ServerAddress(host: "a.test", port: 70_000), ServerAddress(scheme: "ftp", host: "a.test"),
    ])
    func partsThatMakeNoAddressAreRefused(address: ServerAddress) {
        #expect(refusal { try address.baseURL }.contains("do not make an HTTP address"))
    }
}
