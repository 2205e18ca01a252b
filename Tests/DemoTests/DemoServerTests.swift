import Foundation
import TestSupport
import Testing

@testable import ExplorerDemo

/// The demo is driven by curl here, so that it is judged by a client that shares nothing with it.
@Suite final class DemoServerTests {
    let server: DemoServer

    init() throws { server = try DemoServer() }

    deinit { server.stop() }

    func curl(_ target: String, _ options: String...) async throws -> (status: Int, head: String, json: JSONValue) {
        let result = try await run(["curl", "-sS", "-D", "/dev/stderr", server.url.absoluteString + target] + options)
        let status = result.errors.split(separator: "HTTP/1.1 ").last.flatMap { Int($0.prefix(3)) }
        return (status ?? 0, result.errors, (try? JSONDecoder().decode(JSONValue.self, from: result.data)) ?? .null)
    }

    func ids(_ list: JSONValue?) -> [String] {
        if case .array(let rows) = list { rows.compactMap { $0["id"]?.text } } else { [] }
    }

    @Test func stationsPageByTheURLInTheBody() async throws {
        var seen: [String] = []
        var target: String? = "/stations?terrain=coast&per_page=20"
        while let next = target, seen.count < 100 {
            let page = try await curl(next).json
            #expect(page["count"]?.int == 46)
            seen += ids(page["results"])
            target = page["next"]?.string.map { String($0.dropFirst(server.url.absoluteString.count)) }
        }
        #expect(seen == (1...230).filter { $0 % 5 == 1 }.map(String.init))
        #expect(try await curl("/stations?q=HEATHER+r").json["count"]?.int == 1)
    }

    @Test func everyOtherStyleReachesItsLastRow() async throws {
        let readings = try await curl("/readings?page=99")
        #expect(readings.head.contains("/readings?page=100>; rel=\"next\""))
        #expect(try await !curl("/readings?page=100").head.contains("\"next\""))
        let cursor = try #require(try await curl("/alerts?limit=500").json["next_cursor"]?.string)
        #expect(try await ids(curl("/alerts?cursor=\(cursor)").json["alerts"]).first == "501")
        #expect(
            try await ids(curl("/readings/search", "-d", #"{"cursor":"\#(cursor)"}"#).json["results"]).first == "501")
        let sensors = try await curl("/sensors?starting_after=sen_0919").json
        #expect(ids(sensors["data"]) == ["\"sen_0920\""] && sensors["has_more"]?.text == "false")
        #expect(try await ids(curl("/summaries?page=8").json["items"]).count == 15)
        #expect(try await ids(curl("/inspections?offset=639").json["items"]) == ["640"])
        #expect(try await curl("/alerts?cursor=cur_zz").status == 422)
    }

    @Test func aStationIsCreatedChangedAndRemoved() async throws {
        let refused = try await curl("/stations", "-d", #"{"terrain":"moon","location":{"latitude":91}}"#)
        guard case .array(let errors) = refused.json["errors"] else { throw SetupFailure(refused.head) }
        #expect(errors.map { $0["field"]?.string } == ["name", "terrain", "location.latitude", "location.longitude"])
        #expect(try await curl("/stations", "-d", "name=Sorrel+Hill&terrain=plain").json["id"]?.int == 231)
        let head = try await curl("/stations/231").head
        let tag = try #require(head.firstMatch(of: /ETag: (".*")/)?.1)
        #expect(try await curl("/stations/231", "-H", "If-None-Match: \(tag)").status == 304)
        #expect(
            try await curl("/stations/231", "-X", "PATCH", "-d", #"{"notes":"é\n"}"#).json["notes"]?.string == "é\n")
        #expect(try await curl("/stations/231", "-H", "If-None-Match: \(tag)").status == 200)
        #expect(try await curl("/stations/231", "-X", "DELETE").status == 204)
        #expect(try await curl("/stations/231").status == 404)
    }

    @Test func protectedRoutesNeedTheirCredentials() async throws {
        #expect(try await curl("/login", "-d", "username=demo&password=no").status == 401)
        let token = try #require(
            try await curl("/login", "-d", "username=demo&password=demo").json["access_token"]?.string)
        #expect(try await curl("/account").status == 401)
        #expect(try await curl("/account", "-H", "Authorization: Bearer \(token)").status == 200)
        #expect(try await curl("/usage", "-H", "X-API-Key: demo-key").status == 200)
    }

    @Test func failingRoutesFail() async throws {
        for status in [401, 404, 422, 429, 500] { #expect(try await curl("/errors/\(status)").status == status) }
        #expect(try await curl("/errors/429").head.contains("Retry-After: 1"))
        #expect(try await curl("/readings", "-X", "DELETE").status == 405)
        #expect(try await curl("/slow?seconds=nan").status == 422)
        #expect(try await curl("/stations?page=9223372036854775807").status == 422)
    }

    @Test func filesGoBothWays() async throws {
        let folder = try ScratchFolder()
        _ = try await curl("/files/readings.csv", "-o", folder["all.csv"].path)
        let data = try Data(contentsOf: folder["all.csv"])
        #expect(data.split(separator: 0x0A).count == 5001)
        let receipt = try await curl(
            "/files", "-F", "file=@\(folder["all.csv"].path)", "-F", "note=hi", "-H", "Transfer-Encoding: chunked",
            "-H",
            "Expect: 100-continue")
        #expect(receipt.json["size"]?.int == data.count && receipt.json["filename"]?.string == "all.csv")
    }

    @Test func connectionsAreKeptAliveAndSlowRepliesArrive() async throws {
        let urls = ["/slow?seconds=0.05", "/echo"].flatMap { ["-o", "/dev/null", server.url.absoluteString + $0] }
        #expect(
            try await run(["curl", "-sS", "-w", "%{http_code} %{num_connects}\n"] + urls).lines == ["200 1", "200 0"])
    }

    @Test func aBusyPortIsNamedAndAStoppedServerFreesIt() throws {
        let port = try #require(server.url.port)
        let failure = #expect(throws: DemoServer.StartError.self) { try DemoServer(port: port) }
        #expect(try #require(failure).description.hasPrefix("Port \(port) is in use"))
        #expect(throws: DemoServer.StartError.self) { try DemoServer(port: 70_000) }
        server.stop()
        try DemoServer(port: port).stop()
    }
}
