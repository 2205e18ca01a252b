import ExplorerCatalog
import ExplorerExport
import Foundation
import Libretto
import Testing

struct StreamExportTests {
    private static let word = #"{"type": "object", "properties": {"text": {"type": "string"}}}"#
    private static let envelope = #"{"properties": {"data": {"type": "string", "contentSchema": \#(word)}}}"#

    @Test(arguments: [
        ("text/event-stream", #"{"itemSchema": \#(envelope)}"#, "client.events(route, as: Item.self)"),
        ("text/event-stream; charset=utf-8", #"{"schema": \#(word)}"#, "client.events(route, as: Item.self)"),
        (
            "text/event-stream", #"{"itemSchema": {"properties": {"data": {"type": "string"}}}}"#,
            "client.events(route) {"
        ),
        ("text/event-stream", #"{"schema": {"type": "string"}}"#, "client.events(route) {"),
        (
            "application/jsonl", #"{"schema": {"type": "array", "items": \#(word)}}"#,
            "jsonLines(route, as: Item.self)"
        ),
        ("application/x-ndjson", "{}", "client.jsonLines(route, as: JSON.self)"),
    ])
    func aDescribedStreamIsReadAsOne(type: String, media: String, call: String) throws {
        let text = """
            {"openapi": "3.2.0", "servers": [{"url": "http://127.0.0.1:1"}], "paths": {"/a": {"get": {
              "operationId": "watch", "responses": {"200": {"content": {"\(type)": \(media)}}}}}}}
            """
        let catalog = try Catalog(Data(text.utf8))
        let source = try SwiftExport(catalog: catalog, endpoints: catalog.endpoints).text
        #expect(source.contains(call), "\(source)")
        #expect(source.contains("text: String?") == call.contains("Item"))
    }

    @Test(arguments: [
        ("data: {\"n\":1}\n\ndata: [DONE]\n\n", "client.events(route, as: Tick.self)"),
        ("data: {\"n\":1}\n\ndata: ping\n\n", "client.events(route) {"),
    ])
    func aModelIsInferredOnlyIfEveryEventFitsOne(body: String, call: String) throws {
        let response = NetworkResponse(
            status: 200, headers: ["Content-Type": "text/event-stream"], body: Data(body.utf8))
        let request = NetworkRequest(url: try #require(URL(string: "http://127.0.0.1:1/ticks")))
        let source = try SwiftExport(request: request, response: response).text
        #expect(source.contains(call), "\(source)")
    }
}
