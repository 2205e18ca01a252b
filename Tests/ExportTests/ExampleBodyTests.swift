import ExplorerCatalog
import ExplorerExport
import Foundation
import TestSupport
import Testing

struct ExampleBodyTests {
    @Test func aSavedValueInAFormIsEscapedAsInACall() throws {
        let folder = try ScratchFolder()
        defer { withExtendedLifetime(folder) {} }
        let text =
            "@n = Zoë Q\nPOST http://127.0.0.1:1/a\nContent-Type: application/x-www-form-urlencoded\n\nuser={{n}}"
        let catalog = try Catalog(httpFileAt: folder.write(text, to: "a.http").path, environment: .init(process: [:]))
        #expect(try SwiftExport(catalog: catalog, endpoints: catalog.endpoints).text.contains(#"?? "Zo%C3%AB%20Q""#))
    }

    @Test(arguments: ["post", "patch"]) func anExampleSendsOnlyRequiredMembers(method: String) throws {
        let text = """
            {"openapi": "3.1.0", "servers": [{"url": "http://127.0.0.1:1"}], "paths": {"/a": {"\(method)": {
              "operationId": "save", "requestBody": {"required": true, "content": {"application/json": {"schema": {
                "required": ["title"], "properties": {"title": {"type": "string", "example": "Needed"},
                  "state": {"type": "string", "example": "Invented"}}}}}}}}}}
            """
        let catalog = try Catalog(Data(text.utf8))
        let source = try SwiftExport(catalog: catalog, endpoints: catalog.endpoints).text
        #expect(source.contains(#"title: "Needed""#) && !source.contains(#"state: "Invented""#), "\(source)")
    }
}
