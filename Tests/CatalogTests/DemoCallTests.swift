import ExplorerCatalog
import ExplorerDemo
import Foundation
import Libretto
import TestSupport
import Testing

struct DemoCallTests {
    @Test func aDownloadedDescriptionDrivesRealCalls() async throws {
        let demo = try DemoServer(port: 0)
        let client = NetworkClient(transport: HTTPTransport())
        let folder = try ScratchFolder()
        defer { demo.stop() }
        let catalog = try await Catalog.load(demo.url.appending(path: "openapi.json").absoluteString, client: client)
        #expect(catalog.warnings == [])

        func call(_ name: String, _ arguments: String..., form: Bool = false) async throws -> JSON {
            let endpoint = try catalog.endpoint(named: name)
            var headers: HTTPHeaders = ["Authorization": "Bearer demo-token"]
            if form { headers["Content-Type"] = "application/x-www-form-urlencoded" }
            let request = try TypedCall(endpoint, arguments: arguments, headers: headers).request()
            return try await client.send(BasicRequest(request), as: JSON.self)
        }
        #expect(try await call("GET /stations/{id}", "id=7")["id"] == 7)
        #expect(
            try await call("listStations", "per_page=3", "terrain=coast")["results"].elements.map { $0["terrain"] } == [
                "coast", "coast", "coast",
            ])
        #expect(try await call("createStation", "name=Ünï \"x\"", "terrain=plain")["name"] == "Ünï \"x\"")
        #expect(try await call("login", "username=demo", "password=demo", form: true)["access_token"] == "demo-token")
        #expect(try await call("getAccount").count > 0)
        let upload = try await call("uploadFile", "file=@" + folder.write("12345", to: "a.txt").path, "note=é")
        #expect([upload["filename"], upload["size"], upload["note"]] == ["a.txt", 5, "é"])
    }

    @Test func aReferenceThatRedirectsToAnotherOriginIsNotUsed() async throws {
        let server = try await FaultServer.shared
        let text = "openapi: 3.0.0\npaths: {/a: {$ref: /redirect/other-origin}}"
        let catalog = try await Catalog.load(
            Data(text.utf8), from: server["/api"], client: NetworkClient(transport: HTTPTransport()))
        #expect(try #require(catalog.warnings.first).contains("redirects to another origin"))
    }
}
