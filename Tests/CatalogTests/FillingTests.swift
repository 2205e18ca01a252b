import ExplorerCatalog
import Foundation
import LibrettoPlumbing
import TestSupport
import Testing

/// Each value of a `.http` file arrives as one value, in its place.
struct FillingTests {
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    /// The file's last request, after a reply to `a` whose member `v` is `replied`.
    func call(_ text: String, env: String? = nil, replied: String = "") throws -> TypedCall {
        var environment = HTTPFileEnvironment(process: [:])
        environment.name = env
        let file = try folder.write(
            "# @name a\nGET \(base)\n###\n" + text.replacing("BASE", with: "\(base)"), to: "a.http")
        var call = TypedCall(try #require(try Catalog(httpFileAt: file.path, environment: environment).endpoints.last))
        let reply = NetworkResponse(
            status: 200, headers: [:], body: Data(JSON(members: [("v", JSON(replied))]).text().utf8))
        call.exchanges = ["a": Exchanged(NetworkRequest(method: .get, url: base), reply)]
        return call
    }

    @Test func anEnvironmentHasItsOwnDotenvFile() throws {
        try folder.write("P=api/v1\nQ=a%2Bb", to: ".env")
        try folder.write("P=live\nQ=1", to: ".env.prod")
        let text = "GET BASE/{{$dotenv P}}?q={{$dotenv Q}}"
        #expect(try call(text).request().target == "/api/v1?q=a%2Bb")
        #expect(try call(text, env: "prod").request().target == "/live?q=1")
    }

    @Test func aSavedSecretStaysOneValue() throws {
        try folder.write(#"A=a"b&c"# + "\n" + #"B=a\"b"#, to: ".env")
        let body = #"["{{$dotenv A}}", "{{$dotenv B}}"]"#
        let request = try call("POST BASE?k={{$dotenv A}}\nContent-Type: application/json\n\n" + body).request()
        #expect(request.target == "?k=a%22b%26c" && request.bodyText == #"["a\"b&c", "a\"b"]"#)
        try folder.write("A=a?b", to: ".env")
        #expect(try call("DELETE BASE/{{$dotenv A}}/x").request().target == "/a%3Fb/x")
    }

    @Test func anEmptyVariableIsSentUnlessItIsAWholeSegment() throws {
        #expect(try call("@q =\nGET BASE/{{q}}rest?q={{q}}").request().target == "/rest?q=")
        #expect(throws: CallProblems.self) { try call("@q =\nDELETE BASE/items/{{q}}").request() }
    }

    @Test func anAddressWithNoValueIsNotTheBase() throws {
        #expect(throws: CallProblems.self) { try call("DELETE {{item_url}}").request(baseURL: base) }
    }

    @Test func aLocalNameIsReachedWithoutTLS() throws {
        #expect(try call("GET api.localhost:9/x").request().url.absoluteString == "http://api.localhost:9/x")
    }

    @Test func aRepliedTextIsNeverStructure() throws {
        var random = SeededGenerator(seed: 26)
        let words = ["1", ", ", "\"admin\": true", "\"", "\\", "&", "=", "/", "?", "#", "%2F", "{{a}}", "é", "+", "a"]
        let value = "{{a.response.body.$.v}}"
        let text = "POST BASE/x\(value)?q=\(value)\nContent-Type: application/json\n\n[\(value), \"\(value)\"]"
        for _ in 0..<100 {
            let replied = "a" + (0..<4).compactMap { _ in words.randomElement(using: &random) }.joined()
            let request = try call(text, replied: replied).request()
            let escaped = PercentEncoding.strict.escape(replied)
            #expect(request.target == "/x\(escaped)?q=\(escaped)")
            #expect(try JSON(parsing: request.bodyText ?? "").elements.map(\.string) == [replied, replied])
        }
    }

    @Test func aRepliedBoundaryAddsNoPart() throws {
        let part = "--B\nContent-Disposition: form-data; name=\"a\"\n\n"
        let text = "POST BASE\nContent-Type: multipart/form-data; boundary=B\n\n\(part){{a.response.body.$.v}}\n--B--"
        let request = try call(text, replied: "x\r\n--B\r\nContent-Disposition: form-data; name=\"b\"\r\n\r\n1")
            .request()
        let boundary = try #require(request.headers["Content-Type"]?.cut(at: "boundary=").tail)
        #expect(request.bodyText?.components(separatedBy: "--" + boundary).count == 3)
    }

    @Test func aShortSecretIsHiddenByItsPlace() throws {
        let address = try call("@password = 1\nGET BASE/1/{{password}}?n=1").build().rendered.address
        #expect(address.masked == "\(base)/1/REDACTED?n=1" && address.text == "\(base)/1/1?n=1")
    }
}
