import Libretto
import LibrettoTesting
import Testing

struct RecordTests {
    @Test(arguments: [
        #"{"id": 2, "title": "n2", "tags": ["a", "b"], "meta": {}}"#, #"{"id": 2, "items": [{"sku": "a"}]}"#,
        #"{"username": "demo", "scopes": ["a", "b"]}"#, #"{"data": {"uuid": "x", "tags": [], "links": {}}}"#,
        #"{"permissions": {"write": ["ann"]}, "data": {"id": "a", "n": 1}}"#,
        #"{"permissions": {"write": ["ann"], "read": ["bo"]}, "data": {"id": "a", "n": 1}}"#,
    ])
    func aRecordThatHoldsAListOpensAsARecord(body: String) async throws {
        try await Driver.showing(body).expect("2 tree", without: "1 table", "1 error", "end assumed", "! ")
    }

    @Test(arguments: [
        #"{"id": 1, "result": [{"a": 1}]}"#, #"{"id": 1, "things": [{"a": 1}]}"#, #"{"ok": true, "names": ["a"]}"#,
        #"{"id": 1, "tags": ["a"], "total": 1}"#, #"{"id": 1, "tags": ["a"], "next": "/things?page=2"}"#,
        #"{"team": "x", "people": [{"a": 1}]}"#, #"{"errors": [{"id": 1, "message": "NPE"}]}"#,
        #"{"errors": [{"message": "NPE"}, {"message": "x"}], "total": 2}"#,
    ])
    func aListStaysAList(body: String) async throws {
        try await Driver.showing(body).expect("1 table", without: "1 error")
    }

    @Test(arguments: [
        #"{"errors": [{"message": "No"}]}"#, #"{"errors": [{"message": "No"}], "total": 0}"#,
        #"{"errors": [{"id": "e1", "status": "403"}]}"#, #"{"errors": [{"id": 1}], "status": "error"}"#,
    ])
    func theErrorsOfACallStayAFailure(body: String) async throws {
        try await Driver.showing(body).expect("1 error", without: "1 table")
    }

    @Test func whatIsDescribedAsOneItemIsARecord() async throws {
        let paths = """
            {"/teams/{slug}": {"get": {"responses": {"200": {"content": {"application/json":
                {"schema": {"type": "object"}}}}}}}}
            """
        let transport = Forge.transport(["/teams/x": #"{"team": "x", "people": [{"a": 1}]}"#])
        let driver = try Driver.describing(paths, transport: transport)
        try await driver.press("\nx\n")
        driver.expect("2 tree", "people", without: "1 table")
    }
}
