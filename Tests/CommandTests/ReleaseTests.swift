import Foundation
import TestSupport
import Testing

/// What scripts and programs written against release 1.0.0 rely on. The fixtures are that release's own output.
struct ReleaseTests {
    func fixture(_ name: String) throws -> String {
        try String(contentsOf: Project.root.appending(path: "Tests/Fixtures/release-1.0.0/\(name)"), encoding: .utf8)
    }

    func words(_ line: String) throws -> [String] {
        let (demo, awkward) = (try demoURL(""), Project.root.path + "/Tests/Fixtures/export/awkward.yaml")
        return line.split(separator: " ").map {
            String($0).replacing("DEMO", with: demo).replacing("AWKWARD", with: awkward).replacing("␣", with: " ")
        }
    }

    @Test func everyFlagKeepsItsNameAndLetter() async throws {
        let flags = { (help: String) in Set(help.matches(of: /\n  ((?:-\w, )?--[a-z-]+)/).map { String($0.1) }) }
        let released = flags(try fixture("help.txt"))
        #expect(released.count == 25)
        #expect(released.subtracting(flags(try await libretto("--help").output)) == [])
    }

    @Test(arguments: [
        ("--version", 0), ("help", 0), ("endpoints DEMO/openapi.json -o - -v", 0), ("head DEMO/stations", 0),
        ("get /stations/7 --base DEMO --timeout 30 --max-body 1MB --retries 0 --parser foundation -k --proxy=", 0),
        ("get DEMO/alerts --all --format csv --items alerts --next next_cursor --cursor-param cursor --max-items 3", 0),
        ("post DEMO/echo --data a=1 -d b=2 --header X-A:b --output /dev/null --verbose --insecure", 0),
        ("put DEMO/echo -d@-", 0), ("patch DEMO/echo", 0), ("delete DEMO/echo", 0),
        ("call DEMO/openapi.json getStation id=7", 0), ("swift DEMO/stations", 0),
        ("get DEMO/stations --max-body 10", 1), ("endpoints absent.yaml", 1), ("endpoints DEMO/stations", 1),
        ("post DEMO/echo -d @absent", 1), ("get DEMO/stations -o /absent/file", 1), ("get DEMO/account/x --all", 4),
        ("get", 2), ("get nowhere", 2), ("get DEMO --unknown", 2), ("get DEMO --profile absent", 2),
        ("call DEMO/openapi.json absent", 2), ("call DEMO/openapi.json getStation", 2), ("swift DEMO/openapi.json", 2),
        ("call DEMO/openapi.json getStation 7", 2), ("get DEMO -H a␣b:c", 2), ("DEMO/openapi.json", 2),
        ("get DEMO/errors/404", 4), ("call DEMO/openapi.json getAccount", 4), ("endpoints DEMO/absent.json", 4),
        ("get DEMO/errors/500 --retries 0", 5), ("get DEMO/errors/500 --retries 0 -o /dev/null", 5),
    ])
    func exitStatusesStay(line: String, status: Int32) async throws {
        let result = try await libretto(words(line))
        #expect(result.status == status, "\(result.errors)")
    }

    @Test func argumentsAreSentAsTheyAreWritten() async throws {
        let line = "post DEMO/echo?q=${HOME} -H X-A:$${HOME} -d ${HOME}"
        let echo = try await libretto(words(line)).json
        #expect(echo["query"]["q"] == "${HOME}" && echo["headers"]["x-a"] == "$${HOME}" && echo["body"] == "${HOME}")
        #expect(echo["headers"]["content-type"] == "application/x-www-form-urlencoded")
    }

    /// The export may gain declarations, but a program may use any that it had, and any variable that it read.
    @Test(arguments: [
        (
            "described.swift.txt",
            "swift DEMO/openapi.json listStations getStation createStation updateStation deleteStation searchReadings "
                + "login getAccount getUsage uploadFile"
        ),
        ("awkward.swift.txt", "swift AWKWARD styles Task 2-forms Route route --base DEMO"),
        ("address.swift.txt", "swift DEMO/stations?per_page=5&api_key=k -H Authorization:Basic␣YTpi -H X-Team:maps"),
    ])
    func exportedSwiftKeepsItsDeclarations(name: String, line: String) async throws {
        func declarations(in source: String) -> Set<String> {
            var type = ""
            return Set(
                source.split(separator: "\n").compactMap { line in
                    if let head = line.prefixMatch(of: /(?:struct|enum|final class|extension) (\w+)/) {
                        type = String(head.1)
                    }
                    let declares = line.contains(/^ {0,4}(struct|enum|final class|typealias|var|let|static|init)\b/)
                    // What a computed property does is not part of its declaration.
                    let declaration = line.hasPrefix("    var ") ? line.prefix { $0 != "{" } : line
                    return declares || line.contains("environment[") ? "\(type): \(declaration)" : nil
                })
        }
        let released = declarations(in: try fixture(name))
        let current = try await libretto(words(line)).output.replacing(demoURL(""), with: "DEMO")
            .replacing("nonisolated ", with: "")
        #expect(released.count > 20)
        #expect(released.subtracting(declarations(in: current)).sorted() == [])
    }
}
