import ExplorerCatalog
import Testing

struct StartingBodyTests {
    static let issue = """
        {required: [title, who], properties: {title: {type: string}, due: {type: string, format: date}, \
        who: {required: [login], properties: {login: {example: me}, admin: {type: boolean}}}}}
        """

    @Test(arguments: [
        ("post", "schema: \(issue)", #"{"title":"","who":{"login":"me"}}"#),
        ("put", "schema: \(issue), example: {due: x, title: A}", #"{"title":"A","who":{"login":"me"}}"#),
        ("post", "schema: {properties: {a: {default: 1}, b: {example: 2}}}", "{}"),
        ("post", "schema: {items: {required: [a], properties: {a: {default: 1}, b: {}}}}", #"[{"a":1}]"#),
        (
            "post",
            "example: {b: 1, c: 2}, schema: {oneOf: [{required: [a], properties: {a: {}}}, "
                + "{required: [b], properties: {b: {}, c: {}}}]}", #"{"b":1}"#
        ),
        ("post", "example: {free: 1}", #"{"free":1}"#),
        ("patch", "schema: \(issue), example: {title: A}", "{}"),
        ("patch", "example: [{op: remove, path: /a}]", "[]"),
    ])
    func aBodyStartsWithoutOptionalMembers(method: String, media: String, json: String) throws {
        let operation = try endpoint("\(method) /x", "requestBody: {content: {application/json: {\(media)}}}")
        #expect(try JSON(parsing: operation.startingBody(of: operation.bodies[0])).text() == json)
    }
}
