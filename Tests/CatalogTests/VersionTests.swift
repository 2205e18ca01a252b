import ExplorerCatalog
import Foundation
import LibrettoPlumbing
import TestSupport
import Testing

/// What one version of OpenAPI, or one generator, writes and the others do not.
struct VersionTests {
    func operation(_ version: String, _ text: String, rest: String = "") throws -> Endpoint {
        try catalog("\(version)\ninfo: {title: Shop}\npaths: {/x: {post: {\(text)}}}\n\(rest)").endpoints[0]
    }

    @Test func aPartWithNoTypeMayBeAFile() throws {
        let endpoint = try fixture("openapi.yaml", "untypedPart")
        #expect(try endpoint.built("file=@" + #filePath).multipartFields.map(\.isFile) == [true])
        #expect(try endpoint.built("file=words").multipartFields.map(\.isFile) == [false])
    }

    @Test func aValueIsReadByTheBranchThatWasChosen() throws {
        let endpoint = try fixture("openapi.yaml", "chosenBranch")
        #expect(try endpoint.request("kind=text", "value=123").bodyText == #"{"kind":"text","value":"123"}"#)
        #expect(
            try endpoint.request("value=123", body: #"{"kind":"count"}"#).bodyText == #"{"kind":"count","value":123}"#)
        #expect(try endpoint.refusal("kind=count", "value=many") == ["The body field 'value' must be an integer."])

        let nested = try operation(
            "openapi: 3.0.3",
            "requestBody: {content: {application/json: {schema: {properties: {pet: {$ref: '#/Pet'}}}}}}",
            rest: """
                Pet: {oneOf: [$ref: '#/Cat', $ref: '#/Dog'], discriminator: {propertyName: is, mapping: {dog: '#/Dog'}}}
                Cat: {properties: {is: {type: string}, tag: {type: integer}}}
                Dog: {properties: {is: {type: string}, tag: {type: string}}}
                """)
        #expect(try nested.request("pet.is=dog", "pet.tag=1").bodyText == #"{"pet":{"is":"dog","tag":"1"}}"#)
        #expect(try nested.request("pet.is=Cat", "pet.tag=1").bodyText == #"{"pet":{"is":"Cat","tag":1}}"#)
    }

    @Test func aPatchMayBePartialAndForceSendsTheRest() throws {
        let endpoint = try fixture("openapi.yaml", "overStrict")
        #expect(try endpoint.request("note=x").bodyText == #"{"note":"x"}"#)
        #expect(try endpoint.refusal("id=seven", "extra=1").count == 2)
        let forced = try endpoint.built("id=seven", "extra=1", "query.dry=yes", isForced: true)
        #expect(forced.request.bodyText == #"{"id":"seven","extra":1}"# && forced.request.target == "/rows?dry=yes")
    }

    @Test(arguments: [
        ("/f/{p+}", "/f/a/b%20c"), ("/f/{*p}", "/f/a/b%20c"), ("/f/{**p}", "/f/a/b%20c"), ("/f/{+p}", "/f/a/b%20c"),
        ("/f/{p...}", "/f/a/b%20c"), ("/f/{p:path}", "/f/a/b%20c"), ("/f/{p:.+}", "/f/a/b%20c"),
        ("/f/*p", "/f/a/b%20c"),
        ("/f/<path:p>", "/f/a/b%20c"), ("/{p=f/*}:go", "/a/b%20c:go"), ("/f/{p:[a-z]{2}}/x", "/f/a%2Fb%20c/x"),
        ("/f/:p.json", "/f/a%2Fb%20c.json"), ("/f/<int:p>", "/f/a%2Fb%20c"), ("/f/{p?}", "/f/a%2Fb%20c"),
        ("/f/{p}/:other", "/f/a%2Fb%20c/:other"),
    ])
    func frameworksPatternsAreParameters(path: String, target: String) throws {
        #expect(try endpoint("get " + path, "parameters: [{name: p, in: path}]").request("p=a/b c").target == target)
    }

    @Test func aGreedyParameterKeepsItsWrittenNameAndStaysOnItsPath() throws {
        let endpoint = try fixture("openapi.yaml", "greedyPath")
        #expect(try endpoint.request("proxy+=a").target == "/files/a")
        #expect(try endpoint.refusal("proxy=a/../b").count == 1)
    }

    @Test func aCallSaysWhatItGoesWithout() throws {
        #expect(
            try fixture("openapi.yaml", "vendorTypes").built().warnings.joined().contains("#/components/schemas/Price"))
        #expect(
            try operation("openapi: 3.1.0", "requestBody: {$ref: '#/gone'}").built().warnings.joined().contains(
                "#/gone"))
        let any = try catalog("openapi: 3.0.0\npaths: {/x: {get: {}, x-amazon-apigateway-any-method: {}}}")
        #expect(any.warnings.joined().contains("x-amazon-apigateway-any-method"))
    }

    @Test(arguments: [("3.0.3", #"{"a":"1"}"#, ["1", "2"]), ("3.1.0", #"{"a":1}"#, ["1,2"])])
    func siblingsAndMultipartStylesCountFrom31(version: String, body: String, parts: [String]) throws {
        let json =
            "requestBody: {content: {application/json: {schema: {properties: {a: {$ref: '#/A', type: integer}}}}}}"
        #expect(try operation("openapi: " + version, json, rest: "A: {type: string}").request("a=1").bodyText == body)
        let form =
            "requestBody: {content: {multipart/form-data: {schema: {properties: {a: {type: array}}}, encoding: {a: {explode: false}}}}}"
        #expect(try operation("openapi: " + version, form).built("a=1,2").multipartFields.map(\.text) == parts)
    }

    @Test func version32AddsReservedPathsPlainCookiesAndItsOwnAddress() throws {
        let request = try fixture("styles.yaml", "reserved").request(
            "where=a:b/c?", "rest=d/e", "next=/x", "ids=1", "bars=1", "escaped=a b", "plain=1,2")
        #expect(request.target.hasPrefix("/reserved/a:b%2Fc%3F/d/e?"))
        #expect(request.headers["Cookie"] == "escaped=a%20b; plain=1; plain=2")

        let endpoint = try operation(
            "openapi: 3.2.0\n$self: https://a.test/api",
            """
            parameters: [$ref: 'https://a.test/api#/C', $ref: 'api#/D'], \
            security: ['#/components/securitySchemes/key': []]
            """,
            rest: """
                C: {name: c, in: cookie, style: cookie}
                D: {name: d, in: query}
                components: {securitySchemes: {key: {type: apiKey, in: header, name: X-K}}}
                """)
        #expect(try endpoint.request("c=\"a b\"").headers["Cookie"] == "c=\"a b\"")
        #expect(try endpoint.refusal("c=a;b").count == 1)
        #expect(
            endpoint.security[0].map(\.name) == ["key"]
                && endpoint.security[0][0].kind == .apiKey(name: "X-K", place: .header))
    }

    @Test(arguments: ["a=[[1,2],[3]]", "a=1,2|3"])
    func swaggerJoinsEachLevelOfAListItsOwnWay(argument: String) throws {
        let list =
            "{name: a, in: query, type: array, collectionFormat: pipes, items: {type: array, items: {type: integer}}}"
        #expect(try operation("swagger: '2.0'", "parameters: [\(list)]").request(argument).target == "/x?a=1,2%7C3")
    }

    @Test func aQuotedNullStaysText() throws {
        let body =
            "requestBody: {content: {application/json: {schema: {properties: {a: {items: {type: [string, 'null']}}}}}}}"
        #expect(try operation("openapi: 3.1.0", body).request(#"a=["null",null]"#).bodyText == #"{"a":["null",null]}"#)
    }

    @Test func yaml12sAnchorsAndColonsAreRead() throws {
        let endpoint = try operation(
            "openapi: 3.1.0\nx-a: &my.anchor/é {name: host, in: query, schema: {enum: [::1, a, ::2]}}",
            "summary: 'see *my.anchor/é and [::1]', parameters: [*my.anchor/é]")
        #expect(endpoint.fields.map(\.choices) == [["::1", "a", "::2"]])
        #expect(endpoint.summary == "see *my.anchor/é and [::1]")
    }

    @Test func aBrunoFolderIsCalledByItsName() throws {
        let folder = try ScratchFolder()
        try folder.write("{}", to: "bruno.json")
        let path = folder["bruno.json"].deletingLastPathComponent()
        #expect(try failure { try Catalog(contentsOf: path) }.description.contains("is a Bruno collection"))
    }

    @Test(arguments: [
        ("meta {\n  name: List\n  type: http\n}\n\nget {\n  url: x\n}\n", "Bruno"),
        (#"{"version": "1", "name": "A", "type": "collection"}"#, "Bruno"),
        (#"{"_type": "export", "__export_format": 4, "resources": []}"#, "Insomnia"),
        ("type: collection.insomnia.rest/5.0\nname: A", "Insomnia"), (#"{"log": {"entries": []}}"#, "HAR"),
        (#"{"name": "A", "values": [{"key": "a"}]}"#, "--env"), ("#%RAML 1.0\ntitle: A", "RAML"),
        ("# Tags\nPOST http://127.0.0.1:1/tags\nAccept: text/plain\n{\n}\nHTTP 201\n", "Hurl"),
        ("GET /a\nHTTP 200", "Hurl"),
    ])
    func anotherFormatIsCalledByItsName(text: String, name: String) throws {
        #expect(try failure { try catalog(text) }.description.contains(name))
    }

    @Test func chainedMergesAreRefusedAtTheirLimit() throws {
        func chain(_ count: Int) -> String {
            "openapi: 3.1.0\nx-0: &m0 {k0: 0}\n"
                + (1..<count).map { "x-\($0): &m\($0) {<<: *m\($0 - 1), k\($0): 0}\n" }.joined()
        }
        #expect(try catalog(chain(200)).endpoints.isEmpty)
        #expect(try failure { try catalog(chain(2000)) }.kind == .limit)
    }
}
