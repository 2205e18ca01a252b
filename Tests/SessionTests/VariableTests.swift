import ExplorerCatalog
import ExplorerSession
import Libretto
import TestSupport
import Testing

struct VariableTests {
    let paths = """
        paths: {'/a/{id}': {post: {parameters: [{name: q, in: query}], requestBody: {content: {application/json: {}}}}}}
        """

    @Test func aValueIsEscapedForItsPlaceAndStoredAsTheReference() async throws {
        var random = SeededGenerator(seed: 6)
        for _ in 0..<30 {
            let value = random.awkwardText() + "\"/&?#\\ ${V}"
            let session = try session(paths, environment: ["V": value, "N": "12"])
            let body = #"{"in": "<${V}>", "bare": ${V}, "n": [${N}], "${N}": "$${V}"}"#
            let spec = try session.spec([.parameter(.path, "id"): "${V}", .parameter(.query, "q"): "${V}"], body: body)
            let request = try await session.sent(spec)
            #expect(
                request.url.pathComponents.count == 4 && request.url.path(percentEncoded: false) == "/v1/a/" + value)
            #expect(request[query: "q"] == value)
            let expected: JSON = ["in": JSON("<\(value)>"), "bare": JSON(value), "n": [12], "12": "${V}"]
            #expect(try JSON(parsing: request.bodyText ?? "") == expected)
            let stored = StoredCall(spec, in: session)
            #expect(stored.request.values == ["path:id": "${V}", "query:q": "${V}"] && stored.request.body == body)
            #expect(stored.withheld == [])
            #expect(try session.prepare(spec).displayURL == server + "/a/${V}?q=${V}")
        }
    }

    @Test(arguments: [
        ("application/x-www-form-urlencoded", "a=${V}", "a=%3C%26"), ("text/xml", "<a>${V}</a>", "<a>&lt;&amp;</a>"),
        ("text/plain", "a ${V}", "a <&"),
    ])
    func otherBodiesAreEscapedByTheirType(type: String, body: String, sent: String) async throws {
        let spec = CallSpec(.post, server, [.parameter(.header, "Content-Type"): type], body: body)
        #expect(try await session(environment: ["V": "<&"]).sent(spec).bodyText == sent)
    }

    @Test func anAddressTakesABaseAsItIsAndEscapesTheRest() async throws {
        let session = try session(environment: ["BASE": server, "V": "a/b&c"])
        #expect(try await session.sent(CallSpec(.get, "${BASE}/${V}?q=${V}")).target == "/a%2Fb%26c?q=a%2Fb%26c")
    }

    @Test func everyUnsetVariableIsNamedAtItsField() throws {
        let session = try session(paths)
        let spec = try session.spec([.parameter(.path, "id"): "${A}"], body: #"{"b": "${B}"}"#)
        let problems = try #require(throws: CallProblems.self) { try session.prepare(spec) }.problems
        #expect(problems.map(\.key) == [.parameter(.path, "id"), .body] && problems[1].message.contains("write $${B}"))
    }
}
