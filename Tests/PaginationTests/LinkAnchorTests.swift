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
        #expect((LinkHeader(response).next != nil) == counts)
    }
}
