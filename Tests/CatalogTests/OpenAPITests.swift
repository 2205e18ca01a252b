import ExplorerCatalog
import Foundation
import Testing

struct OpenAPITests {
    @Test func everyOperationOfAPathIsListed() throws {
        let catalog = try catalog(
            """
            openapi: 3.2.0
            info: {title: Shop, version: 1.10}
            tags: [{name: b, description: Second}, {name: unused}]
            paths:
              x-note: {get: {}}
              /a:
                summary: Shared
                get: {operationId: same, tags: [a]}
                post: {operationId: same, description: "First line\\nSecond", summary: "One\\n two", tags: [b]}
                query: {operationId: find, deprecated: true}
                additionalOperations: {COPY: {}}
              /b: {delete: {description: "<p>\\n<b>First</b> [line](/a)</p><p>Second</p>"}}
            """)
        #expect(catalog.endpoints.map(\.id) == ["GET /a", "POST /a", "find", "COPY /a", "DELETE /b"])
        #expect(catalog.endpoints.map(\.summary) == ["Shared", "One two", "Shared", "Shared", "First line"])
        #expect(catalog.endpoints.map(\.isDeprecated) == [false, false, true, false, false])
        #expect(catalog.groups.map { "\($0.tag.name) \($0.endpoints.count)" } == ["b 1", "a 1", "Other 3"])
        #expect(
            [catalog.title, catalog.version, catalog.format] + catalog.warnings == ["Shop", "1.10", "OpenAPI 3.2.0"])
    }

    @Test(arguments: [
        ("", "has no operations"), ("paths: {}", "has no operations"), ("webhooks: {a: {}}", "Webhooks"),
        ("paths: [a]", "not an object"), ("paths: {/a: 1}", "/a is not an object"),
        ("paths: {/a: {get: 1}}", "GET /a is not an object"), ("paths: {/a: {get: {}}, /a: {put: {}}}", "twice"),
        ("paths: {/a: {get: {}, get: {}}}", "twice"), ("paths: {/a: {$ref: '#/paths/~1a'}}", "circle"),
        ("paths: {/a: {get: {parameters: [{name: b, in: body}]}}}", "GET /a has a parameter 'b'"),
        ("paths: {/a: {get: {parameters: [{in: query}]}}}", "no name"),
        ("paths: {/a: {get: {parameters: {name: b}}}}", "not a list"),
    ])
    func whatIsLeftOutIsSaid(text: String, words: String) throws {
        #expect(try catalog("openapi: 3.1.0\n" + text).warnings.contains { $0.contains(words) })
    }

    @Test func aBrokenReferenceIsNamedAndTheRestLoads() throws {
        let catalog = try catalog(
            """
            openapi: 3.0.0
            paths:
              /a:
                get:
                  parameters: [$ref: '#/gone/one', {name: q, in: query, example: {$ref: '#/only/data'}}]
                  responses: {default: {$ref: '#/gone/two'}}
            components: {schemas: {A: {properties: {example: {$ref: '#/gone/three'}}}}}
            """)
        #expect(catalog.warnings == ["one", "two", "three"].map { "The reference #/gone/\($0) points to nothing." })
        #expect(catalog.endpoints.first?.parameters.map(\.name) == ["q"])
    }

    @Test func parametersAreInheritedReplacedAndCompleted() throws {
        let catalog = try catalog(
            """
            openapi: 3.0.0
            paths:
              /{owner}/{repo}:
                parameters: [{name: a, in: query}, {name: X-B, in: header}, {name: stale, in: path, required: true}]
                get: {parameters: [{name: x-b, in: header, required: true}, $ref: '#/components/parameters/Repo']}
            components: {parameters: {Repo: {name: repo, in: path, schema: {type: integer}}}}
            """)
        let parameters = catalog.endpoints[0].parameters.map { "\($0.name) \($0.schema.summary) \($0.isRequired)" }
        #expect(parameters == ["owner any true", "repo integer true", "a any false", "x-b any true"])
    }

    @Test(
        arguments: [
            ("openapi: 3.0.0\nservers: [url: /api]", "http://127.0.0.1:9/api", nil),
            ("openapi: 3.0.0\nservers: [url: v2]", "http://127.0.0.1:9/docs/v2", nil),
            ("openapi: 3.0.0", "http://127.0.0.1:9/", nil), ("openapi: 3.0.0\nservers: []", "http://127.0.0.1:9/", nil),
            (
                "openapi: 3.0.0\nservers: [{url: 'https://{r}.test:{p}', variables: {r: {default: eu}, p: {default: 8}}}]",
                "https://eu.test:8", "https://eu.test:8"
            ),
            ("openapi: 3.0.0\nservers: [url: 'https://{tenant}.test']", nil, nil),
            ("swagger: '2.0'", "http://127.0.0.1:9/", nil),
            ("swagger: 2.0\nbasePath: /v1", "http://127.0.0.1:9/v1", nil),
            ("swagger: '2.0'\nhost: a.test\nbasePath: v1", "http://a.test/v1", "https://a.test/v1"),
            ("swagger: '2.0'\nhost: a.test\nschemes: [ws, http, https]", "https://a.test", "https://a.test"),
            (
                "swagger: '2.0'\nhost: '127.0.0.1:9'\nschemes: [https, http]", "http://127.0.0.1:9",
                "https://127.0.0.1:9"
            ),
            ("swagger: '2.0'\nhost: a.test\nbasePath: https://b.test/v1", "https://b.test/v1", "https://b.test/v1"),
        ] as [(String, String?, String?)])
    func serversAreResolvedOrAskedFor(text: String, downloaded: String?, onDisk: String?) throws {
        for (location, expected) in [
            ("http://127.0.0.1:9/docs/api.yaml?k=1", downloaded), ("file:///api.yaml", onDisk),
        ] {
            let endpoint = try catalog(text + "\npaths: {/a: {get: {}}}", from: location).endpoints[0]
            if let expected {
                #expect(try endpoint.baseURL().absoluteString == expected)
            } else {
                #expect(try failure { try TypedCall(endpoint).request() }.description.contains("--base"))
            }
        }
    }

    @Test func theNearestServerWins() throws {
        let catalog = try catalog(
            """
            openapi: 3.0.0
            servers: [url: 'https://a.test']
            paths:
              /a: {get: {}}
              /b: {servers: [url: 'https://b.test/'], get: {}, put: {servers: [url: 'https://c.test/v3']}}
            """)
        let urls = try catalog.endpoints.map { try TypedCall($0).request().url.absoluteString }
        #expect(urls == ["https://a.test/a", "https://b.test/b", "https://c.test/v3/b"])
    }

    @Test func swaggerBodiesAndResponsesTakeTheSameShape() throws {
        let endpoint = try endpoint(
            "post /x",
            """
            parameters: [{name: b, in: body, required: true, schema: {$ref: '#/definitions/Pet'}}], \
            responses: {404: {}, 201: {schema: {type: array, items: {$ref: '#/definitions/Pet'}}}}
            """,
            rest: "swagger: '2.0'\nconsumes: [text/xml, application/json]\ndefinitions: {Pet: {properties: {a: {}}}}")
        #expect(endpoint.bodies.map(\.mediaType) == ["application/json", "text/xml"])
        #expect(endpoint.requiresBody && endpoint.parameters.isEmpty && endpoint.bodies[0].schema.name == "Pet")
        #expect(endpoint.success?.schema?.summary == "array of Pet")
    }
}
