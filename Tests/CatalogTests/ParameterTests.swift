import ExplorerCatalog
import Foundation
import TestSupport
import Testing

struct ParameterTests {
    @Test(arguments: [
        ("path", "simple", false, ["/a", "/a,b", "/R,1,G,2"]), ("path", "simple", true, ["/a", "/a,b", "/R=1,G=2"]),
        ("path", "label", false, ["/.a", "/.a,b", "/.R,1,G,2"]),
        ("path", "label", true, ["/.a", "/.a.b", "/.R=1.G=2"]),
        ("path", "matrix", false, ["/;c=a", "/;c=a,b", "/;c=R,1,G,2"]),
        ("path", "matrix", true, ["/;c=a", "/;c=a;c=b", "/;R=1;G=2"]),
        ("query", "form", false, ["/?c=a", "/?c=a,b", "/?c=R,1,G,2"]),
        ("query", "form", true, ["/?c=a", "/?c=a&c=b", "/?R=1&G=2"]),
        ("query", "spaceDelimited", false, ["/?c=a", "/?c=a%20b", "/?c=R%201%20G%202"]),
        ("query", "pipeDelimited", false, ["/?c=a", "/?c=a%7Cb", "/?c=R%7C1%7CG%7C2"]),
        ("query", "deepObject", true, ["/?c=a", "/?c%5B%5D=a&c%5B%5D=b", "/?c%5BR%5D=1&c%5BG%5D=2"]),
        ("header", "simple", false, ["a", "a,b", "R,1,G,2"]), ("header", "simple", true, ["a", "a,b", "R=1,G=2"]),
        ("cookie", "form", false, ["c=a", "c=a,b", "c=R,1,G,2"]),
        ("cookie", "cookie", true, ["c=a", "c=a; c=b", "R=1; G=2"]),
    ])
    func stylesAreHonoured(place: String, style: String, explode: Bool, expected: [String]) throws {
        let written = try [("string", "a"), ("array", "a,b"), ("object", #"{"R":1,"G":2}"#)].map { type, text in
            let parameter = "{name: c, in: \(place), style: \(style), explode: \(explode), schema: {type: \(type)}}"
            let request = try endpoint(place == "path" ? "get /{c}" : "get /", "parameters: [\(parameter)]")
                .request("c=" + text)
            return request.headers["c"] ?? request.headers["Cookie"] ?? request.target
        }
        #expect(written == expected)
    }

    @Test(arguments: [("csv", "1,2"), ("ssv", "1%202"), ("tsv", "1%092"), ("pipes", "1%7C2"), ("multi", "1&c=2")])
    func swaggerCollectionFormatsAreHonoured(format: String, query: String) throws {
        let parameter = "{name: c, in: query, type: array, items: {type: integer}, collectionFormat: \(format)}"
        let endpoint = try endpoint("get /x", "parameters: [\(parameter)]", rest: "swagger: '2.0'")
        #expect(try endpoint.request("c=1", "c=2").target == "/x?c=" + query)
    }

    static let listing = """
        parameters: [{name: id, in: path, schema: {type: string}}, {name: id, in: query}, \
        {name: limit, in: query, schema: {type: integer, default: 20}}, {name: on, in: query, schema: {type: boolean}}, \
        {name: sort, in: query, schema: {enum: [new, old]}}, {name: a.b, in: query, schema: {type: number}}, \
        {name: tags, in: query, schema: {type: array, items: {type: string}}}, {name: raw, in: query, allowReserved: true}, \
        {name: at, in: query, style: deepObject, schema: {anyOf: [{properties: {gt: {type: integer}}}, {type: integer}]}}, \
        {name: where, in: query, content: {application/json: {schema: {type: object}}}}, {name: X-Id, in: header}]
        """

    @Test(arguments: [
        ("limit=5", "?limit=5"), ("query.id=a+b&c=d", "?id=a%2Bb%26c%3Dd"), ("query.id=", "?id="),
        ("a.b=1.50", "?a.b=1.50"),
        ("limit=123456789012345678901234567890", "?limit=123456789012345678901234567890"), ("on=true", "?on=true"),
        (#"tags=["a,b",1]"#, "?tags=a%2Cb&tags=1"), ("tags[]=a", "?tags=a"), ("tags=", "?tags="), ("x-id=1", ""),
        ("raw=a/b%20c&d#50%", "?raw=a/b%20c%26d%2350%25"), ("at=5", "?at=5"), ("at[gt]=5", "?at%5Bgt%5D=5"),
        ("at.gt=5", "?at%5Bgt%5D=5"), (#"where={"a": 1}"#, "?where=%7B%22a%22%3A1%7D"),
    ])
    func onlyWhatIsGivenIsSent(argument: String, query: String) throws {
        #expect(try endpoint("get /x/{id}", Self.listing).request("id=1", argument).target == "/x/1" + query)
    }

    @Test(arguments: [
        ("limit=ten", "The query parameter 'limit' must be an integer."), ("limit=1.5", "an integer"),
        ("limit=", "an integer"), ("on=yes", "true or false"), ("sort=newest", "one of 'new', 'old'"),
        ("limt=1", "Did you mean 'limit'?"), ("zebra=1", "takes id, query.id, limit"), ("id=2", "given only once"),
        ("at=soon", "a JSON object or an integer"), ("at.lt=1", "no member 'lt'. It has gt"),
        ("limit.x=1", "no member"),
        ("at.gt=x", "member 'gt' that must be an integer"), ("X-Id=a\nb", "line break"),
    ])
    func aBadValueIsNamed(argument: String, words: String) throws {
        let messages = try endpoint("get /x/{id}", Self.listing).refusal("id=1", argument)
        #expect(messages.count == 1 && messages[0].contains(words), "\(messages)")
    }

    @Test func everyMissingValueIsNamedAtOnce() throws {
        let endpoint = try endpoint(
            "get /{owner}/{repo}",
            "parameters: [{name: q, in: query, required: true}, {name: V, in: header, required: true}]")
        let error = try #require(throws: CallProblems.self) { try endpoint.request() }
        #expect(error.problems.map(\.key?.name) == ["owner", "repo", "q", "V"])
        #expect(error.problems[0].message == "The path parameter 'owner' is required.")
        #expect(try endpoint.request("owner=a", "repo=b", "q=c", headers: ["v": "2"]).headers["V"] == "2")
    }

    @Test(arguments: ["", ".", ".."]) func aPathValueCannotLeaveItsSegment(text: String) throws {
        #expect(try endpoint("get /a/{id}", "").refusal("id=" + text)[0].contains("'id' cannot be"))
    }

    @Test func thePathIsJoinedToTheBaseAsWritten() throws {
        let draft = TypedCall(try endpoint("get /a%20b/é/{n}.json/?k=1#second", ""), values: [("n", "{x}")])
        let url = try draft.request(baseURL: URL(string: "http://127.0.0.1:9/v2/?key=a")).url
        #expect(url.absoluteString == "http://127.0.0.1:9/v2/a%20b/%C3%A9/%7Bx%7D.json/?key=a&k=1")
        #expect(try endpoint("get /a/{owner", "").refusal()[0].contains("brace"))
    }

    @Test func aQuerystringParameterIsTheWholeQuery() throws {
        let content = "content: {application/x-www-form-urlencoded: {schema: {type: object}}}"
        let endpoint = try endpoint("get /x", "parameters: [{name: q, in: querystring, \(content)}]")
        #expect(try endpoint.request("q.a=1 2", "q.b=true").target == "/x?a=1%202&b=true")
    }

    @Test func aQuerystringFollowsTheRulesOfAFormBody() throws {
        let encoding = "encoding: {t: {explode: false}, d: {style: deepObject}, j: {contentType: application/json}}"
        let content = "content: {application/x-www-form-urlencoded: {schema: {type: object}, \(encoding)}}"
        let operation = "parameters: [{name: q, in: querystring, \(content)}], requestBody: {\(content)}"
        let value = #"{"t":[1,2],"o":{"k":1},"d":{"k":2},"j":["a",3]}"#
        let request = try endpoint("post /x", operation, rest: "openapi: 3.2.0").request("q=" + value, body: value)
        let form = "t=1,2&o=%7B%22k%22%3A1%7D&d%5Bk%5D=2&j=%22a%22&j=3"
        #expect(request.target == "/x?" + form && request.bodyText == form)
    }

    @Test(arguments: [("{p}", "/a%2Fb:c%3F%23"), ("{p:path}", "/a/b:c%3F%23")])
    func allowReservedKeepsAValueInItsSegment(slot: String, target: String) throws {
        let operation = "parameters: [{name: p, in: path, allowReserved: true}]"
        #expect(try endpoint("get /" + slot, operation, rest: "openapi: 3.2.0").request("p=a/b:c?#").target == target)
    }

    @Test func fieldsOfferChoicesAndHints() throws {
        let fields = TypedCall(try endpoint("get /x/{id}", Self.listing)).fields
        #expect(fields.filter { !$0.choices.isEmpty }.map(\.choices) == [["true", "false"], ["new", "old"]])
        #expect(fields.compactMap(\.hint) == ["20"] && fields.filter(\.isList).map(\.key) == ["tags"])
    }

    @Test(arguments: 0..<3) func anyTextArrivesAsItWasTyped(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let endpoint = try endpoint("get /a/{p}/z", "parameters: [{name: q, in: query, schema: {type: array}}]")
        for _ in 0..<150 {
            let texts = (0..<3).map { _ in "x" + random.awkwardText() }
            let url = try endpoint.request("p=" + texts[0], "q=" + texts[1], "q=" + texts[2]).url
            let parts = try #require(URLComponents(url: url, resolvingAgainstBaseURL: false))
            let segments = parts.percentEncodedPath.split(separator: "/").map(\.removingPercentEncoding)
            #expect(segments == ["v1", "a", texts[0], "z"])
            #expect(parts.queryItems?.map(\.value) == [texts[1], texts[2]])
        }
    }
}
