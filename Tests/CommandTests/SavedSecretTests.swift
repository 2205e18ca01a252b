import Foundation
import Libretto
import TestSupport
import Testing

/// An environment's secrets, in each place of a saved request.
struct SavedSecretTests {
    static let secrets = [
        "pem": #"SEKR1\nSEKR2"#, "quote": #"SEKR"a&<b"#, "escaped": #"SEKRpa\"ss"#, "sig": "SEKRab+c%2Fd==",
        "pw": "SEKR+t/9 é@x", "pin": "SEKR", "items": "SEKRa&SEKRb=1",
    ]
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    func call(_ request: String) async throws -> [String] {
        let values = Self.secrets.map { #"{"key": "\#($0)", "type": "secret", "value": \#(JSON($1).text())}"# }
        let environment = try folder.write("{\"values\": [\(values.joined(separator: ","))]}", to: "env.json")
        let text = "info: {name: Shop, _postman_id: 1}\nitem: [{name: One, request: {method: POST, \(request)}}]"
        let collection = try folder.write(text, to: "shop.yaml")
        return try await ["call", collection.path, "One", "--env", environment.path, "--base", faultURL("/echo")]
    }

    static func json(_ text: String) -> String {
        "url: '{{base}}/j', body: {mode: raw, raw: '\(text)', options: {raw: {language: json}}}"
    }

    @Test(arguments: [
        (json(#"{"a":"{{pem}}"}"#), ["PEM"]), (json(#"{"a":"x {{quote}} y","b":1}"#), ["QUOTE_ESCAPED"]),
        (json(#"{"a":"{{escaped}}"}"#), ["ESCAPED"]), (json(#"{"{{sig}}":1,"s":"{\"k\":\"{{sig}}\"}"}"#), ["SIG"]),
        (json(#"{"a":"x{{pin}}"}"#), ["PIN"]), ("url: '{{base}}/t?sig={{sig}}&a={{items}}&b=2'", ["SIG", "ITEMS"]),
        ("url: '{{base}}/t?{{pin}}=1', header: [{key: 'X-{{pin}}', value: v}]", ["PIN"]),
        (
            "url: '{{base}}/t', header: [{key: Content-Type, value: application/x-www-form-urlencoded}], "
                + "body: {mode: raw, raw: 'user=al&x={{sig}}'}", ["SIG"]
        ),
        (#"url: '{{base}}/g', body: {mode: graphql, graphql: {query: 'mutation { login(p:"{{sig}}") }'}}"#, ["SIG"]),
        (
            "url: '{{base}}/s/{{pw}}?p={{pw}}&n=pre-{{pw}}', header: [{key: X-Foo, value: 'a {{pw}}'}], "
                + #"body: {mode: raw, raw: '{"p":"b {{pw}}"}'}"#, ["PW", "PW_ESCAPED"]
        ),
    ])
    func curlHasOneVariableForASecretAndSendsTheSame(request: String, names: [String]) async throws {
        let call = try await call(request)
        let command = try await libretto(call + ["--curl"]).output
        #expect(!command.contains("SEKR"), "\(command)")
        #expect(Set(command.matches(of: /\$\{API_(\w+)/).map { String($0.1) }) == Set(names), "\(command)")
        var values = ["API_PW_ESCAPED": "SEKR+t/9%20%C3%A9@x", "API_QUOTE_ESCAPED": #"SEKR\"a&<b"#]
        for (name, value) in Self.secrets { values["API_" + name.uppercased()] = value }
        let script = command.trimmingCharacters(in: .newlines) + " -sS"
        // curl writes its escapes in small letters.
        let byCurl = try await run(["sh", "-c", script], environment: values).output.replacing("%3d", with: "%3D")
        let sent = try await libretto(call + ["-v"])
        #expect(!sent.errors.contains("SEKR"), "\(sent.errors)")
        func essence(_ echo: String) -> [Substring] {
            echo.split(whereSeparator: \.isNewline).filter { $0.contains("SEKR") }.sorted()
        }
        #expect(!essence(byCurl).isEmpty && essence(byCurl) == essence(sent.output))
    }

    @Test func aSecretOfSeveralItemsIsHiddenInTheLog() async throws {
        let sent = try await libretto(call("url: '{{base}}/t?{{items}}&b=2'") + ["-v"])
        #expect(sent.errors.contains("&b=2") && !sent.errors.contains("SEKR"), "\(sent.errors)")
    }

    @Test func aSecretThatCannotNameAHeaderIsNotQuoted() async throws {
        let result = try await libretto(call("url: '{{base}}/h', header: [{key: '{{pw}}', value: v}]"))
        #expect(result.status == 2 && result.errors.contains("named by a secret") && !result.errors.contains("SEKR"))
    }
}
