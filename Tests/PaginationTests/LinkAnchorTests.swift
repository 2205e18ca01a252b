import Foundation
import LibrettoCore
import Testing

@testable import LibrettoPagination

@Suite struct LinkAnchorTests {
    @Test(arguments: [
        ("", true), ("/items?a=1", true), ("https://api.test/items?a=1", true), ("#part", false), ("/other", false),
    ])
    func aLinkCountsIfItIsAnchoredToItsOwnResource(anchor: String, counts: Bool) throws {
        var response = NetworkResponse(status: 200, headers: ["Link": "</more>; rel=next; anchor=\"\(anchor)\""])
        response.request = NetworkRequest(url: try #require(URL(string: "https://api.test/items?a=1")))
        response.body = Data("[]".utf8)
        let page = try FetchedPage(request: #require(response.request), response: response)
        #expect((page.links.next != nil) == counts)
    }
}
