import ExplorerCatalog
import Testing

struct ResponseLinkTests {
    @Test func linksNameTheirOperationsByIDOrByReference() throws {
        let shop = try catalog(
            """
            openapi: 3.1.0
            paths:
              /a:
                get:
                  responses:
                    '200':
                      links:
                        byID: {operationId: one, parameters: {id: '$response.body#/id'}}
                        byRef: {$ref: '#/components/links/L'}
                        foreign: {operationRef: 'http://127.0.0.1:9/other.json#/paths/~1a/get'}
                        gone: {operationId: none}
              /b/{id}: {get: {operationId: one}, put: {}}
            components: {links: {L: {operationRef: '#/paths/~1b~1%7Bid%7D/put', requestBody: '$response.body'}}}
            """)
        let links = try #require(shop.endpoints[0].success).links
        #expect(links.map { $0.target(in: shop)?.signature } == ["GET /b/{id}", "PUT /b/{id}", nil, nil])
        #expect(links[0].parameters.map { "\($0.name) \($0.value)" } == [#"id "$response.body#/id""#])
        #expect(links[1].body == "$response.body")
    }
}
