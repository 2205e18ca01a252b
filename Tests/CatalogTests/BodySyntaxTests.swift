import ExplorerCatalog
import Foundation
import TestSupport
import Testing

struct BodySyntaxTests {
    func saved(_ body: String, type: String? = nil) throws -> Endpoint {
        let header = type.map { "header: [{key: Content-Type, value: '\($0)'}], " } ?? ""
        return try TemplateTests().saved("request: {method: POST, url: 'https://a.test/x', \(header)body: {\(body)}}")
    }

    @Test func aTypedValueInCDATAIsNotEscaped() throws {
        let endpoint = try saved("mode: raw, raw: '<a><![CDATA[{{v}}]]>{{v}}</a>'", type: "text/xml")
        #expect(try endpoint.request("v=a&]]>").bodyText == "<a><![CDATA[a&]]]]><![CDATA[>]]>a&amp;]]&gt;</a>")
    }

    @Test(arguments: [
        (#"{ u(n: "{{v}}") }"#, #"{ u(n: "a\"b\\") }"#), (#"{ u(m: "\"", n: {{v}}) }"#, #"{ u(m: "\"", n: a"b\) }"#),
        (#"query { u(m: "", n: """{{v}} """, o: "{{v}}") }"#, #"query { u(m: "", n: """a"b\ """, o: "a\"b\\") }"#),
    ])
    func aTypedValueIsEscapedForAGraphQLString(query: String, sent: String) throws {
        let endpoint = try saved(#"mode: graphql, graphql: {query: '\#(query)', variables: '{"w": "{{v}}"}'}"#)
        let body = try JSON(parsing: endpoint.request(#"v=a"b\"#).body?.data ?? Data())
        #expect(body["query"].string == sent && body["variables"]["w"].string == #"a"b\"#)
    }

    @Test(arguments: [
        ("formdata", "multipart/related", 1), ("formdata", "multipart/form-data", 0),
        ("urlencoded", "application/json", 1), ("urlencoded", "application/x-www-form-urlencoded; charset=utf-8", 0),
    ])
    func aFormsReplacedTypeIsWarnedOf(mode: String, type: String, count: Int) throws {
        let warnings = try saved("mode: \(mode), \(mode): [{key: a, value: b}]", type: type).built().warnings
        #expect(warnings.count == count && warnings.allSatisfy { $0.contains(type) })
    }

    @Test(arguments: ["multipart/form-data", "application/x-www-form-urlencoded"])
    func anObjectIsNotPassedOffAsXML(type: String) throws {
        let media = "schema: {properties: {x: {properties: {R: {}}}}}, encoding: {x: {contentType: application/xml}}"
        let endpoint = try endpoint("post /x", "requestBody: {content: {'\(type)': {\(media)}}}")
        #expect(try endpoint.refusal("x.R=3").first?.contains("application/xml") ?? false)
        let built = try TypedCall(endpoint, body: Data(#"{"x": "<R/>"}"#.utf8)).build(baseURL: base)
        #expect(built.multipartFields.first?.text == "<R/>" || built.request.bodyText == "x=%3CR%2F%3E")
    }
}
