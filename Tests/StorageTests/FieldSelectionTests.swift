import ExplorerStorage
import TestSupport
import Testing

@Suite struct FieldSelectionTests {
    @Test func version1OpensWhole() throws {
        let storage = Storage(environment: ["XDG_STATE_HOME": Project.root.path + "/Tests/Fixtures/selections-v1"])
        #expect(try storage.selection(of: "QUERY parts", in: "127.0.0.1:8000") == "id,name,maker.city")
        #expect(try storage.selection(of: "QUERY parts", in: "127.0.0.1:8001") == "")
    }
}
