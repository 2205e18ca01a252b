import ExplorerCatalog
import Foundation
import Testing

struct FindingTests {
    let shop: Catalog

    init() throws {
        shop = try catalog(
            """
            openapi: 3.0.0
            paths:
              /carpets/{id}/history: {get: {operationId: twin, summary: Past owners}}
              /pets/{petId}: {get: {operationId: getPet, summary: One animal}, delete: {operationId: twin}}
              /pets: {get: {operationId: listPets, summary: All animals}, post: {summary: Adopt an animal}}
              /posts: {get: {summary: News of pets, tags: [Blog]}}
            """)
    }

    @Test(arguments: ["getPet", "GETPET", "GET /pets/{petId}", "get  pets/{id}/"])
    func anEndpointHasSeveralNames(name: String) throws {
        #expect(try shop.endpoint(named: name).id == "getPet")
    }

    @Test(arguments: [
        ("lsitPets", "Did you mean 'listPets'"), ("PUT /pets", "'GET /pets'"), ("zzzz", "libretto endpoints"),
        ("twin", "'GET /carpets/{id}/history', 'DELETE /pets/{petId}'"), ("history", "'GET /carpets/{id}/history'"),
    ])
    func aMissSaysWhatWouldMatch(name: String, words: String) throws {
        let error = try failure { try shop.endpoint(named: name) }
        #expect(error.kind == .unknownEndpoint)
        #expect(error.description.contains(words))
    }

    @Test(arguments: [
        ("post pets", ["POST /pets"]), ("ADOPT", ["POST /pets"]), ("blog", ["GET /posts"]), ("qq", []),
        ("crphist", ["GET /carpets/{id}/history"]), ("del pet", ["DELETE /pets/{petId}"]),
        ("get pets", ["GET /pets", "GET /pets/{petId}", "GET /posts", "GET /carpets/{id}/history"]),
    ])
    func searchRanksWholeWordsAndShortPathsFirst(query: String, found: [String]) {
        #expect(shop.search(query).map(\.signature) == found)
    }

    @Test func anEmptySearchKeepsTheOrder() { #expect(shop.search(" ").map(\.id) == shop.endpoints.map(\.id)) }
}
