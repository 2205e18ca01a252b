import ExplorerCatalog
import ExplorerSession
import Foundation
import Libretto
import Testing

struct SavedRequestTests {
    @Test func placeholdersAreStoredAndSpelledOutSecretsAreNot() throws {
        let text =
            "info: {name: A, _postman_id: 1}\nitem: [request: {method: POST, url: '127.0.0.1:9', header: 'X-API-Key: {{key}}'}]"
        var spec = CallSpec(.operation(try Catalog(Data(text.utf8)).endpoints[0]))
        spec.values = [
            (.parameter(.header, "X-API-Key"), "{{key}}"), (.parameter(.variable, "key"), "Zx81kQ0pLm27Yt5vBn39Rc"),
        ]
        spec.body = .text(#"{"n": {{count}}, "token": "{{key}}", "password": "hunter2"}"#)
        let stored = StoredCall(spec, in: try Session(SessionSettings(environment: [:]))).request
        #expect(stored.values == ["header:X-API-Key": "{{key}}", "variable:key": Redactor.mask])
        #expect(stored.body == #"{"n": {{count}}, "token": "{{key}}", "password": "\#(Redactor.mask)"}"#)
    }
}
