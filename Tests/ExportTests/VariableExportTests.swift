import ExplorerCatalog
import ExplorerExport
import ExplorerSession
import Libretto
import Testing

struct VariableExportTests {
    private let environment = ["PW": "hunter2", "LONG": "averylongsecretvalue", "OBJ": #"{"a":"zzz"}"#]

    @Test(arguments: [
        ("/items/bot${LONG}", nil), ("/items/x-${PW}?q=a${PW}", nil), ("/items", #"{"o":${OBJ}}"#),
    ])
    func aVariablesValueIsInNoTitleAndNoExport(target: String, body: String?) throws {
        var spec = CallSpec(.address(body == nil ? .get : .post, "http://127.0.0.1:9" + target))
        spec.body = body.map(CallSpec.Body.text)
        let call = try Session(SessionSettings(environment: environment)).prepare(spec)
        let swift = try SwiftExport(call: call, response: NetworkResponse(status: 200, body: Data(#"{"n":1}"#.utf8)))
        for text in [call.displayURL, try CurlCommand(call).text, swift.text] {
            #expect(!text.contains(/hunter2|averylong|zzz/.ignoresCase()), "\(text)")
        }
    }
}
