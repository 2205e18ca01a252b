import Foundation
import TestSupport
import Testing

@Suite struct TableTests {
    @Test func aTableHasTheExplorersColumnsAndEveryRow() async throws {
        let visits = try await libretto("get", demoURL("/stations/1/visits"), "--format", "table")
        #expect(visits.lines[0].split(separator: " ") == ["id", "date", "task", "crew", "station_id"])
        #expect(visits.lines[1].hasPrefix("11  2025-") && !visits.output.contains("{"))
        let readings = try await libretto("get", demoURL("/readings?per_page=500"), "--format", "table")
        #expect(readings.status == 0 && readings.errors.isEmpty)
        #expect(readings.lines.dropFirst().map { Int($0.split(separator: " ")[0]) } == Array(1...5000))
    }

    @Test(arguments: [
        ("table", ["name         id  tags.9", "Alder Point   1"]), ("csv", ["name,id,tags.9", "Alder Point,1,"]),
        ("jsonl", [#"{"name":"Alder Point","id":1,"tags.9":null}"#]),
    ])
    func columnsAreChosenInEveryFormat(format: String, lines: [String]) async throws {
        let result = try await libretto(
            "get", demoURL("/stations"), "--format", format, "--columns", "name,id,tags.9", "--max-items", "1")
        #expect(result.status == 0 && result.lines == lines)
        #expect(result.errors == "libretto: No item has the field 'tags.9' of --columns.\n")
    }

    @Test func onATerminalTheColumnsThatDoNotFitAreNamed() async throws {
        let shown = try await onTerminal("stty cols 40; libretto get \(demoURL("/stations")) --format table")
        #expect(shown.contains("Alder Point") && shown.contains("leaves out elevation_m") && !shown.contains("2022-"))
    }

    @Test(arguments: ["", "a,,b", "a,a"]) func unusableColumnsAreRefused(columns: String) async throws {
        let result = try await libretto("get", demoURL("/stations"), "--columns", columns)
        #expect(result.status == 2 && result.errors.contains("--columns"))
    }

    @Test(arguments: [#"{"id":2,"title":"n2","tags":["a","b"],"meta":{}}"#, #"{"id":2,"title":"n2"}"#])
    func aRecordIsOneRow(body: String) async throws {
        let url = try await StreamServer.shared.fixed("application/json", body).absoluteString
        let chosen = try await libretto("get", url, "--columns", "id,title")
        #expect(chosen.status == 0 && chosen.lines == [#"{"id":2,"title":"n2"}"#] && chosen.errors.isEmpty)
        let table = try await libretto("get", url, "--format", "table")
        #expect(table.status == 0 && table.lines.count == 2 && table.output.contains("n2"))
    }

    @Test func errorsInsideA200FailOnlyAList() async throws {
        let server = try await StreamServer.shared
        let failure = server.fixed("application/json", #"{"errors":[{"message":"No"}]}"#).absoluteString
        #expect(try await libretto("get", failure).status == 0)
        #expect(try await libretto("get", failure, "--columns", "message").status == 1)
        let tracked = server.fixed("application/json", #"{"errors":[{"id":1},{"id":2}],"total":2}"#).absoluteString
        let rows = try await libretto("get", tracked, "--all")
        #expect(rows.status == 0 && rows.ids == [1, 2])
    }
}
