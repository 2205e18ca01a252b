import ExplorerCatalog
import Foundation
import Testing

private func collection(_ items: String, rest: String = "") throws -> Catalog {
    try catalog("info: {name: Shop, _postman_id: 1}\nitem: [\(items)]\n\(rest)")
}

private func saved(_ request: String, rest: String = "") throws -> Endpoint {
    try collection("{name: One, request: \(request)}", rest: rest).endpoints[0]
}

struct PostmanTests {
    @Test func foldersAreTagsAndEveryRequestCanBeNamed() throws {
        let catalog = try collection(
            """
            {name: A, description: {content: Top}, item: [{name: B, item: [{name: List, request: 'a.test/pets'}]}, \
            {name: List, request: {url: 'a.test/pets'}}, {name: Add, request: {method: post, url: 'a.test/pets'}}]}, \
            {name: Stray}
            """, rest: "event: [{listen: prerequest, script: {exec: [sign()]}}]")
        #expect(catalog.endpoints.map(\.id) == ["GET /pets #1", "GET /pets #2", "Add"])
        #expect(catalog.groups.map { [$0.tag.name, $0.tag.docs] } == [["A", "Top"], ["A / B", ""]])
        #expect(try catalog.endpoint(named: "GET /pets #2").tags == ["A"])
        #expect(catalog.warnings.count == 1 && catalog.warnings[0].contains("Stray"))
    }

    @Test(arguments: [
        ("'{{base}}/a?x=1&flag'", "https://a.test/v1/a?x=1&flag"), ("'{{slash}}a'", "https://a.test/a"),
        ("'localhost:9/a/{{id}}'", "http://localhost:9/a/7"), ("'a.test?q=a%26b+c'", "https://a.test?q=a%26b+c"),
        ("{raw: 'https://a.test/:n.json', variable: [{key: n, value: '{{id}}'}]}", "https://a.test/7.json"),
        ("{protocol: http, host: [a, test], port: 81, path: [x, y]}", "http://a.test:81/x/y"),
        (
            "{host: ['{{base}}'], query: [{key: a, value: 1}, {key: a, value: 2}, {key: b, value: 3, disabled: true}, "
                + "{key: c, value: ''}, {key: d, value: <integer>}]}", "https://a.test/v1?a=1&a=2&c="
        ),
    ])
    func aSavedRequestIsSentAsSaved(url: String, sent: String) throws {
        let variables = [("base", "{{slash}}v1"), ("slash", "https://a.test/"), ("id", "7")]
        let rest = "variable: [" + variables.map { "{key: \($0), value: '\($1)'}" }.joined(separator: ",") + "]"
        #expect(try TypedCall(saved("{url: \(url)}", rest: rest)).request().url.absoluteString == sent)
    }

    @Test func aVariableWithNoValueIsAskedForAndNeverSent() throws {
        let endpoint = try saved(
            """
            {method: POST, url: '{{host}}/u/{{user}}/:card?k={{api_key}}', header: [{key: X-Id, value: '{{$guid}}'}], \
            body: {mode: raw, raw: '{"u": "{{user}}", /* why */ "n": {{count}}, "url": "a//b"} // end'}}
            """, rest: "variable: [{key: count, value: '{{count}}'}]")
        #expect(endpoint.path == "/u/{user}/{card}")
        #expect(try failure { try endpoint.baseURL() }.description.contains("{{host}}"))
        let error = try #require(throws: CallProblems.self) { try endpoint.request("user=a") }
        #expect(error.problems.map(\.key?.name) == ["card", "api_key", "count"])

        let request = try endpoint.request("user=a\"b", "card=2", "api_key=s", "count=3")
        #expect(request.target == "/u/a%22b/2?k=s")
        #expect(
            try endpoint.built("user=a", "card=2", "api_key=s", "count=3").rendered.address.masked.hasSuffix(
                "k=REDACTED"))
        #expect(try JSON(parsing: request.bodyText ?? "") == ["u": "a\"b", "n": 3, "url": "a//b"])
        #expect(request.headers["X-Id"].flatMap(UUID.init) != nil)
    }

    @Test func valuesReplacePresetsAndAFormCanDropThem() throws {
        let endpoint = try saved(
            #"{method: PUT, url: 'a.test/x?a=1&b=2', body: {mode: raw, raw: '{"n": 1, "s": "t"}'}}"#)
        let request = try endpoint.request("a=3", "n=1.5", "s=2")
        #expect(request.target == "/x?a=3&b=2" && request.bodyText == #"{"n":1.5,"s":"2"}"#)
        var draft = TypedCall(endpoint)
        draft.usesPresets = false
        #expect(draft.fields.compactMap(\.presetText) == ["1", "2"])
        #expect(try draft.request(baseURL: base).target == "/x" && draft.request(baseURL: base).body == nil)
    }

    @Test func everyBodyModeIsRead() throws {
        func body(_ text: String) throws -> Endpoint { try saved("{method: POST, url: a.test, body: {\(text)}}") }
        let fields = "[{key: a, value: b c}, {key: off, value: x, disabled: true}]"
        #expect(try body("mode: urlencoded, urlencoded: \(fields)").request().bodyText == "a=b%20c")
        #expect(
            try TypedCall(body("mode: formdata, formdata: \(fields)")).build(baseURL: base).multipartFields.map(
                \.text) == ["b c"])
        #expect(try body("mode: file, file: {src: secret.txt}").refusal().count == 1)
        #expect(
            try body("mode: raw, raw: <a/>, options: {raw: {language: xml}}").request().headers["Content-Type"]
                == "application/xml")
        let graph = try body(#"mode: graphql, graphql: {query: '{ a }', variables: '{"b": 1}'}"#).request()
        #expect(try JSON(parsing: graph.bodyText ?? "") == ["query": "{ a }", "variables": ["b": 1]])
    }

    @Test func authenticationIsInheritedInBothVersions() throws {
        let catalog = try collection(
            """
            {request: a.test}, {request: {url: a.test, auth: {type: noauth}}}, \
            {auth: {type: apikey, apikey: [{key: key, value: k}, {key: in, value: query}]}, item: [request: a.test]}, \
            {request: {url: a.test, auth: {type: apikey, apikey: {key: X-K}}}}
            """, rest: "auth: {type: basic}")
        let kinds: [SecurityScheme.Kind?] = [
            .basic, nil, .apiKey(name: "k", place: .query), .apiKey(name: "X-K", place: .header),
        ]
        #expect(catalog.endpoints.map { $0.security.first?.first?.kind } == kinds)

        let bearer = try saved("{url: a.test, header: 'Authorization: Bearer {{token}}'}")
        #expect(bearer.security.first?.map(\.defaultVariable) == ["LIBRETTO_SHOP_TOKEN"])
        #expect(try bearer.request().headers.isEmpty)
    }

    @Test func aSavedResponseGivesASchema() throws {
        let item = #"{request: a.test, response: [{code: 200, body: '[{"id": 1}, {"id": 2, "w": 0.5}]'}]}"#
        let rows = try collection(item).endpoints[0].success?.schema?.items
        #expect(rows?.properties.map { "\($0.name) \($0.schema.summary)" } == ["id integer", "w number"])
    }
}
