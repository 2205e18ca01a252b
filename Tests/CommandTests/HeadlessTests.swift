import Foundation
import Libretto
import TestSupport
import Testing

struct HeadlessTests {
    @Test func anOperationHasHelpOfItsOwn() async throws {
        let help = try await libretto("call", demoURL("/openapi.json"), "createStation", "--help")
        #expect(help.status == 0 && help.lines[0] == "POST /stations")
        #expect(
            help.output.contains("name=VALUE") && help.output.contains("location.latitude")
                && help.output.contains("coast"))
        #expect(try await libretto("call", "--help").output.hasPrefix("Usage: libretto call "))
    }

    @Test func endpointsAreSearchedAndNamed() async throws {
        let found = try await libretto("endpoints", demoURL("/openapi.json"), "delete", "station", "--ids")
        #expect(found.lines.first?.hasPrefix("deleteStation\tDELETE\t/stations/{id}\t") ?? false)
        let none = try await libretto("endpoints", demoURL("/openapi.json"), "zzzzzz")
        #expect(none.output.isEmpty && none.errors.contains("No operation matches"))
    }

    @Test func curlPrintsTheCallAndSendsNothing() async throws {
        let key = UUID().uuidString
        let printed = try await libretto("post", faultURL("/count?key=" + key), "-d", "a=1", "--curl")
        #expect(try await FaultServer.shared.counts(key: key).isEmpty)
        #expect(printed.status == 0 && printed.output.hasPrefix("curl ") && printed.output.contains("a=1"))
    }

    @Test func includePrintsTheHeadBeforeTheBody() async throws {
        let result = try await libretto("get", demoURL("/errors/404"), "-i")
        #expect(result.status == 4 && result.lines[0] == "HTTP 404" && result.output.contains("\n\n{"))
        let folder = try ScratchFolder()
        let saved = try await libretto("get", demoURL("/stations/7"), "-i", "-o", folder["out"].path)
        #expect(try saved.lines[0] == "HTTP 200" && JSON(parsing: Data(contentsOf: folder["out"]))["id"] == 7)
    }

    @Test func formSendsPartsToAPlainURL() async throws {
        let photo = Project.root.path + "/Tests/Fixtures/descriptions/photo.txt"
        let echo = try await libretto(
            "post", faultURL("/echo"), "-F", "note=${HOME}", "-F", "f=@\(photo);type=image/png;filename=b.png"
        ).output
        #expect(
            echo.contains("name=\"note\"\r\n\r\n${HOME}\r\n")
                && echo.contains("filename=\"b.png\"\r\nContent-Type: image/png"))
    }

    @Test func jsonInUTF16IsLabelledJSON() async throws {
        let data = try #require(#"{"a": 1}"#.data(using: .utf16))
        let echo = try await libretto("post", faultURL("/echo"), "-d", "@-", input: data).data
        #expect(
            String(decoding: echo, as: UTF8.self).contains("Content-Type: application/json")
                && echo.suffix(data.count) == data)
    }

    @Test(arguments: [
        "post URL -F a", "post URL -F a=1 -d b", "get URL --all --curl", "get URL --all -i", "get URL --force",
    ])
    func flagsThatCannotGoTogetherAreRefused(line: String) async throws {
        let url = try demoURL("/echo")
        #expect(try await libretto(line.split(separator: " ").map { $0 == "URL" ? url : String($0) }).status == 2)
    }
}
