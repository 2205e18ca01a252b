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
}
